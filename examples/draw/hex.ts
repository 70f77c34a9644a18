import type { Point } from "./picture.ts";

export const HEX_WIDTH = 100;
export const HEX_HEIGHT = 116;
export const CENTRE: Point = { x: 0, y: 0 };

/** BOARD18's pointed hex is a shade taller than a regular one, so that it tiles on whole pixels. */
export const HEX_OUTLINE = "M0 -58 L50 -29 V29 L0 58 L-50 29 V-29z";

/** The middle of an edge. Edges count clockwise from 0 in the east, and wrap after 5. */
export function edgePoint(edge: number): Point {
  const angle = (edge * Math.PI) / 3;
  return { x: 50 * Math.cos(angle), y: 43.5 * (Math.sin(angle) / Math.sin(Math.PI / 3)) };
}
