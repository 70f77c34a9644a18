// A box as its sources. Assembling those gives the same pixels in each cell, in the same order.

import { stringify } from "csv-stringify/sync";
import type { TreeFile } from "../../archive/file-tree.ts";
import { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { Darkroom, openWithSharp } from "../../media/darkroom.ts";
import { blankPixels, copyPixels, type Pixels, type Rectangle } from "../../media/pixels.ts";
import { pictureFormat } from "../../media/sniff.ts";
import { nameKey } from "../../text/names.ts";
import { cellOf, sidesOf } from "../cells.ts";
import type { BoxContents } from "../check.ts";
import { hexSize } from "../check-geometry.ts";
import type { TrayManifest } from "../manifest.ts";
import { type CellGrid, type Grid, gridOf, SURFACE_ROLES } from "../model.ts";
import { BOX_PICTURES } from "../pictures.ts";
import { tokenSize } from "./draw-pieces.ts";
import {
  GRID_KEYS,
  LINK_SETTING,
  NAME_SETTINGS,
  PIECE_COLUMNS,
  PIECE_KINDS,
  REVISES_SETTING,
  SURFACE_SETTINGS,
  UNLIMITED,
} from "./headings.ts";
import type { PieceSize } from "./read-pieces.ts";

export const PIECES_FILE: string = "box.csv";

type Values = (string | number | undefined)[];

/** A spreadsheet would run the first kind, and make a number or a date of the second. */
function asText(text: string): string {
  return /^\s*[=+\-@]|^0\d|^\d+[-/.e]\d/i.test(text) ? `="${text.replaceAll('"', "”")}"` : text;
}

function fileNameOf(text: string): string {
  return text
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 40);
}

/** The areas one under another. What lies off the sheet, or on a sheet that the box lacks, is clear. */
async function strip(
  sheet: Pixels | undefined,
  areas: readonly Rectangle[],
  { xSize, ySize }: CellGrid,
): Promise<Uint8Array> {
  const pixels = blankPixels(xSize, ySize * areas.length);
  if (sheet) for (const [at, area] of areas.entries()) copyPixels(sheet, area, pixels, 0, at * ySize);
  return (await openWithSharp(pixels)).png().toBuffer();
}

async function trayRows(
  tray: TrayManifest,
  sheet: Pixels | undefined,
  grid: CellGrid,
  usual: PieceSize,
  files: Map<string, Uint8Array>,
): Promise<Values[]> {
  const { index, type, tName, pieces } = tray;
  const size = `${grid.xSize}x${grid.ySize}`;
  const rows: Values[] = [];
  for (const [at, piece] of pieces.entries()) {
    const stem = `${fileNameOf(`${index} ${tName}`)}/${fileNameOf(`${String(at).padStart(2, "0")} ${piece.name ?? ""}`)}`;
    const areas = sidesOf(type, piece).map((side) => cellOf(type, grid, at, side));
    const parts = type === "tile" ? [areas] : areas.map((area) => [area]);
    const paths = parts.map((_, side) => `${stem}${side > 0 ? "-flipped" : ""}.png`);
    for (const [side, path] of paths.entries()) files.set(path, await strip(sheet, parts[side] ?? [], grid));
    const supply = piece.dups === 0 ? UNLIMITED : piece.dups;
    const rotations = type === "tile" ? `${areas.length} drawn` : undefined;
    rows.push([
      piece.name,
      paths[0],
      supply,
      paths[1],
      rotations,
      size === usual.join("x") ? undefined : size,
    ]);
  }
  return rows;
}

/** The files by their paths; nothing if a fault of the box leaves a grid unknown, or its cells are past the limits. */
export async function unpackBox({
  manifest,
  files: packed,
}: BoxContents): Promise<Map<string, Uint8Array> | undefined> {
  const { id, trays, links } = manifest;
  const given = new Map(packed.map(([path, bytes]) => [path.slice(`board18-${id}/`.length), bytes]));
  const fileAt = (path = ""): TreeFile => ({ path, bytes: given.get(path) ?? new Uint8Array() });
  const pictures = new Set([manifest.board, manifest.market, ...trays].map((part) => part?.sheet));
  const files = new Map([...given].filter(([path]) => path !== `${id}.json` && !pictures.has(path)));
  const rows: Values[] = Object.entries(NAME_SETTINGS).map(([key, setting]) => [
    setting,
    manifest[key as keyof typeof NAME_SETTINGS],
  ]);
  rows.push([REVISES_SETTING, manifest.version]);
  for (const { link_name, link_url } of links) rows.push([LINK_SETTING, link_name, link_url]);
  for (const role of SURFACE_ROLES) {
    const [setting, grid, { bytes }] = [
      SURFACE_SETTINGS[role],
      gridOf<Grid>(manifest[role] ?? {}),
      fileAt(manifest[role]?.sheet),
    ];
    if (!grid) return undefined;
    const name = `${setting}.${pictureFormat(bytes) ?? "png"}`;
    if (bytes.length > 0) files.set(name, bytes);
    // Saved games count hexes from the start, so it is kept and not found afresh.
    rows.push([setting, name], ...GRID_KEYS.map((key) => [`${setting} ${key}`, grid[key]]));
  }
  rows.push([], Object.values(PIECE_COLUMNS));

  const hex = hexSize(manifest.board as Grid);
  const darkroom = new Darkroom(new Findings(), BOX_PICTURES);
  const names = new Set<string>();
  for (const tray of trays) {
    const [grid, at] = [gridOf<CellGrid>(tray), { file: tray.sheet ?? "" }];
    const cells = tray.pieces.map(
      (piece) => sidesOf(tray.type, piece).length * (grid ? grid.xSize * grid.ySize : 0),
    );
    if (!grid || cells.some((pixels) => pixels > LIMITS.picturePixels || !darkroom.spend(pixels, at)))
      return undefined;
    const negative = await darkroom.inspect(fileAt(tray.sheet), at);
    const usual = tray.type === "tile" ? hex : tokenSize(hex);
    const own = await trayRows(tray, negative && (await darkroom.pixels(negative)), grid, usual, files);
    // Rows of one name and kind are one tray.
    let name = tray.tName.trim() || `Tray ${tray.index}`;
    while (names.has(`${tray.type} ${nameKey(name)}`)) name += ` ${tray.index}`;
    names.add(`${tray.type} ${nameKey(name)}`);
    for (const values of own.length > 0 ? own : [[]]) rows.push([name, PIECE_KINDS[tray.type], ...values]);
  }
  const columns = Object.keys(PIECE_COLUMNS).length;
  const padded = rows.map((values) => Array.from({ length: columns }, (_, at) => values[at]));
  return files.set(
    PIECES_FILE,
    Buffer.from(stringify(padded, { bom: true, quoted_match: /[;\t]/, cast: { string: asText } })),
  );
}
