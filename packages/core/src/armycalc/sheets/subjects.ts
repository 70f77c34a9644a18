// What the cells of rules, changes and Joins can name.

import type { Findings } from "../../findings/findings.ts";
import { Halt } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import type { Cell } from "../../sheet/table.ts";
import { ALLIES } from "../ruleset/factions.ts";
import type { Faction, Selector } from "../ruleset/game-schema.ts";
import type { Labels } from "./categories.ts";
import { entriesIn, stepsOf } from "./names-in-cell.ts";
import { Namesakes } from "./namesakes.ts";
import { type Occurrence, type Occurrences, standingFor } from "./occurrences.ts";
import type { PartKind, SheetPart } from "./parts.ts";

type ThingKind = PartKind | "category" | "faction";

/** The kinds that each use of a cell takes. */
const USES = {
  /** A group or a list stands for its options. */
  counted: ["category", "unit", "group", "list", "option"],
  /** A group stands for itself, since it has limits of its own. */
  limited: ["category", "unit", "group", "list", "option"],
  condition: ["faction", "category", "unit", "group", "list", "option"],
  units: ["category", "unit"],
} as const satisfies Record<string, readonly ThingKind[]>;

export type SubjectUse = keyof typeof USES;

export interface RuleSubject {
  readonly name: string;
  /** The units and options that it stands for, as the sheets list them. */
  readonly members: readonly Occurrence[];
  /** As the game file names it. */
  readonly selector: Selector;
}

interface NamedThing {
  readonly kind: ThingKind;
  readonly name: string;
  readonly id: string;
  readonly parts: readonly SheetPart[];
}

/** What one name of a cell stands for. */
interface Meant {
  readonly kind: ThingKind | "army";
  readonly name: string;
  readonly ids: readonly string[];
  readonly members: readonly Occurrence[];
}

const KIND_PREFIX: RegExp = /^(category|tag|unit|option|group|list|faction):\s*(.+)$/is;

export class RuleSubjects {
  readonly #named: Namesakes<NamedThing> = new Namesakes();
  readonly #byId: Namesakes<NamedThing> = new Namesakes();
  readonly #occurrences: Occurrences;
  readonly #findings: Findings;
  /** So that what is worked out of a subject is worked out once, however many rules name it. */
  readonly #found: Map<string, RuleSubject> = new Map();
  #steps = 0;

  constructor(
    parts: readonly SheetPart[],
    occurrences: Occurrences,
    labels: Labels,
    factions: readonly Faction[],
    findings: Findings,
  ) {
    this.#occurrences = occurrences;
    this.#findings = findings;
    const isAlliesTaken = [...labels.namings.keys()].includes(ALLIES);
    const categories = [...labels.namings.keys(), ...(factions.length > 0 && !isAlliesTaken ? [ALLIES] : [])];
    const things = [
      ...categories.map(
        (name): NamedThing => ({ kind: "category", name, id: name, parts: labels.members.get(name) ?? [] }),
      ),
      ...factions.map(({ name, id }): NamedThing => ({ kind: "faction", name, id, parts: [] })),
      ...parts.map((part): NamedThing => ({ kind: part.kind, name: part.name, id: part.id, parts: [part] })),
    ];
    for (const thing of things) {
      this.#named.add(thing, thing.name);
      this.#byId.add(thing, thing.id);
    }
  }

  has(text: string): boolean {
    return this.#named.all(text).length > 0;
  }

  /** Nothing, and a finding, if a name in `text` from the cell means nothing, or things of several kinds. */
  find(text: string, at: Cell, use: SubjectUse = "counted"): RuleSubject | undefined {
    const known = this.#found.get(`${use} ${text}`);
    if (known) return known;
    const isName = (whole: string): boolean =>
      this.has(KIND_PREFIX.exec(whole)?.[2] ?? whole) || this.has(whole);
    const entries = entriesIn(text, isName);
    const all = (entries.length > 0 ? entries : [text]).map((entry) => this.#seek(entry, at, use));
    if (!all.every((meant) => meant !== undefined)) return undefined;
    const subject = this.#subjectOf(all, text);
    this.#found.set(`${use} ${text}`, subject);
    return subject;
  }

  #subjectOf(all: readonly Meant[], written: string): RuleSubject {
    const idsOf = (wanted: Meant["kind"]): string[] => [
      ...new Set(all.flatMap(({ kind, ids }) => (kind === wanted ? ids : []))),
    ];
    const [categories, factions] = [idsOf("category"), idsOf("faction")];
    const names = [...new Set(all.flatMap(({ kind, name }) => (kind === "army" ? [] : name)))];
    const keyed = all.flatMap(({ kind, members }) => (kind === "category" || kind === "army" ? [] : members));
    const found = this.#occurrences.keysFor([...new Set(keyed)]);
    // A list that nothing takes from is in no army.
    const isOfOptions = all.some(({ kind }) => kind === "option" || kind === "group" || kind === "list");
    const keys = isOfOptions && !found.options && !found.groups ? { ...found, options: [] } : found;
    const isArmy = all.some(({ kind }) => kind === "army");
    const selector: Selector = {
      ...(!isArmy && { name: names.length === 1 ? names[0] : names }),
      ...((keys.options ?? keys.groups) && { written }),
      ...(isArmy && { army: true }),
      ...(factions.length > 0 && { factions }),
      ...(categories.length > 0 && { categories }),
      ...keys,
    };
    return {
      name: names.join(", ") || written,
      members: [...new Set(all.flatMap(({ members }) => members))],
      selector,
    };
  }

