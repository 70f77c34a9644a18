import { clip, LIMITS } from "#core/host/basics.ts";
import { type Fragment, html } from "#core/host/markup.ts";

const LONGEST_LABEL: number = 40;

/** A long run of things, one page at a time. */
export class Paging<Item> {
  readonly #items: readonly Item[];
  readonly #size: number;
  readonly #query: Readonly<Record<string, string>>;
  readonly #pages: number;
  readonly #page: number;

  /** `query` is what the address holds beside the page. */
  constructor(items: readonly Item[], size: number, wanted: number, query: Record<string, string> = {}) {
    this.#items = items;
    this.#size = size;
    this.#query = query;
    this.#pages = Math.max(1, Math.ceil(items.length / size));
    this.#page = Math.min(this.#pages, wanted);
  }

  get shown(): readonly Item[] {
    return this.#items.slice((this.#page - 1) * this.#size, this.#page * this.#size);
  }

  pager(): Fragment {
    const [page, pages] = [this.#page, this.#pages];
    return (
      pages > 1 &&
      html`<nav class="actions" aria-label="Pages">${page > 1 && html`<a href="${this.#url(page - 1)}">Previous</a>`}<span>Page ${page} of ${pages}</span>${page < pages && html`<a href="${this.#url(page + 1)}">Next</a>`}</nav>`
    );
  }

  /** Links to the first item with each label, on whichever page it is. If those are too many, an even sample. */
  index(labelOf: (item: Item) => string, anchorOf: (item: Item, position: number) => string): Fragment {
    if (this.#pages === 1) return false;
    const firsts = new Map<string, readonly [number, Item]>();
    for (const [at, item] of this.#items.entries())
      if (!firsts.has(labelOf(item))) firsts.set(labelOf(item), [at, item]);
    const stride = Math.ceil(firsts.size / LIMITS.indexEntries);
    const links = [...firsts]
      .filter((_, at) => at % stride === 0)
      .map(
        ([label, [at, item]]) =>
          html`<a href="${this.#url(1 + Math.floor(at / this.#size))}#${anchorOf(item, at % this.#size)}">${clip(label, LONGEST_LABEL)}</a>`,
      );
    return html`<nav class="chips" aria-label="Index">${links}</nav>`;
  }

  #url(page: number): string {
    return `?${new URLSearchParams({ ...this.#query, page: String(page) })}`;
  }
}
