import { crc32 } from "node:zlib";
import type { TreeFile } from "../archive/file-tree.ts";
import type { Findings } from "../findings/findings.ts";
import type { Darkroom, Negative } from "../media/darkroom.ts";
import type { Picture } from "../media/picture.ts";
import { crop, type Pixels, within } from "../media/pixels.ts";
import { sidesOf } from "./cells.ts";
import { type Cell, checkCells, type LaidTray, layTray } from "./check-cells.ts";
import { checkTileArt } from "./check-tile-art.ts";
import { checkUndeclared } from "./check-undeclared.ts";
import type { BoxThumbnail, PieceArt } from "./manifest.ts";
import type { Box, Pictured, Tray } from "./model.ts";

const SURFACE_SIDE: number = 640;
const PIECE_SIDE: number = 256;
/** Sheets up to this size are decoded ahead, while the one before is checked. */
const SMALL_SHEET_PIXELS: number = 8_000_000;

/** What the pictures of a box show. */
export interface Artwork {
  /** Each picture that could be decoded, at full size. */
  readonly sheets: Picture[];
  readonly thumbnails: BoxThumbnail[];
  readonly pieces: Map<Tray, PieceArt[]>;
}

/** Decodes each picture once, runs the checks that need pixels, and makes the thumbnails. */
export async function examineSheets(
  box: Box,
  files: ReadonlyMap<Pictured, TreeFile>,
  darkroom: Darkroom,
  findings: Findings,
): Promise<Artwork> {
  const negatives = new Map<string, Negative | undefined>();
  for (const [part, file] of files) {
    if (!negatives.has(file.path)) negatives.set(file.path, await darkroom.inspect(file, part.at("imgLoc")));
  }
  const negativeOf = (part: Pictured | undefined): Negative | undefined =>
    negatives.get((part && files.get(part)?.path) ?? "");

  const surfaces = (["board", "market"] as const).map(async (role): Promise<BoxThumbnail[]> => {
    const negative = negativeOf(box[role]);
    const picture = negative && (await darkroom.thumbnail(negative, SURFACE_SIDE));
    return picture ? [{ role, ...picture }] : [];
  });

  const pieces = new Map<Tray, PieceArt[]>();
  const pieceThumbnails: Promise<BoxThumbnail>[] = [];
  const decoded = new Set<string>();
  for await (const [negative, sheet] of decodeInTurn(
    [...new Set(box.trays.flatMap((tray) => negativeOf(tray) ?? []))],
    darkroom,
  )) {
    decoded.add(negative.file.path);
    const laid = box.trays
      .filter((tray) => negativeOf(tray) === negative)
      .flatMap((tray) => lay(tray, negative.file.path, sheet, darkroom));
    for (const tray of laid) pieces.set(tray.tray, examineTray(tray, darkroom, pieceThumbnails, findings));
    checkUndeclared(laid, findings);
  }

  const surfaceThumbnails = (await Promise.all(surfaces)).flat();
  for (const { source } of surfaceThumbnails) decoded.add(source);
  const inOrder = (await Promise.all(pieceThumbnails)).sort((a, b) => (a.tray ?? 0) - (b.tray ?? 0));
  const sheets = [...negatives].flatMap(([path, negative]) =>
    negative && decoded.has(path) ? [darkroom.keep(negative)] : [],
  );
  return { sheets, thumbnails: [...surfaceThumbnails, ...inOrder], pieces };
}

async function* decodeInTurn(
  negatives: readonly Negative[],
  darkroom: Darkroom,
): AsyncGenerator<[Negative, Pixels]> {
  let ahead: Promise<Pixels | undefined> | undefined;
  for (const [index, negative] of negatives.entries()) {
    const sheet = await (ahead ?? darkroom.pixels(negative));
    const next = negatives[index + 1];
    ahead = next && next.width * next.height <= SMALL_SHEET_PIXELS ? darkroom.pixels(next) : undefined;
    if (sheet) yield [negative, sheet];
  }
}

function lay(tray: Tray, sheetName: string, sheet: Pixels, darkroom: Darkroom): LaidTray[] {
  const { grid } = tray;
  if (!grid) return [];
  const cells = tray.pieces.reduce((sum, piece) => sum + sidesOf(tray.type, piece).length, 0);
  const work = cells * Math.min(grid.xSize, sheet.width) * Math.min(grid.ySize, sheet.height);
  return darkroom.spend(work, tray.at("xSize")) ? [layTray(tray, grid, sheetName, sheet)] : [];
}

function examineTray(
  laid: LaidTray,
  darkroom: Darkroom,
  thumbnails: Promise<BoxThumbnail>[],
  findings: Findings,
): PieceArt[] {
  const { tray, sheet, sheetName } = laid;
  checkCells(laid, findings);
  const spilling = new Set<Cell>(tray.type === "tile" ? checkTileArt(laid, findings) : []);
  return laid.cells.map((cells, piece): PieceArt => {
    const faults = cells.flatMap((cell) => {
      const fault = cell.fault ?? (spilling.has(cell) ? ("spill" as const) : undefined);
      return fault ? [{ side: cell.side, fault }] : [];
    });
    const front = cells[0] && within(cells[0].area, sheet);
    if (!front) return { faults };
    const pixels = crop(sheet, front);
    const role = tray.type === "tile" ? "tile" : "token";
    thumbnails.push(
      darkroom
        .thumbnailOfPixels(sheetName, pixels, PIECE_SIDE)
        .then((picture) => ({ role, tray: tray.index, piece, ...picture })),
    );
    return { faults, fingerprint: crc32(pixels.data).toString(16) };
  });
}
