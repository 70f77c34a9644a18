import pLimit from "p-limit";
import { append, folded, LIMITS, sha256 } from "#core/host/basics.ts";
import type { Kind } from "#core/host/reports.ts";
import { type Address, SHELVES } from "../contract/shelves.ts";
import { RecordType } from "./format.ts";
import { cursorAfter, type ItemTable, type Key, type Page, type PageRequest, positionOf } from "./table.ts";

/** A published revision, as far as a search looks at it. */
export interface NamedEdition {
  readonly version: string;
  readonly author: string;
  readonly publisher: string;
}

/** What is published under a name, copied here so that sorting and searching read no revisions. */
export interface Label {
  readonly title: string;
  /** Newest first. Of a ruleset, only the newest. */
  readonly editions: readonly NamedEdition[];
}

/** One maker's work under a name, which has a line of its own in a list. */
interface Work extends Label {
  readonly name: string;
  readonly id: string;
}

export interface ListRequest extends PageRequest {
  /** Words that must all occur, in the name, the title, the author, the publisher or a box's version. */
  readonly search?: string;
}

/** A label is absent while a revision is being committed, and a stored name may lack one, or its editions. */
const NAME: RecordType<{ name: string; label?: Label }> = new RecordType("name");
const LABELS_AT_ONCE: number = 20;
/** Parts a cursor's two halves. No hosted name has a control character. */
const SEPARATOR: string = "\0";

function sortByTitle(entries: Work[]): void {
  // Made here, so that functions that list nothing do not load its tables at a cold start.
  const { compare } = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  entries.sort((a, b) => compare(a.title, b.title) || (a.id < b.id ? -1 : 1));
}

function worksOf(kind: Kind, name: string, { title, editions }: Label): Work[] {
  const byMaker = new Map<string, NamedEdition[]>();
  for (const edition of editions) {
    const maker = sha256(`${edition.publisher} ${edition.author}`).slice(0, 8);
    const id = SHELVES[kind].ownedBy === "name" ? name : `${name} ${maker}`;
    append(byMaker, id, edition);
  }
  return [...byMaker].map(([id, own]) => ({ id, name, title, editions: own }));
}

function keyOf(kind: Kind, name: string): Key {
  return { pk: `names#${kind}`, sk: name };
}

/** The index of every uid and bname, in natural order of what people see. */
export class Names {
  readonly #table: ItemTable;
  readonly #labelOf: (kind: Kind, name: string) => Promise<Label>;

  constructor(table: ItemTable, labelOf: (kind: Kind, name: string) => Promise<Label>) {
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
   * The table orders by key, so a run of names is read and sorted here. A cursor holds the last work given and, past
   * the first run, the key that its run follows.
   */
  async page(kind: Kind, { limit, cursor = "", search = "" }: ListRequest): Promise<Page<Address>> {
    const [lastId, runAfter = ""] = positionOf(cursor).split(SEPARATOR);
    const run = await this.#table.page(NAME, `names#${kind}`, {
      limit: LIMITS.catalogueNames,
      cursor: cursorAfter(runAfter),
    });
    const works = await pLimit(LABELS_AT_ONCE).map(run.items, async ({ name, label }) =>
      worksOf(kind, name, label?.editions ? label : await this.#fillLabel(kind, name)),
    );
    const all = works.flat();
    sortByTitle(all);
    const words = folded(search).split(/\s+/);
    const rest = all
      .slice(all.findIndex(({ id }) => id === lastId) + 1)
      .flatMap(({ id, name, title, editions }) => {
        const found = editions.find(({ version, author, publisher }) => {
          const text = folded(
            `${title} ${name} ${author} ${publisher} ${SHELVES[kind].ownedBy === "name" ? "" : version}`,
          );
          return words.every((word) => text.includes(word));
        });
        return found ? { id, kind, name, version: found.version } : [];
      });
    const items = rest.slice(0, limit);
    if (items.length < rest.length)
      return { items, next: cursorAfter(`${items.at(-1)?.id}${runAfter && SEPARATOR + runAfter}`) };
    return { items, next: run.next && cursorAfter(SEPARATOR + positionOf(run.next)) };
  }

  /** Stores a missing label, so that it is worked out once. One that a commit has stored meanwhile is newer. */
  async #fillLabel(kind: Kind, name: string): Promise<Label> {
    const label = await this.#labelOf(kind, name);
    await this.#table.update(NAME, keyOf(kind, name), {
      set: { label },
      when: "attribute_not_exists(#label.#editions)",
    });
    return label;
  }
}
