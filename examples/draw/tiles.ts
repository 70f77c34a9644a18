import { PHASE } from "./palette.ts";
import type { Link } from "./track.ts";

export type Layout =
  | { readonly kind: "plain"; readonly links: readonly Link[] }
  | { readonly kind: "town"; readonly link: Link; readonly value: number }
  | {
      readonly kind: "city";
      readonly edges: readonly number[];
      readonly slots: number;
      readonly value: number;
    };

export interface Tile {
  /** The number that 18xx games customarily give this layout. */
  readonly number: number;
  /** The supply; 0 is unlimited. */
  readonly dups: number;
  readonly rots: number;
  readonly layout: Layout;
}

export interface TileTray {
  readonly name: string;
  readonly file: string;
  readonly colour: string;
  readonly tiles: readonly Tile[];
}

function plain(...links: Link[]): Layout {
  return { kind: "plain", links };
}

function town(link: Link): Layout {
  return { kind: "town", link, value: 10 };
}

function city(value: number, slots: number, edges: readonly number[]): Layout {
  return { kind: "city", edges, slots, value };
}

export const TILE_TRAYS: readonly TileTray[] = [
  {
    name: "Yellow Tiles",
    file: "Yellow.png",
    colour: PHASE.yellow,
    tiles: [
      { number: 3, dups: 2, rots: 6, layout: town([0, 1]) },
      { number: 4, dups: 3, rots: 3, layout: town([0, 3]) },
      { number: 5, dups: 2, rots: 6, layout: city(20, 1, [0, 1]) },
      { number: 6, dups: 3, rots: 6, layout: city(20, 1, [0, 2]) },
      { number: 7, dups: 4, rots: 6, layout: plain([0, 1]) },
      { number: 8, dups: 0, rots: 6, layout: plain([0, 2]) },
      { number: 9, dups: 0, rots: 3, layout: plain([0, 3]) },
      { number: 57, dups: 4, rots: 3, layout: city(20, 1, [0, 3]) },
      { number: 58, dups: 3, rots: 6, layout: town([0, 2]) },
    ],
  },
  {
    name: "Green Tiles",
    file: "Green.png",
    colour: PHASE.green,
    tiles: [
      { number: 14, dups: 3, rots: 3, layout: city(30, 2, [0, 1, 3, 4]) },
      { number: 15, dups: 3, rots: 6, layout: city(30, 2, [0, 1, 2, 3]) },
      { number: 16, dups: 1, rots: 6, layout: plain([0, 2], [1, 3]) },
      { number: 19, dups: 1, rots: 6, layout: plain([0, 3], [2, 4]) },
      { number: 20, dups: 1, rots: 3, layout: plain([0, 3], [1, 4]) },
      { number: 23, dups: 3, rots: 6, layout: plain([0, 3], [0, 4]) },
      { number: 24, dups: 3, rots: 6, layout: plain([0, 3], [0, 2]) },
      { number: 25, dups: 2, rots: 6, layout: plain([0, 2], [0, 4]) },
    ],
  },
  {
    name: "Brown Tiles",
    file: "Brown.png",
    colour: PHASE.brown,
    tiles: [
      { number: 39, dups: 1, rots: 6, layout: plain([0, 1], [1, 2], [0, 2]) },
      { number: 40, dups: 1, rots: 2, layout: plain([0, 2], [2, 4], [0, 4]) },
      { number: 41, dups: 2, rots: 6, layout: plain([0, 3], [0, 1], [1, 3]) },
      { number: 42, dups: 2, rots: 6, layout: plain([0, 3], [0, 5], [3, 5]) },
      { number: 63, dups: 2, rots: 1, layout: city(40, 2, [0, 1, 2, 3, 4, 5]) },
      { number: 611, dups: 2, rots: 6, layout: city(40, 2, [0, 1, 2, 3, 4]) },
    ],
  },
];
