// What the cells of a rule can name.

import type { Findings } from "../../findings/findings.ts";
import { append } from "../../indexed.ts";
import type { Cell } from "../../sheet/table.ts";
import type { Selector } from "../ruleset/game-schema.ts";
import type { Categories } from "./categories.ts";
import { Namesakes } from "./namesakes.ts";
import { type Occurrence, Occurrences } from "./occurrences.ts";
import type { PartsReader, SheetPart } from "./parts.ts";

export interface RuleSubject {
  readonly kind: "army" | "category" | "unit" | "option";
  readonly name: string;
  /** The units, or the options, that it stands for. */
  readonly members: readonly Occurrence[];
  /** As the game file names it. */
  readonly selector: Selector;
}

interface NamedThing {
  /** A group or a list stands for its options. */
  readonly as: "category" | "unit" | "option" | "group";
  readonly name: string;
  readonly parts: readonly SheetPart[];
}

const KIND_PREFIX: RegExp = /^(category|unit|option|group|list):\s*(.+)$/is;

export class RuleSubjects {
  readonly #named: Namesakes<NamedThing> = new Namesakes();
  readonly #byId: Namesakes<NamedThing> = new Namesakes();
  readonly #occurrences: Occurrences;
  readonly #findings: Findings;
  /** So that what is worked out of a subject is worked out once, however many rules name it. */
  readonly #found: Map<string, RuleSubject> = new Map();

  constructor(reader: PartsReader, categories: Categories, findings: Findings) {
    this.#occurrences = new Occurrences(reader);
    this.#findings = findings;
    const visit = (part: SheetPart): void => {
      const { kind, name, id } = part;
      const named: NamedThing = { as: kind === "list" ? "group" : kind, name, parts: [part] };
      this.#named.add(named, name);
      this.#byId.add(named, id);
      part.children.forEach(visit);
    };
    const members = new Map<string, SheetPart[]>();
    for (const [unit, names] of categories) for (const name of names) append(members, name, unit);
    for (const [name, parts] of members) this.#named.add({ as: "category", name, parts }, name);
    [...reader.units, ...reader.lists.things].forEach(visit);
  }

  has(text: string): boolean {
    return this.#named.all(text).length > 0;
  }

  /** Nothing, and a finding, if `text` from the cell names nothing, or things of several kinds. */
  find(text: string, at: Cell): RuleSubject | undefined {
    const subject = this.#found.get(text) ?? this.#seek(text, at);
    if (subject) this.#found.set(text, subject);
    return subject;
  }

  #seek(text: string, at: Cell): RuleSubject | undefined {
    if (/^(army|units?)$/i.test(text) && !this.has(text))
      return { kind: "army", name: text, members: this.#occurrences.units, selector: { army: true } };
    const [, prefix, name = text] = (!this.has(text) && KIND_PREFIX.exec(text)) || [];
    const wanted = prefix?.toLowerCase().replace("list", "group");
    const found = (this.has(name) ? this.#named : this.#byId)
      .all(name)
      .filter(({ as }) => !wanted || as === wanted);
    const kinds = [...new Set(found.map(({ as }) => as))];
    const [first] = found;
    if (!first)
      this.#findings.add(
        "sheet.unknown-name",
        { cause: "subject", name, kind: wanted, ...this.#named.nearMiss(name) },
        at,
      );
    else if (kinds.length > 1)
      this.#findings.add("sheet.unknown-name", { cause: "several", name, kinds }, at);
    if (!first || kinds.length > 1) return undefined;
    const kind = first.as === "group" ? "option" : first.as;
    const parts = found.flatMap((each) => each.parts);
    const members = [...new Set(parts.flatMap((part) => this.#occurrences.of(part)))];
    const keys =
      kind === "category"
        ? { categories: [first.name] }
        : { [`${kind}s`]: this.#occurrences.keysFor(members) };
    return { kind, name: first.name, members, selector: { name: first.name, ...keys } };
  }
}
