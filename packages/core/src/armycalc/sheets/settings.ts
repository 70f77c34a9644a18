// The game's own details: a sheet of them, or rows above the header of a sheet of units.

import type { Findings } from "../../findings/findings.ts";
import { append } from "../../indexed.ts";
import { isLost } from "../../sheet/numbers.ts";
import type { Cell, Row } from "../../sheet/table.ts";
import { checkUnseen } from "../../sheet/unseen.ts";
import { nearest } from "../../text/nearest.ts";
import { whereIs } from "../../text/source.ts";
import type { Sheet } from "./book.ts";
import { finderOf, GAME_COLUMNS, gameColumn } from "./headings.ts";

export const SETTINGS = {
  name: "Name",
  id: "Id",
  revision: "Revision",
  author: "Author",
  description: "Description",
  armyName: "Army name",
  armySize: "Army size",
  statDefault: "Stat default",
  hiddenStat: "Hidden stat",
  validator: "Validator",
  defaultDisplay: "Default display",
  display: "Display",
} as const;

export type SettingName = keyof typeof SETTINGS;

export interface GameSetting {
  readonly value: Cell;
  readonly detail: Cell | undefined;
}

export type Settings = ReadonlyMap<SettingName, readonly GameSetting[]>;

const REPEATABLE: readonly SettingName[] = ["statDefault", "hiddenStat", "validator", "display"];
const settingNamed: (text: string) => SettingName | undefined = finderOf(SETTINGS);

function isAuto(cell: Cell | undefined): boolean {
  return cell?.text.toLowerCase() === "auto";
}

/** Whether the revision is left to a host. */
export function isAutoRevision(settings: Settings): boolean {
  return isAuto(settings.get("revision")?.[0]?.value);
}

export function readSettings(sheets: readonly Sheet[], findings: Findings): Settings {
  const settings = new Map<SettingName, GameSetting[]>();
  const take = (row: Row, columns: readonly (number | undefined)[], isTitle: boolean): void => {
    const [label, value, detail] = columns.map((column) => row.cells.get(column ?? -1));
    const name = label && settingNamed(label.text);
    if (name || !isTitle || row.struck) checkUnseen(row, (column) => columns.includes(column), findings);
    if (label && !name && !isTitle) {
      const known = Object.values(SETTINGS);
      const meant = nearest(label.text, known);
      findings.add("sheet.unknown-setting", { name: label.text, known, meant }, label);
    }
    if (!name || !value || isLost(value, findings) || (detail && isLost(detail, findings))) return;
    const first = settings.get(name)?.[0]?.value;
    if (!first || REPEATABLE.includes(name)) append(settings, name, { value, detail });
    else if (first.text !== value.text && !(name === "revision" && isAuto(first) && isAuto(value)))
      findings.add(
        "sheet.conflicting-setting",
        { name: SETTINGS[name], text: value.text, first: first.text, where: whereIs(first) },
        value,
      );
  };
  for (const { header, rows } of sheets.filter(({ kind }) => kind === "game")) {
    const columns = Object.keys(GAME_COLUMNS).map(
      (name) => [...header.cells].find(([, { text }]) => gameColumn(text) === name)?.[0],
    );
    for (const row of rows) take(row, columns, false);
  }
  for (const row of sheets.flatMap(({ kind, above }) => (kind === "units" ? above : []))) {
    const first = Math.min(...row.cells.keys(), ...(row.struck?.keys() ?? []));
    take(row, [first, first + 1, first + 2], true);
  }
  return settings;
}

export function isPointless(settings: Settings): boolean {
  return /^(none|0)$/i.test(settings.get("armySize")?.[0]?.value.text ?? "");
}
