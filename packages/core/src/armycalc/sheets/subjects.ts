// What the cells of a rule can name.

import type { Findings } from "../../findings/findings.ts";
import { append } from "../../indexed.ts";
import { luaString } from "../../lua/literal.ts";
import type { Cell } from "../../sheet/table.ts";
import { listed, quote } from "../../text/wording.ts";
import { namesIn } from "./names-in-cell.ts";
import { Namesakes } from "./namesakes.ts";
import type { Part, PartsReader } from "./parts.ts";

export interface Subject {
  readonly kind: "army" | "category" | "unit" | "option";
  readonly lua: string;
}

interface Named {
  /** A group or a list stands for its options. */
  readonly as: "category" | "unit" | "option" | "group";
  readonly name: string;
  readonly part?: Part;
}

const KIND_PREFIX: RegExp = /^(category|unit|option|group|list):\s*(.+)$/is;

export class Subjects {
  readonly #named: Namesakes<Named> = new Namesakes();
  readonly #byId: Namesakes<Named> = new Namesakes();
  readonly #lists: Namesakes<Part>;
  readonly #units: readonly Part[];
  readonly #optionsById: Map<string, Part[]> = new Map();
  readonly #findings: Findings;
  #unitsByOption: Map<Part, Part[]> | undefined;

  constructor({ units, lists }: PartsReader, findings: Findings) {
    this.#lists = lists;
    this.#units = units;
    this.#findings = findings;
    const visit = (part: Part): void => {
      const { kind, name, id } = part;
      const named: Named = { as: kind === "list" ? "group" : kind, name, part };
      this.#named.add(named, name);
      this.#byId.add(named, id);
      if (kind === "option") append(this.#optionsById, id, part);
      part.children.forEach(visit);
    };
    for (const name of new Set(units.flatMap(({ cells }) => namesIn(cells.category?.text ?? ""))))
      this.#named.add({ as: "category", name }, name);
    [...units, ...lists.things].forEach(visit);
  }

  has(text: string): boolean {
    return this.#named.all(text).length > 0;
  }

  /** Nothing, and a finding, if `text` from the cell names nothing, or things of several kinds. */
  find(text: string, at: Cell): Subject | undefined {
    if (/^(army|units?)$/i.test(text) && !this.has(text)) return { kind: "army", lua: "army()" };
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
    const kind = first.as === "group" ? "option" : first.as;
    const parts = new Set(
      found.flatMap(({ as, part }) => (!part ? [] : as === "group" ? this.#optionsIn(part) : part)),
    );
    const keys = new Set(kind === "category" ? found.map(({ name }) => name) : this.#keysOf(parts));
    return {
      kind,
      lua: `${kind}(${luaString(first.name)}, { ${[...keys].sort().map(luaString).join(", ")} })`,
    };
  }

  /** An option's id is its own only within a unit. Where one that is not meant has it too, the key names the unit. */
  #keysOf(parts: ReadonlySet<Part>): string[] {
    const isShared = (id: string): boolean =>
      this.#optionsById.get(id)?.some((option) => !parts.has(option)) ?? false;
    const shared = new Set([...new Set([...parts].map(({ id }) => id))].filter(isShared));
    return [...parts].flatMap((part) =>
      part.kind === "option" && shared.has(part.id)
        ? this.#unitsWith(part).map((unit) => `${part.id} of ${unit.id}`)
        : part.id,
    );
  }

  #unitsWith(option: Part): Part[] {
    if (!this.#unitsByOption) {
      this.#unitsByOption = new Map();
      for (const unit of this.#units)
        for (const each of this.#optionsIn(unit, true)) append(this.#unitsByOption, each, unit);
    }
    return this.#unitsByOption.get(option) ?? [];
  }

  /** Through groups and lists, and with `isDeep` through options too. */
  #optionsIn(holder: Part, isDeep = false): Part[] {
    const [holders, options] = [new Set([holder]), [] as Part[]];
    for (const {
      children,
      cells: { takesFrom },
    } of holders) {
      for (const child of children) {
        if (child.kind === "option") options.push(child);
        if (child.kind !== "option" || isDeep) holders.add(child);
      }
      for (const name of takesFrom ? [takesFrom.text, ...namesIn(takesFrom.text)] : [])
        holders.add(this.#lists.find(name) ?? holder);
    }
    return options;
  }
}