  /** "Reeve > Horse > Barding" is the last of those, where it stands under the others. */
  #seek(text: string, at: Cell, use: SubjectUse): Meant | undefined {
    if (/^(army|units?)$/i.test(text) && !this.has(text)) {
      this.#spend(this.#occurrences.units.length);
      return { kind: "army", name: text, ids: [], members: this.#occurrences.units };
    }
    const steps = this.has(KIND_PREFIX.exec(text)?.[2] ?? text) ? [text] : stepsOf(text);
    const way: (readonly NamedThing[])[] = [];
    for (const [index, step] of steps.entries()) {
      const things = this.#thingsCalled(step, index < steps.length - 1 ? USES.counted : USES[use], at, use);
      if (!things) return undefined;
      way.push(things);
    }
    for (const { parts } of way.flat())
      for (const part of parts) this.#spend(this.#occurrences.of(part).length);
    const named = way.pop() ?? [];
    const outer = way.map((things) => new Set(things.flatMap(({ parts }) => parts)));
    const placed = named
      .map((thing) => ({
        thing,
        places: thing.parts
          .flatMap((part) => this.#occurrences.of(part))
          .filter((each) => isUnder(each, outer)),
      }))
      .filter(({ places }) => places.length > 0 || outer.length === 0);
    const [first, name = text] = [placed[0]?.thing, steps.at(-1)];
    if (!first)
      return this.#findings.refuse(
        "sheet.unknown-name",
        { cause: "inside", name, outer: steps.slice(0, -1).join(" > ") },
        at,
      );
    const kinds = [...new Set(placed.map(({ thing }) => kindFor(thing.kind, use)))];
    if (kinds.length > 1)
      return this.#findings.refuse("sheet.unknown-name", { cause: "several", name, kinds }, at);
    const places = placed.flatMap((each) => each.places);
    const members = use === "limited" && first.kind === "group" ? places : places.flatMap(standingFor);
    this.#spend(members.length);
    const owner = way[0]?.[0]?.name;
    // A category in one unit is no longer all of it.
    const kind = owner && first.kind === "category" ? "option" : first.kind;
    return {
      kind,
      name: owner ? `${first.name} of ${owner}` : first.name,
      ids: placed.map(({ thing }) => thing.id),
      members,
    };
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > LIMITS.namingSteps) throw new Halt("sheet.too-large", { cause: "names" });
  }

  #thingsCalled(
    text: string,
    allowed: readonly ThingKind[],
    at: Cell,
    use: SubjectUse,
  ): readonly NamedThing[] | undefined {
    const [, prefix, name = text] = (!this.has(text) && KIND_PREFIX.exec(text)) || [];
    const wanted = prefix?.toLowerCase().replace("tag", "category") as ThingKind | undefined;
    const kinds = allowed.filter((kind) => !wanted || kindFor(kind, use) === kindFor(wanted, use));
    const among = (things: Namesakes<NamedThing>): NamedThing[] =>
      things.all(name).filter(({ kind }) => kinds.includes(kind));
    const byName = among(this.#named);
    const things = byName.length > 0 ? byName : among(this.#byId);
    if (things.length > 0) return things;
    const other = prefix ? undefined : this.#named.all(name)[0]?.kind;
    if (other)
      return this.#findings.refuse(
        "sheet.unknown-name",
        { cause: "elsewhere", name, kind: other, kinds },
        at,
      );
    const miss = this.has(name) ? {} : this.#named.nearMiss(name);
    const sought = wanted && kinds.length > 0 ? [wanted] : allowed;
    return this.#findings.refuse(
      "sheet.unknown-name",
      { cause: "subject", name: kinds.length > 0 ? name : text, kinds: sought, ...miss },
      at,
    );
  }
}

/** Where both stand for their options, a group and a list of one name are one thing. */
function kindFor(kind: ThingKind, use: SubjectUse): ThingKind {
  return kind === "list" && use !== "limited" ? "group" : kind;
}

/** Whether the things above it include one of each set, the outermost first. */
function isUnder({ above }: Occurrence, outer: readonly ReadonlySet<SheetPart>[]): boolean {
  let left = outer.length;
  for (let each = above; each && left > 0; each = each.above) if (outer[left - 1]?.has(each.part)) left -= 1;
  return left === 0;
}
