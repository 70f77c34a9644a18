// The rows above the header: what the box is called, its map and its market.

import type { Findings } from "../../findings/findings.ts";
import { isLost } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import { checkUnseen } from "../../sheet/unseen.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import { whereIs } from "../../text/source.ts";
import type { PieceSheet } from "./find-sheet.ts";
import { BOX_SETTINGS, LINK_SETTING } from "./headings.ts";

export interface BoxSettings {
  /** By their names as `BOX_SETTINGS` spells them. */
  readonly values: ReadonlyMap<string, Cell>;
  readonly links: readonly (readonly [name: Cell, url: Cell])[];
}

export function readBoxSettings({ table, header }: PieceSheet, findings: Findings): BoxSettings {
  const [values, links] = [new Map<string, Cell>(), [] as [Cell, Cell][]];
  for (const row of table.rows.filter(({ index }) => index < header.index)) {
    const [label, value, detail] = [...row.cells].sort(([a], [b]) => a - b).map(([, cell]) => cell);
    // A cell by itself is a title.
    if (!label || !value || label.text.startsWith("#")) continue;
    checkUnseen(row, () => true, findings);
    const name = BOX_SETTINGS.find((known) => nameKey(known) === nameKey(label.text.replace(/:$/, "")));
    const first = values.get(name ?? "");
    if (!name) {
      const meant = nearest(label.text, BOX_SETTINGS);
      findings.add("sheet.unknown-setting", { name: label.text, known: BOX_SETTINGS, meant }, label);
    } else if (name === LINK_SETTING) links.push([value, detail ?? value]);
    else if (first && first.text !== value.text)
      findings.add(
        "sheet.conflicting-setting",
        { name, text: value.text, first: first.text, where: whereIs(first) },
        value,
      );
    else if (!isLost(value, findings)) values.set(name, value);
  }
  return { values, links };
}
