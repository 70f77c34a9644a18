import pLimit from "p-limit";
import { folded, LIMITS } from "#core/host/basics.ts";
import type { Kind } from "#core/host/reports.ts";
import { RecordType } from "./format.ts";
import { cursorAfter, type Key, type Page, type PageRequest, positionOf, type Table } from "./table.ts";

/** What the newest revision under a name shows, copied here so that sorting and searching read no revisions. */
export interface Label {
  readonly title: string;
  readonly author: string;
}

interface Labelled extends Label {
  readonly name: string;
}

export interface ListRequest extends PageRequest {
  /** Words that must all occur, in the name, the title or the author. */
  readonly search?: string;
}

/** A label is absent while a revision is being committed, and a stored name may lack one. */
const NAME: RecordType<{ name: string; label?: Label }> = new RecordType("name");
const LABELS_AT_ONCE: number = 20;
/** Parts a cursor's two halves. No hosted name has a control character. */
const SEPARATOR: string = "\0";

function sortByTitle(entries: Labelled[]): void {
  // Made here, so that functions that list nothing do not load its tables at a cold start.
  const { compare } = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  entries.sort((a, b) => compare(a.title, b.title) || (a.name < b.name ? -1 : 1));
}

function keyOf(kind: Kind, name: string): Key {
  return { pk: `names#${kind}`, sk: name };
}

/** The index of every uid and bname, in natural order of what people see. */
export class Names {
  readonly #table: Table;
  readonly #labelOf: (kind: Kind, name: string) => Promise<Label>;

  constructor(table: Table, labelOf: (kind: Kind, name: string) => Promise<Label>) {
    this.#table = table;
    this.#labelOf = labelOf;
  }

  add(kind: Kind, name: string): Promise<void> {
    return this.#table.put(NAME, keyOf(kind, name), { name });
  }

  async all(kind: Kind): Promise<string[]> {
    return (await this.#table.all(NAME, `names#${kind}`)).map(({ name }) => name);
  }

  /** For when the newest revision under a name may have changed. */
  async relabel(kind: Kind, name: string): Promise<void> {
    await this.#table.update(NAME, keyOf(kind, name), { set: { label: await this.#labelOf(kind, name) } });
  }

  /**
   * The table orders by key, so a run of names is read and sorted here. A cursor holds the last name given and, past
   * the first run, the key that its run follows.
   */
  async page(kind: Kind, { limit, cursor = "", search = "" }: ListRequest): Promise<Page<string>> {
    const [lastName, runAfter = ""] = positionOf(cursor).split(SEPARATOR);
    const run = await this.#table.page(NAME, `names#${kind}`, {
      limit: LIMITS.catalogueNames,
      cursor: cursorAfter(runAfter),
    });
    const all = await pLimit(LABELS_AT_ONCE).map(run.items, async ({ name, label }) => ({
      name,
      ...(label ?? (await this.#fillLabel(kind, name))),
    }));
    sortByTitle(all);
    const words = folded(search).split(/\s+/);
    const rest = all.slice(all.findIndex(({ name }) => name === lastName) + 1).filter((entry) => {
      const text = folded(`${entry.title} ${entry.name} ${entry.author}`);
      return words.every((word) => text.includes(word));
    });
    const items = rest.slice(0, limit).map(({ name }) => name);
    if (items.length < rest.length)
      return { items, next: cursorAfter(`${items.at(-1)}${runAfter && SEPARATOR + runAfter}`) };
    return { items, next: run.next && cursorAfter(SEPARATOR + positionOf(run.next)) };
  }

  /** Stores a missing label, so that it is worked out once. One that a commit has stored meanwhile is newer. */
  async #fillLabel(kind: Kind, name: string): Promise<Label> {
    const label = await this.#labelOf(kind, name);
    await this.#table.update(NAME, keyOf(kind, name), {
      set: { label },
      when: "attribute_not_exists(#label)",
    });
    return label;
  }
}
