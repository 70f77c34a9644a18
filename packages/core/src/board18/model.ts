import type { BoxManifest } from "../report/subject.ts";
import type { Spot } from "../text/source.ts";

export type TrayType = "tile" | "btok" | "mtok";

export const MEASURES = ["xStart", "xSize", "xStep", "yStart", "ySize", "yStep"] as const;
export type Measure = (typeof MEASURES)[number];

/** Measures in whole pixels, as BOARD18's client takes them. */
export type CellGrid = Readonly<Record<Measure, number>>;
export type Grid = Omit<CellGrid, "xSize" | "ySize">;

export const AXES = ["x", "y"] as const;
export type Axis = (typeof AXES)[number];

/** Something in the control file that names a picture. */
export interface Pictured {
  readonly imgLoc: string | undefined;
  /** Where a key's value stands, or the object itself if it lacks the key. */
  readonly at: (key: string) => Spot;
}

export interface Surface extends Pictured {
  /** Absent if a measure is absent or unusable. */
  readonly grid: Grid | undefined;
}

export interface Board extends Surface {
  /** As written. */
  readonly orientation: string | undefined;
}

/** How many distinct rotations a hex can have. */
export const HEX_ROTATIONS: readonly number[] = [1, 2, 3, 6];

export interface Piece {
  /** The supply, where 0 is unlimited. Market tokens have none. */
  readonly dups?: number;
  readonly rots?: number;
  readonly flip?: boolean;
  readonly at: Spot;
}

export interface Tray extends Pictured {
  /** Its position in the control file's list, from 0. */
  readonly index: number;
  readonly type: TrayType;
  readonly name: string;
  /** Absent if a measure is absent or unusable. */
  readonly grid: CellGrid | undefined;
  /** Each measure that is a number, usable or not. */
  readonly measures: Partial<CellGrid>;
  readonly pieces: readonly Piece[];
}

export type BoxLink = BoxManifest["links"][number];

export interface Box extends Pick<BoxManifest, "bname" | "version" | "author" | "links"> {
  readonly board: Board | undefined;
  readonly market: Surface | undefined;
  readonly trays: readonly Tray[];
  /** Whether a tray, or the list of them, could not be read. */
  readonly lacksTrays: boolean;
  readonly at: (key: string) => Spot;
}

export function isFlatTopped(orientation: string | undefined): boolean {
  return orientation === "F" || orientation === "f";
}

export function isComplete(measures: Partial<CellGrid>): measures is CellGrid {
  return MEASURES.every((key) => measures[key] !== undefined);
}

export function picturedParts({ board, market, trays }: Box): Pictured[] {
  return [board, market, ...trays].filter((part) => part !== undefined);
}
