import { CENTRE, edgePoint } from "./hex.ts";
import { INK, WHITE } from "./palette.ts";
import { label, type Point } from "./picture.ts";

/** Track from one edge to another. */
export type Link = readonly [from: number, to: number];

const SLOT_RADIUS = 16;

/** Radii by the number of edges turned through; each arc meets both its edges square on. */
const CURVE_RADIUS: Readonly<Record<number, number>> = { 1: 29, 2: 87, 4: 87, 5: 29 };

function edgesTurned([from, to]: Link): number {
  return (to - from + 6) % 6;
}

export function linkPath(link: Link): string {
  const start = edgePoint(link[0]);
  const end = edgePoint(link[1]);
  const turn = edgesTurned(link);
  const radius = CURVE_RADIUS[turn];
  const course = radius === undefined ? "L" : `A${radius} ${radius} 0 0 ${turn < 3 ? 0 : 1} `;
  return `M${start.x} ${start.y} ${course}${end.x} ${end.y}`;
}

export function spokePath(edge: number): string {
  const { x, y } = edgePoint(edge);
  return `M${x} ${y} L0 0`;
}

/** All casings go under all rails, so that junctions merge. */
export function rails(paths: readonly string[]): string {
  const path = paths.join(" ");
  return `<path d="${path}" fill="none" stroke="${WHITE}" stroke-width="11"/>
    <path d="${path}" fill="none" stroke="${INK}" stroke-width="8"/>`;
}

/** The point halfway along a link. */
export function linkMiddle(link: Link): Point {
  const radius = CURVE_RADIUS[edgesTurned(link)];
  if (radius === undefined) return CENTRE;
  const start = edgePoint(link[0]);
  const end = edgePoint(link[1]);
  const chord = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  const halfChord = Math.hypot(end.x - start.x, end.y - start.y) / 2;
  const bulge = radius - Math.sqrt(radius ** 2 - halfChord ** 2);
  const scale = 1 - bulge / Math.hypot(chord.x, chord.y);
  return { x: chord.x * scale, y: chord.y * scale };
}

export function town({ x, y }: Point): string {
  return `<circle cx="${x}" cy="${y}" r="9" fill="${INK}" stroke="${WHITE}" stroke-width="2"/>`;
}

/** A row of slots, each wide enough for a token. */
export function city(slots: number): string {
  const half = slots * SLOT_RADIUS;
  const paint = `fill="${WHITE}" stroke="${INK}" stroke-width="2"`;
  const circles = Array.from(
    { length: slots },
    (_, slot) => `<circle cx="${(2 * slot + 1) * SLOT_RADIUS - half}" r="${SLOT_RADIUS}" ${paint}/>`,
  );
  return `<rect x="${-half}" y="${-SLOT_RADIUS}" width="${2 * half}" height="${2 * SLOT_RADIUS}"
    rx="${SLOT_RADIUS}" ${paint}/>${circles.join("")}`;
}

/** Sits in the top corner unless told otherwise, since track runs between edges. */
export function revenue(value: number, at: Point = { x: 0, y: -42 }): string {
  return `<circle cx="${at.x}" cy="${at.y}" r="10.5" fill="${WHITE}" stroke="${INK}"/>
    ${label(value, at, { size: 11, colour: INK })}`;
}
