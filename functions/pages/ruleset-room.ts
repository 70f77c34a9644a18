import { LIMITS } from "#core/host/basics.ts";
import { type Fragment, type Html, html } from "#core/host/markup.ts";

/** What is left of one page for all that is not paged. Once something does not fit, nothing more is drawn. */
export class PageRoom {
  #left: number = LIMITS.pageCharacters;

  get isFull(): boolean {
    return this.#left < 0;
  }

  /** Spends that many characters, and says whether there were so many. */
  admits(length: number): boolean {
    this.#left -= length;
    return !this.isFull;
  }

  each<Item>(items: Iterable<Item>, draw: (item: Item) => Fragment): Html[] {
    const drawn: Html[] = [];
    for (const item of items) {
      const piece = this.isFull ? undefined : html`${draw(item)}`;
      if (!piece || !this.admits(piece.markup.length)) break;
      drawn.push(piece);
    }
    return drawn;
  }
}
