// Reads the sheets of changes.

import type { Findings } from "../../findings/findings.ts";
import { digitsIn } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import type { NumberKind } from "../../text/numbers.ts";
import { amendmentIn, mayGiveBack } from "../ruleset/changes.ts";
import type { GameChange, Selector } from "../ruleset/game-schema.ts";
import { COST, COUNT } from "../ruleset/numbers.ts";
import { CHANGED } from "../ruleset/sentences.ts";
import type { Labels } from "./categories.ts";
import { type CHANGE_COLUMNS, finderOf, STAT_PREFIX, unitColumn } from "./headings.ts";
import type { Line } from "./lines.ts";
import type { MadeEntry } from "./made.ts";
import { entriesIn, namesText, qualified } from "./names-in-cell.ts";
import { filled } from "./parts.ts";
import { perModelsIn } from "./per-models.ts";
import type { RuleSubjects, SubjectUse } from "./subjects.ts";
import { UNBOUNDED } from "./units-xml.ts";

export type ChangeCells = Line<keyof typeof CHANGE_COLUMNS>["known"];

/** A change before the things that it names are sought. */
type BareChange = GameChange extends infer Each
  ? Each extends GameChange
    ? Omit<Each, "what" | "when" | "and">
    : never
  : never;

export interface ChangeRow {
  readonly effect: BareChange;
  readonly cells: ChangeCells & { readonly what: Cell };
}

export const changeNamed: (text: string) => keyof typeof CHANGED | undefined = finderOf(CHANGED);
const STEP: NumberKind = { ...COST, name: "whole", pattern: /^[+-]?\d+(\.0{1,2})?$/ };
const MODELS: RegExp = /^[1-9]\d{0,8}(\+| or more)? models?$/i;
const JOINED: RegExp = /^joined:\s*/i;

/** Gives a stat's heading as its column spells it. */
export function statFinder(headings: readonly string[]): (text: string) => string | undefined {
  const byKey = new Map([
    ...headings.toReversed().map((name) => [nameKey(name), name] as const),
    ...headings.map((name) => [name, name] as const),
  ]);
  return (text) => (headings.includes(text) ? text : byKey.get(nameKey(text)));
}

/** The categories that they give join `labels`, so that rules can name them. */
export function readEffects(
  rows: readonly ChangeCells[],
  stats: readonly string[],
  labels: Labels,
  findings: Findings,
): ChangeRow[] {
  const statNamed = statFinder(stats);
  return rows.flatMap((cells) => {
    const { what, change } = cells;
    const by = filled(cells.by);
    const kind = change && !STAT_PREFIX.test(change.text) ? changeNamed(change.text) : undefined;
    // A stat can be set to a dash.
    const to = kind || by ? filled(cells.to) : cells.to;
    const value = to ?? by;
    if (!what || !change || !value) {
      const heading = !what ? "What" : !change ? "Change" : "To or By";
      return (
        findings.refuse(
          "sheet.bad-row",
          { cause: "incomplete", kind: "change", heading },
          change ?? Object.values(cells)[0],
        ) ?? []
      );
    }
    if (to && by) return findings.refuse("sheet.bad-row", { cause: "both" }, by) ?? [];
    const key = to ? "to" : "by";
    const made = kind
      ? ownEffect(kind, key, value, labels, findings)
      : statEffect(change, key, value, { stats, statNamed }, findings);
    return made ? { effect: made as BareChange, cells: { ...cells, what } } : [];
  });
}

/** Whether a row could take a price below 0. */
export function isRebate({ change, to, by }: ChangeCells, findings: Findings): boolean {
  const [kind, value] = [change && changeNamed(change.text), filled(to) ?? filled(by)];
  return Boolean(kind && value && mayGiveBack({ change: kind, ...numberIn(value, "by", COST, findings) }));
}

function numberIn(cell: Cell, key: "to" | "by", kind: NumberKind, findings: Findings): object | undefined {
  const digits = digitsIn(cell, key === "to" ? "To" : "By", kind, findings);
  return digits === undefined ? undefined : { [key]: Number(digits) + 0 };
}

