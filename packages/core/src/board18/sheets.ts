import pLimit from "p-limit";
import type { TreeFile } from "../archive/file-tree.ts";
import type { Findings } from "../findings/findings.ts";
import { type Darkroom, isLarge, type Negative } from "../media/darkroom.ts";
import type { Picture } from "../media/picture.ts";
import { type Pixels, within } from "../media/pixels.ts";
import type { LaidTray, TrayCell } from "./check-cells.ts";
import { checkRotations } from "./check-rotations.ts";
import { checkSurface } from "./check-surfaces.ts";
import { checkUndeclared } from "./check-undeclared.ts";
import { trayExaminer } from "./examine-trays.ts";
import { type Fingerprints, fingerprintsOf, sideFingerprintOf } from "./fingerprint.ts";
import type { Artwork, BoxThumbnail, PieceArt } from "./manifest.ts";
import {
  type Box,
  type CellGrid,
  type Grid,
  type Pictured,
  SURFACE_ROLES,
  type SurfaceRole,
  type Tray,
} from "./model.ts";

const SURFACE_SIDE: number = 640;
const PIECE_SIDE: number = 256;
const THUMBNAILS_AT_ONCE: number = 4;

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

  const mendedGrids: Partial<Record<SurfaceRole, Grid>> = {};
  const surfaces = SURFACE_ROLES.map(async (role): Promise<BoxThumbnail[]> => {
    const surface = box[role];
    const negative = negativeOf(surface);
    const picture = negative && (await darkroom.thumbnail(negative, SURFACE_SIDE));
    if (!surface || !negative || !picture) return [];
    mendedGrids[role] = await checkSurface(role, surface, negative, darkroom, findings);
    return [{ role, ...picture }];
  });

  const examine = trayExaminer(box, darkroom, findings);
  const cured = new Map<Tray, CellGrid>();
  const pieces = new Map<Tray, PieceArt[]>();
  const pieceThumbnails: BoxThumbnail[][] = [];
  const decoded = new Set<string>();
  for await (const [negative, sheet] of decodeInTurn(
    [...new Set(box.trays.flatMap((tray) => negativeOf(tray) ?? []))],
    darkroom,
  )) {
    decoded.add(negative.file.path);
    const examined = box.trays
      .filter((tray) => negativeOf(tray) === negative)
      .flatMap((tray) => examine(tray, negative.file.path, sheet) ?? []);
    const fronts = new Map<string, Promise<Front>>();
    for (const { declared: tray, cured: fitting, faults } of examined) {
      if (fitting) cured.set(fitting.tray, fitting.grid);
      if (!tray) continue;
      checkRotations(fitting ?? tray, findings);
      const shown = await pLimit(THUMBNAILS_AT_ONCE).map(tray.cells, ([cell]) =>
        frontOf(tray, cell, darkroom, fronts),
      );
      const { type, index } = tray.tray;
      const role = type === "tile" ? "tile" : "token";
      pieces.set(
        tray.tray,
        faults.map((own, piece) => ({
          faults: own,
          ...shown[piece]?.fingerprints,
          sideFingerprints: tray.cells[piece]
            ?.slice(1)
            .map(({ area }) => sideFingerprintOf(sheet, within(area, sheet))),
        })),
      );
      pieceThumbnails.push(
        shown.flatMap((front, piece) => (front ? [{ role, tray: index, piece, ...front.picture }] : [])),
      );
    }
    checkUndeclared(
      examined.flatMap((tray) => tray.cured ?? tray.declared ?? []),
      findings,
    );
  }

  const surfaceThumbnails = (await Promise.all(surfaces)).flat();
  for (const { source } of surfaceThumbnails) decoded.add(source);
  const inOrder = pieceThumbnails.flat().sort((a, b) => (a.tray ?? 0) - (b.tray ?? 0));
  const sheets = [...negatives].flatMap(([path, negative]) =>
    negative && decoded.has(path) ? [darkroom.keep(negative)] : [],
  );
  return {
    sheets,
    thumbnails: [...surfaceThumbnails, ...inOrder],
    pieces,
    cured,
    mendedBoard: mendedGrids.board,
  };
}

/** A small sheet is decoded ahead, while the one before is checked. */
async function* decodeInTurn(
  negatives: readonly Negative[],
  darkroom: Darkroom,
): AsyncGenerator<[Negative, Pixels]> {
  let ahead: Promise<Pixels | undefined> | undefined;
  for (const [index, negative] of negatives.entries()) {
    const sheet = await (ahead ?? darkroom.pixels(negative));
    const next = negatives[index + 1];
    ahead = next && !isLarge(next) ? darkroom.pixels(next) : undefined;
    if (sheet) yield [negative, sheet];
  }
}

/** What a piece's first cell shows. */
interface Front {
  readonly picture: Picture;
  readonly fingerprints: Fingerprints;
}

/** `known` holds the areas of this sheet that are done, since trays can share their cells. */
function frontOf(
  { sheet, sheetName }: LaidTray,
  cell: TrayCell | undefined,
  darkroom: Darkroom,
  known: Map<string, Promise<Front>>,
): Promise<Front> | undefined {
  const area = cell && within(cell.area, sheet);
  if (!area) return undefined;
  const key = JSON.stringify(area);
  const front =
    known.get(key) ??
    darkroom
      .thumbnailOfArea(sheetName, sheet, area, PIECE_SIDE)
      .then((picture) => ({ picture, fingerprints: fingerprintsOf(sheet, area) }));
  known.set(key, front);
  return front;
}
