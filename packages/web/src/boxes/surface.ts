// The map or the market, with the grid that it is being given.

import { type Signal, signal } from "@preact/signals";
import {
  type BoxManifest,
  type CellGrid,
  cellOf,
  type Finding,
  GRID_KEYS,
  type Grid,
  gridOf,
  pieceLabel,
  type SurfaceRole,
  sideLabel,
  sidesOf,
} from "#core/browser.ts";
import { historyMemory } from "../memory.ts";

export interface LooseSide {
  readonly label: string;
  readonly area: ReturnType<typeof cellOf>;
}

/** A piece that can be tried on the surface. */
export interface LoosePiece {
  readonly label: string;
  /** The position of its picture among the manifest's. */
  readonly sheet: number;
  readonly sides: readonly LooseSide[];
}

export interface SurfaceDraft {
  readonly role: SurfaceRole;
  readonly isFlatTopped: boolean;
  readonly size: { readonly width: number; readonly height: number };
  /** The box's own grid, and that with what its findings suggest. */
  readonly given: Grid;
  readonly suggested: Grid;
  readonly grid: Signal<Grid>;
  readonly pieces: readonly LoosePiece[];
}

/** Safari refuses a page that writes to its history at every step of a drag. */
const KEEP_AFTER_MS: number = 300;

/** Nothing for one that lacks its picture or a measure. */
export function surfaceDraft(
  role: SurfaceRole,
  manifest: BoxManifest,
  findings: readonly Finding[],
): SurfaceDraft | undefined {
  const part = manifest[role];
  const [given, size] = [
    part && gridOf<Grid>(part),
    manifest.sheets.find(({ source }) => source === part?.sheet),
  ];
  if (!given || !size) return undefined;
  const suggested = { ...given };
  for (const { code, path, suggestion } of findings)
    for (const key of GRID_KEYS)
      if (code === "box.grid-askew" && path === `/${role}/${key}`) suggested[key] = Number(suggestion);

  const memory = historyMemory<Grid>(role);
  const grid = signal(memory.recall() ?? given);
  grid.subscribe(keeperOf(memory.keep));
  const isFlatTopped = manifest.board?.orientation === "F";
  return { role, isFlatTopped, size, given, suggested, grid, pieces: piecesFor(role, manifest) };
}

function keeperOf(keep: (grid: Grid) => void): (grid: Grid) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (grid) => {
    clearTimeout(timer);
    timer = setTimeout(keep, KEEP_AFTER_MS, grid);
  };
}

function piecesFor(role: SurfaceRole, { trays, sheets }: BoxManifest): LoosePiece[] {
  return trays.flatMap((tray) => {
    const { type } = tray;
    const [grid, sheet] = [gridOf<CellGrid>(tray), sheets.findIndex(({ source }) => source === tray.sheet)];
    if (!grid || sheet === -1 || type !== (role === "board" ? "tile" : "mtok")) return [];
    return tray.pieces.map((piece, position) => ({
      label: `${pieceLabel(type, piece, position)} of ${tray.tName || `tray ${tray.index}`}`,
      sheet,
      sides: sidesOf(type, piece).map((side) => ({
        label: sideLabel(type, side),
        area: cellOf(type, grid, position, side),
      })),
    }));
  });
}

/** The measures of `to` that are not those of `from`. */
export function changedMeasures(from: Grid, to: Grid): [key: keyof Grid, value: number][] {
  return GRID_KEYS.flatMap((key) => (from[key] === to[key] ? [] : [[key, to[key]]]));
}

/** Keeps each measure whole, and within what a sheet of sources can say. */
export function setMeasures({ grid }: SurfaceDraft, measures: Partial<Grid>): void {
  const next = { ...grid.peek() };
  for (const key of GRID_KEYS) {
    const [value, least, most] = key.endsWith("Step")
      ? [measures[key], 1, 9999]
      : [measures[key], -99_999, 99_999];
    if (value !== undefined) next[key] = Math.min(most, Math.max(least, Math.round(value)));
  }
  grid.value = next;
}
