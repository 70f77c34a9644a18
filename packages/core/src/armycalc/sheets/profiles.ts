// The sheets of profiles, and the glossary.

import type { Findings } from "../../findings/findings.ts";
import { groupedBy } from "../../indexed.ts";
import { isLost, looksLikeDate } from "../../sheet/numbers.ts";
import { type Cell, COLUMNS } from "../../sheet/table.ts";
import { nameKey, speller } from "../../text/names.ts";
import type { ProfileTable, Term, Traits } from "../ruleset/game-schema.ts";
import type { Sheet } from "./book.ts";
import { ASIDE, seemsToMean } from "./check-columns.ts";
import { PROFILE_COLUMNS, profileColumn, TERM_COLUMNS } from "./headings.ts";
import { type Line, linesOf, recordsOf } from "./lines.ts";
import type { MadeEntry } from "./made.ts";
import { entriesIn, qualified } from "./names-in-cell.ts";
import { Namesakes } from "./namesakes.ts";
import { filled } from "./parts.ts";

type ProfileLine = Line<keyof typeof PROFILE_COLUMNS>;

interface NamedProfile {
  readonly table: string;
  readonly name: string;
}

export function termsInCell(cell: Cell | undefined): string[] | undefined {
  const terms = entriesIn(filled(cell)?.text ?? "");
  return terms.length > 0 ? [...new Set(terms)] : undefined;
}

export function readGlossary(sheets: readonly Sheet[], findings: Findings): MadeEntry<Term>[] {
  return recordsOf(sheets, "terms", TERM_COLUMNS, findings).flatMap((cells) => {
    const [{ term, text }, link] = [cells, filled(cells.link)];
    const isAddress = /^https?:\/\/\S+$/i.test(link?.text ?? "");
    if (!term || !(text ?? link))
      findings.add(
        "sheet.bad-row",
        { cause: "incomplete", kind: "term", heading: term ? "Text" : "Term" },
        term ?? text ?? link,
      );
    else if (link && !isAddress) findings.add("sheet.bad-row", { cause: "link", text: link.text }, link);
    return term
      ? {
          value: { term: term.text, text: text?.text ?? "", link: isAddress ? link?.text : undefined },
          cells,
        }
      : [];
  });
}

export class SheetProfiles {
  readonly tables: MadeEntry<ProfileTable>[];
  readonly #named: Namesakes<NamedProfile> = new Namesakes();
  /** The names in rows that could not be read, which have their finding. */
  readonly #unread: Set<string> = new Set();
  readonly #findings: Findings;

  constructor(sheets: readonly Sheet[], findings: Findings) {
    this.#findings = findings;
    const lines = sheets.flatMap((sheet) => (sheet.kind === "profiles" ? this.#linesOf(sheet) : []));
    const byTable = groupedBy(lines, ({ known }) => nameKey(known.table?.text ?? ""));
    this.tables = [...byTable.values()].map((rows) => this.#tableOf(rows));
  }

  #linesOf(sheet: Sheet): ProfileLine[] {
    const { lines, others, known } = linesOf(sheet, profileColumn, this.#findings);
    const asides = new Set<string>();
    for (const [name, cell] of others) {
      const meant = name === cell.text && !known.has("terms") && seemsToMean(name, [PROFILE_COLUMNS.terms]);
      if (meant) this.#findings.add("sheet.doubtful-column", { cause: "stat", name, meant }, cell);
      if (name === cell.text && ASIDE.test(name)) {
        asides.add(name);
        this.#findings.add("sheet.public-column", { cause: "notes", name }, cell);
      }
    }
    return lines.flatMap((line) => {
      const { table, profile } = line.known;
      const stats = line.others.filter(([name]) => !asides.has(name));
      const first = Object.values(line.known)[0] ?? stats[0]?.[1];
      if (!first || line.struck?.profile) return [];
      if (table && profile && !isLost(table, this.#findings) && !isLost(profile, this.#findings))
        return { ...line, others: stats };
      if (profile) this.#unread.add(nameKey(profile.text));
      if (!table || !profile)
        this.#findings.add(
          "sheet.bad-row",
          { cause: "incomplete", kind: "profile", heading: table ? "Profile" : "Table" },
          first,
        );
      return [];
    });
  }

  /** It has the columns that its rows fill, in the order of its sheets. */
  #tableOf(lines: readonly ProfileLine[]): MadeEntry<ProfileTable> {
    const at = lines[0]?.known.table;
    const name = at?.text ?? "";
    const bySheet = groupedBy(
      lines.flatMap(({ others }) => others),
      ([, cell]) => cell.source,
    );
    const typed = [...bySheet.values()].map((stats) => [
      ...new Set(
        stats.sort(([, a], [, b]) => (a.offset % COLUMNS) - (b.offset % COLUMNS)).map(([heading]) => heading),
      ),
    ]);
    // Two columns of one sheet stay two, however alike their headings are.
    const isTwinned = typed.some((headings) => new Set(headings.map(nameKey)).size < headings.length);
    const spelt = isTwinned ? String : speller(typed.flat());
    const columns = [...new Set(typed.flat().map((heading) => spelt(heading)))];
    const rows = lines.map(({ known: { profile, terms }, others }) => {
      const stats = new Map(
        others.flatMap(([heading, cell]) => (this.#isStat(heading, cell) ? [[spelt(heading), cell]] : [])),
      );
      const values = columns.map((heading) => stats.get(heading)?.text ?? "");
      const value = { name: profile?.text ?? "", values, terms: termsInCell(terms) };
      this.#named.add({ table: name, name: value.name }, value.name);
      return { value, cells: { name: profile, terms } };
    });
    return { value: { name, columns, rows: rows.map(({ value }) => value) }, cells: { name: at }, rows };
  }

  #isStat(heading: string, cell: Cell): boolean {
    if (isLost(cell, this.#findings)) return false;
    if (looksLikeDate(cell.text)) this.#findings.add("sheet.like-a-date", { heading, text: cell.text }, cell);
    return true;
  }

  /** Those that a cell of the units names. "Weapons > Spear" picks one of several namesakes. */
  namedIn(cell: Cell | undefined): Traits["profiles"] {
    if (!cell || !filled(cell)) return undefined;
    const isName = (text: string): boolean => this.#named.all(text).length > 0;
    const found = entriesIn(cell.text, isName).flatMap((text) => {
      const [table, name] = qualified(text, isName(text));
      const all = this.#named.all(name).filter((each) => !table || nameKey(each.table) === nameKey(table));
      const tables = [...new Set(all.map((each) => each.table))];
      if (tables.length > 1)
        this.#findings.add("sheet.unknown-name", { cause: "tables", name, tables }, cell);
      else if (!all[0] && !this.#unread.has(nameKey(name)))
        this.#findings.add(
          "sheet.unknown-name",
          () => ({ cause: "profile" as const, name: text, ...this.#named.nearMiss(name) }),
          cell,
        );
      return tables.length === 1 ? all.slice(0, 1) : [];
    });
    return found.length > 0 ? [...new Set(found)] : undefined;
  }
}
