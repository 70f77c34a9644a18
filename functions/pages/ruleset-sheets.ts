// Profiles and special rules, whose texts are gathered for the end of the page.

import { LIMITS } from "#core/host/basics.ts";
import { type Fragment, glossaryMarkup, sheetMarkup, TERMS_HEADING } from "#core/host/markup.ts";
import {
  findTerm,
  type GameChange,
  type Option,
  sheetOf,
  type Term,
  termsGiven,
  termsIn,
  type Unit,
  type UnitSheet,
} from "#core/host/models.ts";
import { section } from "./layout.ts";
import { glossaryAnchor, shortTerm } from "./ruleset-glossary.ts";
import { type Reading, shortName } from "./ruleset-reading.ts";

export class PageSheets {
  readonly #reading: Reading;
  readonly #terms: Set<Term> = new Set();

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** Its name stands just above, so its own terms and those of a namesake profile make one line without it. */
  ofPart(part: Unit | Option): Fragment {
    const name = shortName(part.name);
    const sheet = sheetOf(this.#reading.ruleset, [{ ...part, name }]);
    const isOwn = ({ of = name }: UnitSheet["terms"][number]): boolean => of === name;
    const uses = sheet.terms.filter(isOwn).flatMap((line) => line.uses);
    const terms = [...(uses.length > 0 ? [{ uses }] : []), ...sheet.terms.filter((line) => !isOwn(line))];
    return this.draw(name, { ...sheet, terms });
  }

  draw(title: string, sheet: UnitSheet): Fragment {
    const { room } = this.#reading;
    // Rows times columns can be far more than the ruleset holds, so they are weighed before they are drawn.
    const cells = sheet.tables.reduce((sum, { rows, columns }) => sum + rows.length * columns.length, 0);
    if (!room.admits(cells > LIMITS.pageCells ? LIMITS.pageCharacters + 1 : 0)) return false;
    for (const entry of termsIn(sheet.terms)) this.#terms.add(entry);
    return room.each([sheet], () =>
      sheetMarkup(shortName(title), sheet, (entry) => `#${glossaryAnchor(entry)}`),
    );
  }

  /** The texts of the terms that were drawn, and of those that some changes give. */
  glossary(changes: readonly GameChange[] = []): Fragment {
    const { ruleset, room } = this.#reading;
    const given = changes.flatMap(termsGiven).flatMap((text) => findTerm(ruleset, text) ?? []);
    const uses = [...this.#terms, ...given].map((entry) => ({ text: entry.term, entry }));
    const terms = termsIn([{ uses }])
      .filter(({ text, link }) => text || link)
      .map(shortTerm)
      .filter((entry) => !room.isFull && room.admits(glossaryMarkup([entry], glossaryAnchor).markup.length));
    return terms.length > 0 && section(TERMS_HEADING, undefined, glossaryMarkup(terms, glossaryAnchor));
  }
}