function ownEffect(
  change: keyof typeof CHANGED,
  key: "to" | "by",
  cell: Cell,
  labels: Labels,
  findings: Findings,
): object | undefined {
  if (change === "category" || change === "terms") {
    const entries = entriesIn(cell.text).map((entry) =>
      amendmentIn(key === "by" ? entry.replace(/^[–—−]/, "-") : `+${entry}`),
    );
    const texts = entries.flatMap(({ name, isRemoved }) =>
      name ? `${isRemoved ? "-" : ""}${change === "category" ? labels.add([name], cell)[0] : name}` : [],
    );
    if (texts.length > 0) return { change, [key]: [...new Set(texts)] };
    return findings.refuse(
      "sheet.bad-row",
      { cause: "incomplete", kind: "change", heading: "To or By" },
      cell,
    );
  }
  const isCount = change === "min" || change === "max";
  if (key === "to" && change.startsWith("max") && UNBOUNDED.test(cell.text)) return { change, to: null };
  if (key === "to" && isCount && perModelsIn(cell)) return { change, to: perModelsIn(cell) };
  const number = numberIn(cell, key, !isCount ? COST : key === "to" ? COUNT : STEP, findings);
  return number && { change, ...number };
}

/** "Weapons > Range" is the stat of one table, or of one profile. */
function statEffect(
  at: Cell,
  key: "to" | "by",
  cell: Cell,
  {
    stats,
    statNamed,
  }: { readonly stats: readonly string[]; readonly statNamed: ReturnType<typeof statFinder> },
  findings: Findings,
): object | undefined {
  const text = at.text.replace(STAT_PREFIX, "");
  const [within, name] = qualified(text, statNamed(text) !== undefined);
  const stat = statNamed(name);
  if (!stat)
    return findings.refuse(
      "sheet.unknown-name",
      {
        cause: "change",
        name,
        known: Object.values(CHANGED),
        meant: unitColumn(name) ? undefined : nearest(name, [...stats, ...Object.values(CHANGED)]),
      },
      at,
    );
  const value = key === "to" ? { to: cell.text } : numberIn(cell, key, COST, findings);
  return value && { change: "stat", stat, in: within, ...value };
}

export function changeOf({ effect, cells }: ChangeRow, subjects: RuleSubjects): MadeEntry<GameChange>[] {
  const isOfLimits = effect.change === "min" || effect.change === "max" || effect.change === "maxPoints";
  const what = subjects.find(cells.what.text, cells.what, isOfLimits ? "limited" : "counted")?.selector;
  const conditions = [cells.when, cells.and]
    .flatMap((cell) => filled(cell) ?? [])
    .map((cell) => conditionIn(cell, subjects));
  const [when, and] = conditions;
  return what && conditions.every(Boolean) ? [{ value: { what, ...effect, when, and }, cells }] : [];
}

function conditionIn(cell: Cell, subjects: RuleSubjects): Selector | undefined {
  const entries = entriesIn(cell.text, (text) => subjects.has(text));
  const marked = (mark: RegExp): string[] =>
    entries.filter((entry) => mark.test(entry) && !subjects.has(entry));
  const [partners, sizes] = [marked(JOINED), marked(MODELS)];
  if (partners.length + sizes.length === 0) return subjects.find(cell.text, cell, "condition")?.selector;
  const selectorOf = (names: readonly string[], use: SubjectUse): Selector | undefined =>
    names.length > 0 ? subjects.find(namesText(names), cell, use)?.selector : {};
  const own = selectorOf(
    entries.filter((entry) => !partners.includes(entry) && !sizes.includes(entry)),
    "condition",
  );
  const joined = selectorOf(
    partners.map((entry) => entry.replace(JOINED, "")),
    "counted",
  );
  const models = sizes.reduce(
    (least, entry) => Math.min(least, Number.parseInt(entry, 10)),
    Number.POSITIVE_INFINITY,
  );
  return (
    joined && own && { ...own, ...(partners.length > 0 && { joined }), ...(sizes.length > 0 && { models }) }
  );
}
