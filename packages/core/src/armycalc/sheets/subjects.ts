// What the cells of a rule can name.

import type { Findings } from "../../findings/findings.ts";
import { append } from "../../indexed.ts";
import type { Cell } from "../../sheet/table.ts";
import { listed, quote } from "../../text/wording.ts";
import type { Categories } from "./categories.ts";
import { Namesakes } from "./namesakes.ts";
import type { Occurrence, Occurrences } from "./occurrences.ts";
import type { Part, PartsReader } from "./parts.ts";

export interface Subject {
  readonly kind: "army" | "category" | "unit" | "option";
  readonly name: string;
  /** The units, or the options, that it stands for. */
  readonly members: readonly Occurrence[];
}

interface Named {
  /** A group or a list stands for its options. */
  readonly as: "category" | "unit" | "option" | "group";
  readonly name: string;
  readonly parts: readonly Part[];
}

const KIND_PREFIX: RegExp = /^(category|unit|option|group|list):\s*(.+)$/is;

export class Subjects {
  readonly #named: Namesakes<Named> = new Namesakes();
  readonly #byId: Namesakes<Named> = new Namesakes();
  readonly #occurrences: Occurrences;
  readonly #findings: Findings;
  /** So that what is worked out of a subject is worked out once, however many rules name it. */
  readonly #found: Map<string, Subject> = new Map();

  constructor(
    { units, lists }: PartsReader,
    categories: Categories,
    occurrences: Occurrences,
    findings: Findings,
  ) {
    this.#occurrences = occurrences;
    this.#findings = findings;
    const visit = (part: Part): void => {
      const { kind, name, id } = part;
      const named: Named = { as: kind === "list" ? "group" : kind, name, parts: [part] };
      this.#named.add(named, name);
      this.#byId.add(named, id);
      part.children.forEach(visit);
    };
    const members = new Map<string, Part[]>();
    for (const [unit, names] of categories) for (const name of names) append(members, name, unit);
    for (const [name, parts] of members) this.#named.add({ as: "category", name, parts }, name);
    [...units, ...lists.things].forEach(visit);
  }

  has(text: string): boolean {
    return this.#named.all(text).length > 0;
  }

  /** Nothing, and a finding, if `text` from the cell names nothing, or things of several kinds. */
  find(text: string, at: Cell): Subject | undefined {
    const subject = this.#found.get(text) ?? this.#seek(text, at);
    if (subject) this.#found.set(text, subject);
    return subject;
  }

  #seek(text: string, at: Cell): Subject | undefined {
    if (/^(army|units?)$/i.test(text) && !this.has(text))
      return { kind: "army", name: text, members: this.#occurrences.units };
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
        `No ${wanted ?? "category, unit, group, list or option"} is called ${quote(name)}.`,
        at,
        this.#named.hintFor(name, (meant) => meant.name) ??
          "Spell it as its own row does. A category must stand in a column headed Category.",
      );
    else if (kinds.length > 1)
      this.#findings.add(
        "sheet.unknown-name",
        `${quote(name)} is the name of more than one kind of thing.`,
        at,
        `Write one of ${listed(kinds, (kind) => quote(`${kind}: ${name}`))}.`,
      );
    if (!first || kinds.length > 1) return undefined;
    const members = new Set(
      found.flatMap(({ parts }) => parts.flatMap((part) => this.#occurrences.of(part))),
    );
    return { kind: first.as === "group" ? "option" : first.as, name: first.name, members: [...members] };
  }
}
