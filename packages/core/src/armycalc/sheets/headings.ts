// The columns that Muster knows, and which kind of sheet a header row makes.

import { LIMIT_KINDS, PAIR_KINDS } from "../ruleset/rules.ts";

export const UNIT_COLUMNS = {
  unit: "Unit",
  list: "List",
  group: "Group",
  option: "Option",
  under: "Under",
  faction: "Faction",
  category: "Category",
  tags: "Tags",
  points: "Points",
  perModel: "Per model",
  min: "Min",
  max: "Max",
  minPoints: "Min points",
  maxPoints: "Max points",
  default: "Default",
  secret: "Secret",
  takesFrom: "Takes from",
  profiles: "Profiles",
  terms: "Special rules",
  joins: "Joins",
  description: "Description",
  picture: "Picture",
  statRow: "Stat row",
  id: "Id",
} as const;

export const RULE_COLUMNS = {
  what: "What",
  rule: "Rule",
  value: "Value",
  per: "Per",
  faction: "Faction",
  message: "Message",
} as const;
export const FACTION_COLUMNS = {
  faction: "Faction",
  id: "Id",
  basedOn: "Based on",
  allies: "Allies",
  playable: "Playable",
  description: "Description",
} as const;
export const PROFILE_COLUMNS = { table: "Table", profile: "Profile", terms: "Special rules" } as const;
export const TERM_COLUMNS = { term: "Term", text: "Text", link: "Link" } as const;
export const CHANGE_COLUMNS = {
  what: "What",
  change: "Change",
  to: "To",
  by: "By",
  when: "When",
  and: "And",
} as const;
export const GAME_COLUMNS = { setting: "Setting", value: "Value", detail: "Detail" } as const;

export type UnitColumn = keyof typeof UNIT_COLUMNS;
export type SheetKind = "units" | "rules" | "game" | "factions" | "profiles" | "terms" | "changes";

/** Before a heading, this makes it a stat whatever its name. */
export const STAT_PREFIX: RegExp = /^stat:\s*/i;
/** A column or a sheet whose name begins so is the author's own. */
export const PRIVATE_MARK: string = "#";
/** A group may lack a name, and an id. */
export const NO_NAME: string = "(no name)";
export const NO_ID: string = "(none)";

function headingKey(text: string): string {
  return text
    .slice(0, 40)
    .toLowerCase()
    .replace(/[\s_.:*-]+/g, "")
    .replace(/ies$/, "y")
    .replace(/s$/, "");
}

/** Finds a name by its heading, in any case and spacing, singular or plural. */
export function finderOf<Name extends string>(
  headings: Readonly<Record<Name, string>>,
): (text: string) => Name | undefined {
  const byKey = new Map((Object.keys(headings) as Name[]).map((name) => [headingKey(headings[name]), name]));
  return (text) => byKey.get(headingKey(text));
}

export const unitColumn: (text: string) => UnitColumn | undefined = finderOf(UNIT_COLUMNS);
export const profileColumn: (text: string) => keyof typeof PROFILE_COLUMNS | undefined =
  finderOf(PROFILE_COLUMNS);
export const RULE_KINDS: readonly string[] = [...LIMIT_KINDS, ...PAIR_KINDS];
export const ruleNamed: (text: string) => string | undefined = finderOf(
  Object.fromEntries(RULE_KINDS.map((kind) => [kind, kind])),
);
export const gameColumn: (text: string) => string | undefined = finderOf(GAME_COLUMNS);

const factionColumn = finderOf(FACTION_COLUMNS);

/** The columns that make each kind of sheet. The first that fits is taken. */
const HEADERS: readonly (readonly [SheetKind, (text: string) => string | undefined, ...needed: string[]])[] =
  [
    ["rules", finderOf(RULE_COLUMNS), "what", "rule"],
    ["changes", finderOf(CHANGE_COLUMNS), "what", "change"],
    ["game", gameColumn, "setting", "value"],
    ["units", unitColumn, "unit"],
    ["profiles", profileColumn, "table", "profile"],
    ["units", unitColumn, "list"],
    ["terms", finderOf(TERM_COLUMNS), "term", "text"],
    ["factions", factionColumn, "faction"],
  ];

/** The kind of sheet that a row would be the header of, and how many of its columns are known. */
export function headerKind(texts: readonly string[]): { kind: SheetKind; known: number } | undefined {
  for (const [kind, find, ...needed] of HEADERS) {
    const known = new Set(texts.flatMap((text) => find(text) ?? []));
    // A list of players has a column of factions too, but does not begin with it.
    const isEnough = kind === "factions" ? factionColumn(texts.find(Boolean) ?? "") : known.size > 1;
    if (isEnough && needed.every((name) => known.has(name))) return { kind, known: known.size };
  }
  return undefined;
}

/** For rows with no header: the headings that they seem to be in need of. */
export function headingsLacking(rows: readonly (readonly string[])[]): string[] | undefined {
  const has = (pattern: RegExp): boolean =>
    rows.some((texts) => texts.length > 1 && texts.some((text) => pattern.test(text)));
  if (rows.some((texts) => texts.length > 1 && texts.some(ruleNamed))) return ["What", "Rule", "Value"];
  if (has(/^(revision|army size)$/i)) return ["Setting", "Value"];
  return has(/^(points|per model)$/i) ? ["Unit", "Points"] : undefined;
}
