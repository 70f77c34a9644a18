// Makes muster-game.json from all that the sheets say and TWR cannot.

import { Findings } from "../../findings/findings.ts";
import { Halt } from "../../findings/words.ts";
import { groupedBy } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { utf8Bytes } from "../../text/bytes.ts";
import type { Game } from "../ruleset/game-schema.ts";
import type { GameRead } from "../ruleset/read-game.ts";
import type { Sheet } from "./book.ts";
import { type Categories, checkSimilar, Labels } from "./categories.ts";
import { changeOf, isRebate, readEffects, statFinder } from "./changes.ts";
import { SheetFactions } from "./factions.ts";
import { CHANGE_COLUMNS, RULE_COLUMNS, UNIT_COLUMNS } from "./headings.ts";
import { recordsOf } from "./lines.ts";
import { cellAt, type MadeEntry } from "./made.ts";
import { entriesIn } from "./names-in-cell.ts";
import { listsTakenBy, Occurrences } from "./occurrences.ts";
import type { PartsReader, SheetPart } from "./parts.ts";
import { readGlossary, SheetProfiles } from "./profiles.ts";
import { ruleFrom, ruleOf, type SheetRule } from "./rules.ts";
import { RuleSubjects } from "./subjects.ts";
import { cellOf, readTraits } from "./traits.ts";

type MadeGame = { readonly [Key in keyof Game]-?: readonly MadeEntry<NonNullable<Game[Key]>[number]>[] };

export interface SheetGame extends GameRead {
  readonly rules: readonly SheetRule[];
  /** Absent if the sheets add nothing to the file beside them. */
  readonly bytes: Uint8Array | undefined;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

function withinLimit<Row>(kind: "rules" | "changes" | "factions", rows: Row[], beside: Game): Row[] {
  const count = rows.length + (beside[kind]?.length ?? 0);
  if (count > LIMITS[kind]) throw new Halt("sheet.too-large", { cause: "rows", kind, rows: count });
  return rows;
}

/** `beside` is a game file that lies beside the sheets. Its entries come first. */
export function gameOf(
  sheets: readonly Sheet[],
  reader: PartsReader,
  categories: Categories,
  beside: GameRead,
  findings: Findings,
): SheetGame {
  const parts = reader.all();
  const factions = new SheetFactions(sheets, reader.units, findings);
  checkFactionStats(reader, parts, factions, findings);
  const profiles = new SheetProfiles(sheets, findings);
  const stats = [
    ...new Set([...reader.stats.keys(), ...profiles.tables.flatMap(({ value }) => value.columns)]),
  ];
  const labels = new Labels(categories);
  const tags = new Map<SheetPart, readonly string[]>();
  for (const part of parts) {
    const cell = cellOf(part, "tags");
    if (cell && entriesIn(cell.text).length > 0) tags.set(part, labels.add(entriesIn(cell.text), cell, part));
  }
  const ruleRows = withinLimit("rules", recordsOf(sheets, "rules", RULE_COLUMNS, findings), beside.game);
  const changeRows = withinLimit(
    "changes",
    recordsOf(sheets, "changes", CHANGE_COLUMNS, findings),
    beside.game,
  );
  const effects = readEffects(changeRows, stats, labels, findings);

  const listed = withinLimit("factions", factions.all, beside.game).map(({ value }) => value);
  const occurrences = once(() => new Occurrences(reader));
  const subjects = once(() => new RuleSubjects(parts, occurrences(), labels, listed, findings));
  const statNamed = statFinder(stats);
  const rules = ruleRows.flatMap(
    (cells) => ruleOf(cells, { subjects: subjects(), factions, statNamed }, findings) ?? [],
  );
  const inRules = rules.flatMap((rule) => ("other" in rule ? [rule.what, rule.other] : rule.what));
  checkSimilar(
    "sheet.similar-categories",
    labels.namings,
    new Set(inRules.flatMap(({ selector }) => selector.categories ?? [])),
    findings,
  );
  return joined(beside, rules, {
    factions: factions.all,
    tables: profiles.tables,
    glossary: readGlossary(sheets, findings),
    lists: reader.lists.things.flatMap((list) => {
      const taken = listsTakenBy(list, reader).map(({ name }) => name);
      const value = { name: list.name, takesFrom: taken.length > 0 ? taken : undefined };
      return occurrences().of(list).length > 0 ? { value, cells: { name: list.at } } : [];
    }),
    parts: readTraits(reader, { factions, profiles, tags, occurrences, subjects }, findings),
    changes: effects.flatMap((row) => changeOf(row, subjects())),
    rules: rules.map((rule) => ({ value: ruleFrom(rule), cells: { what: rule.at, stat: rule.valueAt } })),
  });
}

/** A column such as Detachment, which holds nothing but factions, does not say who offers what. */
function checkFactionStats(
  { stats }: PartsReader,
  parts: readonly SheetPart[],
  factions: SheetFactions,
  findings: Findings,
): void {
  if (factions.all.length === 0 || parts.some(({ cells }) => cells.faction)) return;
  for (const [name, cells] of groupedBy(
    parts.flatMap((part) => part.stats),
    ([heading]) => heading,
  )) {
    const heading = stats.get(name);
    if (
      heading?.text === name &&
      cells.every(([, { text }]) => entriesIn(text).every((entry) => factions.has(entry)))
    )
      findings.add("sheet.doubtful-column", { cause: "stat", name, meant: UNIT_COLUMNS.faction }, heading);
  }
}

function joined(beside: GameRead, rules: readonly SheetRule[], made: MadeGame): SheetGame {
  const keys = Object.keys(made) as (keyof Game)[];
  const lists = keys
    .map((key) => [key, [...(beside.game[key] ?? []), ...made[key].map(({ value }) => value)]] as const)
    .filter(([, entries]) => entries.length > 0);
  // One entry a line, which a person can read and a diff can follow.
  const sections = lists.map(
    ([key, entries]) => `"${key}": [\n${entries.map((entry) => JSON.stringify(entry)).join(",\n")}\n]`,
  );
  const text = `{\n${sections.join(",\n")}\n}\n`;
  const bytes = keys.some((key) => made[key].length > 0) ? utf8Bytes(text) : undefined;
  if (bytes && bytes.length > LIMITS.gameFileBytes) throw new Halt("sheet.too-large", { cause: "game" });
  const placeOf: GameRead["placeOf"] = (path) => {
    const [key, index, ...rest] = path as [keyof Game, number, ...PropertyKey[]];
    const own = index - (beside.game[key]?.length ?? 0);
    return own < 0 ? beside.placeOf(path) : cellAt(made[key], [own, ...rest]);
  };
  // Read back, it is just what an author's own file would be.
  return { game: JSON.parse(text), placeOf, rules, bytes };
}

/** Asked before the changes are read in full, which is when their faults are told. */
export function hasRebates(sheets: readonly Sheet[]): boolean {
  const untold = new Findings();
  return recordsOf(sheets, "changes", CHANGE_COLUMNS, untold).some((cells) => isRebate(cells, untold));
}
