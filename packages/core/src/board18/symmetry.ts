// How many rotations of a tile differ in their track. Only the places where track and cities can lie are looked at, so
// that numbers, labels and revenues do not count.

import type { Pixels, Rectangle } from "../media/pixels.ts";

/** In a hex whose sides are 1 from its middle, and whose side 0 lies to the right. */
type Point = readonly [x: number, y: number];

/** How surely something lies in a place, from 0 for not at all. */
const SEEN = { absent: 0, unlikely: 1, unsure: 2, there: 3 } as const;

export interface Symmetry {
  /** So many rotations surely differ. */
  readonly least: number;
  /** So many are surely enough. */
  readonly enough: number;
}

const MIDDLE: Point = [0, 0];
const SIDES: readonly number[] = [0, 1, 2, 3, 4, 5];
const STEPS: number = 12;

function towards(side: number, distance: number, [x, y]: Point = MIDDLE): Point {
  return [x + distance * Math.cos((side * Math.PI) / 3), y + distance * Math.sin((side * Math.PI) / 3)];
}

function around(point: Point, distance: number): Point[] {
  return [point, ...SIDES.map((side) => towards(side, distance, point))];
}

/** Each course that track can take from a side, as a point for a share of its way. Ends that courses share are left out. */
const COURSES: readonly ((side: number, share: number) => Point)[] = [
  // The stub by which any track leaves.
  (side, share) => towards(side, 0.92 - 0.1 * share),
  (side, share) => towards(side, 0.6 - 1.2 * share),
  // A sharp curve turns about a corner, and a gentle one about the middle of the next hex.
  (side, share) => towards(side - 2.1 - 0.8 * share, 1 / Math.sqrt(3), towards(side + 0.5, 2 / Math.sqrt(3))),
  (side, share) => towards(side - 1.8 - 0.4 * share, Math.sqrt(3), towards(side + 1, 2)),
];

/** For each course and side, the places along it, each with the points close around it and those further out. */
const PLACES: readonly { readonly close: Point[]; readonly wide: Point[] }[][][] = COURSES.map((course) =>
  SIDES.map((side) =>
    Array.from({ length: STEPS }, (_, step) => {
      const point = course(side, step / (STEPS - 1));
      return { close: around(point, 0.055), wide: around(point, 0.09) };
    }),
  ),
);

export function symmetryOf({ data, width }: Pixels, area: Rectangle): Symmetry {
  const [radius, isFlat] = [Math.min(area.width, area.height) / 2, area.width > area.height];
  /** The most, or the least, of a point's red, green and blue. What is transparent is neither dark nor white. */
  const levelAt = (point: Point, pick: typeof Math.max): number => {
    const column = Math.floor(area.x + area.width / 2 + point[isFlat ? 1 : 0] * radius);
    const at = (Math.floor(area.y + area.height / 2 + point[isFlat ? 0 : 1] * radius) * width + column) * 4;
    return (data[at + 3] ?? 0) < 128
      ? pick(0, 255)
      : pick(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0);
  };
  // No track runs into a corner, so those show the tile's own colour.
  const corners = SIDES.map((side) => levelAt(towards(side + 0.5, 0.95), Math.max));
  const ground = corners.sort((a, b) => a - b)[3] ?? 0;
  const isDark = (point: Point): boolean => levelAt(point, Math.max) < 0.45 * ground;
  const isWhite = (point: Point): boolean => levelAt(point, Math.min) > 235;
  const seen = PLACES.map((bySide) =>
    bySide.map((places): number => {
      // An outline is too thin for the first, and track that is thin or a little askew passes the second.
      const thick = places.filter(({ close }) => close.filter(isDark).length >= 4).length / STEPS;
      if (thick > 0.9) return SEEN.there;
      const any = places.filter(({ wide }) => wide.some(isDark)).length / STEPS;
      return any < 0.65 ? SEEN.absent : thick < 0.4 ? SEEN.unlikely : SEEN.unsure;
    }),
  );
  if (!seen[0]?.includes(SEEN.there)) return { least: 1, enough: 6 };
  // A town widens a straight, anywhere along it. A label might too, so that is no proof.
  const hasTown = (side: number): boolean =>
    [0.35, 0.42, 0.5, 0.58, 0.65].some((far) =>
      [-1.5, 1.5].every((turn) => isDark(towards(side + turn, 0.14, towards(side, far)))),
    );
  seen.push(
    SIDES.map((side) =>
      seen[1]?.[side] === SEEN.there && (hasTown(side) || hasTown(side + 3)) ? SEEN.there : SEEN.unlikely,
    ),
  );
  const whites = (point: Point, reach: number): number => around(point, reach).filter(isWhite).length;
  // Separate cities hide their track, and so stand for it. A revenue has a figure in its white.
  if (whites(MIDDLE, 0.15) < 3)
    for (const turn of [0, 0.5])
      seen.push(
        SIDES.map((side) => whites(towards(side + turn, 0.52), 0.2)).map((count) =>
          count === 7 ? SEEN.there : count < 3 ? SEEN.absent : SEEN.unsure,
        ),
      );
  // Turning must bring what is there to places that are more than `lacking`.
  const rotations = (lacking: number): number =>
    [1, 2, 3].find((turn) =>
      seen.every((bySide) =>
        SIDES.every(
          (side) =>
            bySide[side] !== SEEN.there ||
            SIDES.every((times) => (bySide[(side + times * turn) % 6] ?? 0) > lacking),
        ),
      ),
    ) ?? 6;
  return { least: rotations(SEEN.absent), enough: rotations(SEEN.unlikely) };
}
