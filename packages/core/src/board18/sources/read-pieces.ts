// The rows below the header, as trays of pieces.

import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { isLost } from "../../sheet/numbers.ts";
import { type Cell, columnName, type Row } from "../../sheet/table.ts";
import { checkUnseen } from "../../sheet/unseen.ts";
import { nameKey } from "../../text/names.ts";
import { type Spot, whereIs } from "../../text/source.ts";
import type { TrayType } from "../model.ts";
import type { PieceSheet } from "./find-sheet.ts";
import { keyAmong, PIECE_COLUMNS, PIECE_KINDS, type PieceColumn, UNLIMITED } from "./headings.ts";

export type PieceSize = readonly [width: number, height: number];

export interface PieceRow {
  readonly name: string | undefined;
  readonly picture: Cell;
  readonly flip: Cell | undefined;
  /** 0 is unlimited. */
  readonly supply: number | undefined;
  readonly rotations: number | undefined;
  /** Whether its picture holds all its rotations, one under another. */
  readonly isDrawn: boolean;
  readonly size: PieceSize | undefined;
  readonly at: (column: PieceColumn) => Spot;
}

export interface SourceTray {
  readonly name: Cell;
  readonly type: TrayType;
  readonly pieces: PieceRow[];
}

type Cells = Partial<Record<PieceColumn, Cell>>;

export const FORMS = {
  supply: new RegExp(`^(?:(\\d{1,6})|${UNLIMITED}|∞)$`, "i"),
  rotations: /^([1-9]|1[0-2])( drawn)?$/i,
  size: /^([1-9]\d{0,4})(?: ?[x×] ?([1-9]\d{0,4}))?$/i,
} as const;

const UNREAD: Readonly<Record<TrayType, readonly PieceColumn[]>> = {
  tile: ["flip"],
  btok: ["rotations"],
  mtok: ["rotations", "supply"],
};

function columnsOf({ header }: PieceSheet, findings: Findings): Map<PieceColumn, number> {
  const columns = new Map<PieceColumn, number>();
  for (const [index, cell] of header.cells) {
    const [column, name] = [keyAmong(PIECE_COLUMNS, cell.text), cell.text];
    const first = column && header.cells.get(columns.get(column) ?? -1);
    if (first) findings.add("sheet.repeated-column", { name, where: whereIs(first) }, cell);
    else if (column) columns.set(column, index);
    else if (!name.startsWith("#"))
      findings.add(
        "sheet.stray-cell",
        { cause: "column", name, sheet: "pieces", known: Object.values(PIECE_COLUMNS) },
        cell,
      );
  }
  return columns;
}

function pieceIn(cells: Cells, type: TrayType, at: PieceRow["at"], findings: Findings): PieceRow | undefined {
  const kind = PIECE_KINDS[type];
  for (const column of UNREAD[type])
    if (cells[column])
      findings.add(
        "sheet.stray-cell",
        { cause: "row", heading: PIECE_COLUMNS[column], isStat: false, kind },
        cells[column],
      );
  for (const column of type === "mtok" ? (["picture"] as const) : (["picture", "supply"] as const))
    if (!cells[column])
      findings.add(
        "sheet.bad-row",
        { cause: "incomplete", kind, heading: PIECE_COLUMNS[column] },
        at(column),
      );
  const [supply, rotations, size] = (["supply", "rotations", "size"] as const).map((column) => {
    const cell = UNREAD[type].includes(column) ? undefined : cells[column];
    const text = cell?.digits ?? cell?.text ?? "";
    return (
      cell && (FORMS[column].exec(text) ?? findings.refuse("box.bad-row", { cause: column, text }, cell))
    );
  });
  return (
    cells.picture && {
      name: cells.name?.text,
      picture: cells.picture,
      flip: type === "tile" ? undefined : cells.flip,
      supply: supply && Number(supply[1] ?? 0),
      rotations: rotations && Number(rotations[1]),
      isDrawn: rotations?.[2] !== undefined,
      size: size && [Number(size[1]), Number(size[2] ?? size[1])],
      at,
    }
  );
}

/** In the order of their first rows, but with the market's last, as BOARD18 needs. */
export function readPieces(sheet: PieceSheet, findings: Findings): SourceTray[] {
  const { table, header } = sheet;
  const columns = columnsOf(sheet, findings);
  const lacking = (["kind", "supply"] as const).filter((column) => !columns.has(column));
  for (const column of lacking)
    findings.add(
      "box.bad-row",
      { cause: "column", heading: PIECE_COLUMNS[column] },
      table.at(header.index, 0),
    );
  if (lacking.length > 0) return [];
  const cellsIn = (row: Row): Cells => {
    checkUnseen(row, (column) => [...columns.values()].includes(column), findings);
    for (const [column, cell] of row.cells)
      if (!header.cells.has(column))
        findings.add(
          "sheet.stray-cell",
          { cause: "headless", column: columnName(column), text: cell.text },
          cell,
        );
    const cells = [...columns].map(([column, index]) => [column, row.cells.get(index)] as const);
    return Object.fromEntries(cells.filter(([, cell]) => cell && !isLost(cell, findings)));
  };
  const trays: SourceTray[] = [];
  let tray: SourceTray | undefined;
  let pieces = 0;
  for (const row of table.rows.filter(({ index }) => index > header.index)) {
    const at = (column: PieceColumn): Spot =>
      table.at(row.index, columns.get(column) ?? columns.get("picture") ?? 0);
    const { tray: named, kind, ...cells } = cellsIn(row);
    const isPiece = Object.keys(cells).length > 0;
    if (!isPiece && !named) continue;
    if (++pieces > LIMITS.sourcePieces)
      return findings.refuse("box.bad-row", { cause: "many" }, at("picture")) ?? [];
    const name: Cell | undefined = named ?? tray?.name;
    const namesakes: SourceTray[] = trays.filter(
      (each) => nameKey(each.name.text) === nameKey(name?.text ?? ""),
    );
    const type: TrayType | undefined = kind
      ? keyAmong(PIECE_KINDS, kind.text)
      : (named ? namesakes.at(-1) : tray)?.type;
    if (!name || !type) {
      // The rows that follow a tray's first have the same fault.
      if (!name && pieces === 1)
        findings.add("sheet.bad-row", { cause: "incomplete", kind: "row", heading: "Tray" }, at("tray"));
      else if (named || kind)
        findings.add("box.bad-row", { cause: "kind", text: kind?.text }, kind ?? at("kind"));
      tray = undefined;
      continue;
    }
    tray = namesakes.find((each) => each.type === type) ?? { name, type, pieces: [] };
    if (!trays.includes(tray)) trays.push(tray);
    const piece = isPiece && pieceIn(cells, type, at, findings);
    if (piece) tray.pieces.push(piece);
  }
  return trays.sort((a, b) => Number(a.type === "mtok") - Number(b.type === "mtok"));
}
