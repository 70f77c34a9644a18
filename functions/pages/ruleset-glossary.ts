import { folded, indexed, plural } from "#core/host/basics.ts";
import { glossaryMarkup, html, termAnchor } from "#core/host/markup.ts";
import type { Ruleset, Term } from "#core/host/models.ts";
import { leafPage } from "./ruleset-frame.ts";
import { Paging } from "./ruleset-paging.ts";
import { leafUrl, type Reading, shortName, shortProse } from "./ruleset-reading.ts";

const TERMS_PER_PAGE: number = 50;
const LONGEST_LINK: number = 2000;
const LONGEST_ANCHOR: number = 500;

export const termsInOrder: (ruleset: Ruleset) => readonly Term[] = indexed(({ glossary = [] }: Ruleset) => {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return glossary.toSorted((a, b) => compare(a.term, b.term));
});

export function shortTerm({ term, text, link = "" }: Term): Term {
  return { term: shortName(term), text: shortProse(text), link: link.length > LONGEST_LINK ? "" : link };
}

export function glossaryAnchor(entry: Term): string {
  return termAnchor(shortTerm(entry)).slice(0, LONGEST_ANCHOR);
}

/** `position` is the term's among `termsInOrder`. */
export function glossaryUrl(reading: Reading, entry: Term, position: number): string {
  const page = String(1 + Math.floor(position / TERMS_PER_PAGE));
  return `${leafUrl(reading, "glossary", { page })}#${glossaryAnchor(entry)}`;
}

function initialOf({ term }: Term): string {
  return /^\p{L}/u.exec(folded(term.slice(0, 2)))?.[0].toUpperCase() ?? "#";
}

export function glossaryPage(reading: Reading): string {
  const terms = termsInOrder(reading.ruleset);
  const paging = new Paging(terms, TERMS_PER_PAGE, reading.page);
  return leafPage(reading, {
    title: "Glossary",
    aside: html`<p class="total">${plural(terms.length, "special rule")}</p>`,
    content: [
      paging.index(initialOf, glossaryAnchor),
      glossaryMarkup(paging.shown.map(shortTerm), glossaryAnchor),
      paging.pager(),
    ],
  });
}
