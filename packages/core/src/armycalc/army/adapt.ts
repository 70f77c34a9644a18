// Makes a unit of the ruleset into that unit as one army has it: its faction, its changes and its limits per model.
// What follows, from growing to the offers, reads the result as if the ruleset said just that.

import { Halt } from "../../findings/words.ts";
import { append, indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { changed, countFor, type Variables, variablesOf } from "../ruleset/changes.ts";
import { asAllied, footingOf, isFor, type Lineage, lineageOf } from "../ruleset/factions.ts";
import type { Alteration, Faction, GameChange, Selector } from "../ruleset/game-schema.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import { eachChoice, type Part, type Ruleset, type Unit } from "../ruleset/model.ts";
import { keysOfPart, keysOfSelector } from "../ruleset/selectors.ts";
import { Grower } from "./grow.ts";
import { keysOfNode } from "./ledger.ts";
import type { SelectedItem, Selection } from "./selection.ts";
import { pricedThrough } from "./tree.ts";

export type Adaptable = Pick<Ruleset, "units" | "factions" | "changes">;

/** The name of a thing that was chosen, under each key that names it. */
type NamesByKey = Map<string, string>;

/** What the conditions of a unit's changes look at, beside the army. */
interface Company {
  readonly own: NamesByKey;
  readonly partners: readonly NamesByKey[];
  readonly models: number;
}

/** What a unit is adapted to. */
interface Circumstances {
  readonly variables: Variables;
  /** Absent where no faction decides what is offered. */
  readonly lineage: Lineage | undefined;
  readonly holding: ReadonlyMap<GameChange, Alteration>;
  readonly count: number | undefined;
}

export class Adapter {
  readonly #ruleset: Adaptable;
  readonly #faction: Faction | undefined;
  /** The faction, and the units as the ruleset lists them. So no change feeds another. */
  readonly #inArmy: NamesByKey = new Map();
  /** For a unit's position, those of the units that it has joined and that have joined it. */
  readonly #partners: Map<number, number[]> = new Map();
  readonly #items: readonly SelectedItem[];
  readonly #chosenAt: Map<number, NamesByKey> = new Map();
  /** Of the work that evaluating the army has taken. What is only tried is not counted. */
  #steps = 0;

  constructor(ruleset: Adaptable, faction: Faction | undefined, { units }: Selection) {
    this.#ruleset = ruleset;
    this.#faction = faction;
    this.#items = units;
    if (!ruleset.changes) return;
    if (faction)
      for (const id of lineageOf(ruleset, faction)) this.#inArmy.set(`faction ${id}`, faction.name);
    const listed = units
      .map(({ uid }) => unitsByUid(ruleset).get(uid))
      .map((unit) => unit && this.#placed(unit).unit);
    for (const [position, unit] of listed.entries()) {
      if (!unit) continue;
      addUnit(this.#inArmy, unit);
      const joins = units[position]?.joins ?? -1;
      if (joins === position || !listed[joins]) continue;
      append(this.#partners, position, joins);
      append(this.#partners, joins, position);
    }
  }

  /** For a unit of the army, give its `position`. Any other is adapted as if it were added. */
  unit(listed: Unit, item?: SelectedItem, position?: number): Unit {
    const { factions, changes: all } = this.#ruleset;
    if (!factions && !all && !variesByModels(listed)) return listed;
    const { unit, lineage } = this.#placed(listed);
    const variables = variablesOf(this.#ruleset, unit);
    const { changes } = variables;
    const isCounted = position !== undefined;
    const holding = new Map<GameChange, Alteration>();
    if (changes.size > 0) {
      const own = isCounted ? this.#chosenIn(position) : this.#chosen(listed, item);
      const partners = (this.#partners.get(position ?? -1) ?? []).map((at) => this.#chosenIn(at));
      const around = { own, partners, models: item?.count ?? Math.max(1, unit.minCount) };
      for (const change of changes) {
        const reasons = [change.when, change.and].flatMap((when) =>
          when ? [this.#reasonFor(when, around, isCounted)] : [],
        );
        if (reasons.every(Boolean)) holding.set(change, { change, why: reasons.join(" and ") || undefined });
      }
    }
    return this.#part(unit, { variables, lineage, holding, count: item?.count }, isCounted);
  }

  /** The name of what makes a condition hold. */
  #reasonFor(when: Selector, { own, partners, models }: Company, isCounted: boolean): string | undefined {
    const { joined } = when;
    if (isCounted)
      this.#spend(
        1 + keysOfSelector(when).size + (joined ? partners.length * keysOfSelector(joined).size : 0),
      );
    if (when.models && models >= when.models) return `${when.models} or more models`;
    return (
      nameIn(when, own) ??
      nameIn(when, this.#inArmy) ??
      (joined && partners.map((each) => nameIn(joined, each)).find(Boolean))
    );
  }

  #chosenIn(position: number): NamesByKey {
    const item = this.#items[position];
    const unit = unitsByUid(this.#ruleset).get(item?.uid ?? "");
    const chosen = this.#chosenAt.get(position) ?? (unit ? this.#chosen(unit, item, true) : new Map());
    this.#chosenAt.set(position, chosen);
    return chosen;
  }

  /** A unit and its options, before any change. */
  #chosen(listed: Unit, item: SelectedItem | undefined, isCounted = false): NamesByKey {
    const { unit, lineage } = this.#placed(listed);
    const variables = variablesOf(this.#ruleset, unit);
    const plain = this.#part(unit, { variables, lineage, holding: new Map(), count: item?.count }, isCounted);
    const chosen: NamesByKey = new Map();
    addUnit(chosen, unit);
    for (const node of pricedThrough(new Grower().node(plain, item, undefined, 0).options))
      for (const key of keysOfNode(node)) if (!chosen.has(key)) chosen.set(key, node.name);
    if (isCounted) this.#spend(chosen.size);
    return chosen;
  }

  #placed(unit: Unit): { unit: Unit; lineage?: Lineage } {
    if (!this.#faction) return { unit };
    const footing = footingOf(this.#ruleset, this.#faction, unit);
    if (!footing) return { unit: asWithheld(unit) };
    return { unit: footing.isAllied ? asAllied(unit) : unit, lineage: footing.lineage };
  }

  /** Only what varies is copied. */
  #part<Adapted extends Part>(part: Adapted, given: Circumstances, isCounted: boolean, models = 0): Adapted {
    const changes = given.variables.parts.get(part);
    if (!changes) return part;
    if (isCounted) this.#spend(changes.length * (1 + (part.profiles?.length ?? 0)) + part.options.length);
    if (part.kind !== "unit" && given.lineage && !isFor(part, given.lineage)) return withheld(part);
    const alterations = changes.flatMap((change) => given.holding.get(change) ?? []);
    const own = alterations.reduce(
      (sofar, { change }) => changed(sofar, change, models),
      alterations.length > 0 ? { ...sized(part, models), alterations } : sized(part, models),
    );
    const size = part.kind === "unit" ? (given.count ?? Math.max(1, own.minCount)) : models;
    const options = part.options.map((choice) => this.#part(choice, given, isCounted, size));
    if (given.variables.neverAdded.has(part)) return { ...own, options, isNeverAdded: true };
    return options.every((choice, at) => choice === part.options[at]) ? own : { ...own, options };
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > LIMITS.ruleSteps) throw new Halt("army.too-large", { cause: "rules" });
  }
}

const variesByModels = indexed((unit: Unit): boolean => {
  let varies = false;
  eachChoice(unit.options, ({ minPerModels, maxPerModels }) => {
    varies ||= Boolean(minPerModels ?? maxPerModels);
  });
  return varies;
});

const asWithheld = indexed((unit: Unit): Unit => ({ ...unit, isWithheld: true }));

/** Nothing of it is compulsory. What a group holds is withheld with it. */
function withheld<Withheld extends Part>(part: Withheld): Withheld {
  return part.kind === "group"
    ? {
        ...part,
        isWithheld: true,
        minCount: 0,
        minCost: Math.min(0, part.minCost),
        options: part.options.map(withheld),
      }
    : { ...part, isWithheld: true, minCount: 0 };
}

function sized<Sized extends Part>(part: Sized, models: number): Sized {
  const { kind, minPerModels, maxPerModels } = part;
  if (kind === "unit" || !(minPerModels ?? maxPerModels)) return part;
  const minCount = minPerModels ? countFor(minPerModels, models) : part.minCount;
  const most = part.maxCount === null ? null : Math.max(minCount, part.maxCount);
  return { ...part, minCount, maxCount: maxPerModels ? countFor(maxPerModels, models) : most };
}

function addUnit(chosen: NamesByKey, unit: Unit): void {
  for (const key of keysOfPart(unit, "", unit.uid)) if (!chosen.has(key)) chosen.set(key, unit.name);
}

function nameIn(selector: Selector, chosen: NamesByKey): string | undefined {
  for (const key of keysOfSelector(selector)) if (chosen.has(key)) return chosen.get(key);
  return undefined;
}
