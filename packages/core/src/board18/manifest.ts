import type { TreeFile } from "../archive/file-tree.ts";
import type { Picture } from "../media/picture.ts";
import type { BoxManifest } from "../report/subject.ts";
import type { CellGrid, Tray } from "./model.ts";
import { type Box, type Grid, isFlatTopped, type Pictured, type TrayType } from "./model.ts";

export type BoxThumbnail = BoxManifest["thumbnails"][number];
export type SurfaceManifest = NonNullable<BoxManifest["board"]>;
export type TrayManifest = BoxManifest["trays"][number];
export type PieceManifest = TrayManifest["pieces"][number];
export type PieceArt = Pick<
  PieceManifest,
  "faults" | "fingerprint" | "visibleFingerprint" | "sideFingerprints"
>;

/** What the pictures of a box show. */
export interface Artwork {
  /** Each picture that could be decoded, at full size. */
  readonly sheets: Picture[];
  readonly thumbnails: BoxThumbnail[];
  readonly pieces: Map<Tray, PieceArt[]>;
  /** The grids that were found to fit better than the declared ones. */
  readonly cured: Map<Tray, CellGrid>;
  readonly mendedBoard: Grid | undefined;
}

/** `moved` gives a path as the packed box has it. */
export function boxManifest(
  id: string,
  box: Box,
  files: ReadonlyMap<Pictured, TreeFile>,
  artwork: Artwork,
  moved: (path: string) => string,
): BoxManifest {
  const { bname, version, author, board, market, links } = box;
  const pictured = (part: Pictured): Pick<SurfaceManifest, "imgLoc" | "sheet"> => {
    const file = files.get(part);
    const sheet = file && moved(file.path);
    return { imgLoc: sheet ? `images/${sheet}` : part.imgLoc, sheet };
  };
  const trays = box.trays.map(
    (tray): TrayManifest => ({
      index: tray.index,
      type: tray.type,
      tName: tray.name,
      ...pictured(tray),
      ...tray.grid,
      pieces: tray.pieces.map(({ name, dups, rots, flip }, piece) => ({
        name,
        dups,
        rots,
        flip,
        faults: [],
        ...artwork.pieces.get(tray)?.[piece],
      })),
    }),
  );
  const piecesOf = (type: TrayType): PieceManifest[] =>
    trays.flatMap((tray) => (tray.type === type ? tray.pieces : []));
  const supplyOf = (type: TrayType): number => piecesOf(type).reduce((sum, { dups = 0 }) => sum + dups, 0);
  return {
    id,
    bname,
    version,
    author,
    board: board && {
      ...pictured(board),
      orientation: isFlatTopped(board.orientation) ? "F" : "P",
      ...board.grid,
    },
    market: market && { ...pictured(market), ...market.grid },
    trays,
    links,
    counts: {
      tileKinds: piecesOf("tile").length,
      tiles: supplyOf("tile"),
      boardTokenKinds: piecesOf("btok").length,
      boardTokens: supplyOf("btok"),
      marketTokens: piecesOf("mtok").length,
    },
    sheets: artwork.sheets.map((picture) => ({ ...picture, source: moved(picture.source) })),
    thumbnails: artwork.thumbnails.map((picture) => ({ ...picture, source: moved(picture.source) })),
  };
}
