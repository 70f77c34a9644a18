import { COMPANIES, type Company } from "./companies.ts";

/**
 * A character's index is its hex's BOARD18 column, which is why odd rows are indented.
 * `.` is open country, `m` marsh, `h` hills and `~` sea.
 */
export const TERRAIN: readonly string[] = [
  ". . h h . . . m ~",
  " . . h . m . m .",
  "h . . . . m . ~ ~",
  " . . . m m m ~ ~",
  ". . . . m . ~ ~ ~",
  " . h . . m . . ~",
  ". . . m . m ~ ~ ~",
];

export type Site = { readonly name: string; readonly column: number; readonly row: number } & (
  | { readonly kind: "town" }
  | { readonly kind: "city"; readonly home?: Company }
  | {
      readonly kind: "printed";
      readonly home: Company;
      readonly edges: readonly number[];
      readonly value: number;
    }
  | {
      readonly kind: "offBoard";
      readonly edges: readonly number[];
      readonly values: readonly [number, number];
    }
);

export const SITES: readonly Site[] = [
  { kind: "offBoard", name: "Northport", column: 0, row: 0, edges: [0, 1], values: [30, 50] },
  { kind: "offBoard", name: "Causeway", column: 0, row: 6, edges: [0, 5], values: [40, 70] },
  { kind: "offBoard", name: "Ferry", column: 13, row: 5, edges: [3], values: [20, 60] },
  { kind: "offBoard", name: "Gull Ness", column: 15, row: 1, edges: [3, 4], values: [20, 40] },
  {
    kind: "printed",
    name: "Eelminster",
    column: 8,
    row: 2,
    home: COMPANIES.greatFen,
    edges: [0, 3],
    value: 20,
  },
  { kind: "city", name: "Brinemouth", column: 10, row: 4, home: COMPANIES.saltCoast },
  { kind: "city", name: "Heronsby", column: 3, row: 1, home: COMPANIES.heronValley },
  { kind: "city", name: "Wader Cross", column: 4, row: 4, home: COMPANIES.wadersJunction },
  { kind: "city", name: "Turfham", column: 10, row: 0, home: COMPANIES.peatTramway },
  { kind: "city", name: "Cocklegate", column: 12, row: 2 },
  { kind: "city", name: "Sedgewold", column: 8, row: 6 },
  { kind: "town", name: "Withy End", column: 1, row: 3 },
  { kind: "town", name: "Osier", column: 7, row: 1 },
  { kind: "town", name: "Samphire", column: 11, row: 5 },
  { kind: "town", name: "Dry Ditch", column: 4, row: 6 },
  { kind: "town", name: "Teal Lode", column: 7, row: 5 },
];
