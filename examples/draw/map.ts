import { SITES, type Site, TERRAIN } from "./geography.ts";
import { CENTRE, HEX_HEIGHT, HEX_OUTLINE, HEX_WIDTH } from "./hex.ts";
import { INK, PEAT, PHASE, REED, TIDE, WHITE } from "./palette.ts";
import { label, type Picture, type Point, place } from "./picture.ts";
import { titleBar } from "./title-bar.ts";
import { tokenFace } from "./token-sheet.ts";
import { city, rails, revenue, spokePath, town } from "./track.ts";

export const MAP_FILE = "Map.png";
export const MAP_GRID = { xStart: 50, xStep: 50, yStart: 110, yStep: 87 } as const;

const WIDTH = 1000;
const HEIGHT = 790;
const SEA = "#a5d0d8";
const SHALLOWS = "#c4e2e2";
const SAND = "#eedfae";
const OFF_BOARD = "#d9705a";

interface Ground {
  readonly colour: string;
  readonly marks: readonly string[];
}

interface Hex {
  readonly centre: Point;
  readonly terrain: string;
}

const TUFT = `<path d="M-10 0 H10 M0 0 V-12 M-4 0 L-8 -9 M4 0 L8 -9" fill="none" stroke="${REED}"
  stroke-width="1.6" stroke-linecap="round"/>`;
const HILLS = `<path d="M-26 4 L-8 -22 L3 -7 L11 -15 L26 4z" fill="${PEAT}" fill-opacity="0.8"/>`;
const RIPPLES = `<path d="M-18 -4 q4.5 -5 9 0 t9 0 t9 0 M-9 7 q4.5 -5 9 0 t9 0 t9 0" fill="none"
  stroke="${TIDE}" stroke-opacity="0.35" stroke-width="1.6" stroke-linecap="round"/>`;

const LAND: Readonly<Record<string, Ground>> = {
  ".": { colour: "#e6e8c3", marks: [] },
  m: {
    colour: "#b7d0a2",
    marks: [
      place({ x: 0, y: -16 }, [TUFT]),
      place({ x: -19, y: 3 }, [TUFT]),
      place({ x: 19, y: 3 }, [TUFT]),
      label("£40", { x: 0, y: 24 }, { size: 12, colour: REED }),
    ],
  },
  h: { colour: "#dfcba0", marks: [HILLS, label("£60", { x: 0, y: 24 }, { size: 12, colour: PEAT })] },
};

function hexCentre(column: number, row: number): Point {
  const { xStart, xStep, yStart, yStep } = MAP_GRID;
  return { x: xStart + column * xStep + HEX_WIDTH / 2, y: yStart + row * yStep + HEX_HEIGHT / 2 };
}

function listHexes(): Hex[] {
  return TERRAIN.flatMap((line, row) =>
    [...line].flatMap((terrain, column) =>
      terrain === " " ? [] : { centre: hexCentre(column, row), terrain },
    ),
  );
}

function face(colour: string): string {
  return `<path d="${HEX_OUTLINE}" fill="${colour}" stroke="#76805f" stroke-width="1.2"/>`;
}

/** A band around the land: the hexes drawn afterwards cover all of it but the outer edge. */
function shore(land: readonly Hex[], colour: string, width: number): string[] {
  const band = `<path d="${HEX_OUTLINE}" fill="none" stroke="${colour}" stroke-width="${2 * width}"
    stroke-linejoin="round"/>`;
  return land.map(({ centre }) => place(centre, [band]));
}

function drawLand({ centre, terrain }: Hex): string {
  const ground = LAND[terrain];
  if (ground === undefined) throw new Error(`The map has no terrain "${terrain}".`);
  return place(centre, [face(ground.colour), ...ground.marks]);
}

function spike(edge: number): string {
  return `<path d="M50 -6 L26 0 L50 6z" fill="${INK}" transform="rotate(${edge * 60})"/>`;
}

function phaseValue(value: number, x: number, colour: string): string {
  return `<rect x="${x - 11}" y="-9" width="22" height="18" fill="${colour}" stroke="${INK}"/>
    ${label(value, { x, y: 0 }, { size: 11, colour: INK })}`;
}

function drawSite(site: Site): string[] {
  const name = (y: number): string => label(site.name, { x: 0, y }, { size: 11, colour: INK, serif: true });
  switch (site.kind) {
    case "town":
      return [town(CENTRE), name(22)];
    case "city":
      return [city(1), site.home ? tokenFace(site.home) : "", name(26)];
    case "printed":
      return [
        face(PHASE.yellow),
        rails(site.edges.map(spokePath)),
        city(1),
        tokenFace(site.home),
        revenue(site.value),
        name(26),
      ];
    case "offBoard":
      return [
        face(OFF_BOARD),
        ...site.edges.map(spike),
        phaseValue(site.values[0], -11, PHASE.yellow),
        phaseValue(site.values[1], 11, PHASE.brown),
        // Keep clear of a spike on the south-east edge.
        name(site.edges.includes(1) ? -21 : 21),
      ];
  }
}

function compass(): string[] {
  const points = [0, 90, 180, 270].map(
    (angle) => `<g transform="rotate(${angle})">
      <path d="M0 -44 L9 -9 L0 0z" fill="${TIDE}"/><path d="M0 -44 L-9 -9 L0 0z" fill="${WHITE}"/></g>`,
  );
  return [
    `<circle r="29" fill="${SEA}" stroke="${TIDE}" stroke-width="1.5"/>`,
    ...points,
    label("N", { x: 0, y: -55 }, { size: 14, colour: TIDE, serif: true }),
  ];
}

function coordinates(): string[] {
  const lettering = { size: 11, colour: TIDE };
  const columns = Math.max(...TERRAIN.map((line) => line.length));
  return [
    ...TERRAIN.map((_, row) =>
      label(String.fromCharCode(65 + row), { x: 16, y: hexCentre(0, row).y }, lettering),
    ),
    ...Array.from({ length: columns }, (_, column) =>
      label(column + 1, { x: hexCentre(column, 0).x, y: 80 }, lettering),
    ),
  ];
}

export function drawMap(): Picture {
  const hexes = listHexes();
  const sea = hexes.filter(({ terrain }) => terrain === "~");
  const land = hexes.filter(({ terrain }) => terrain !== "~");
  return {
    file: MAP_FILE,
    width: WIDTH,
    height: HEIGHT,
    shapes: [
      `<rect width="${WIDTH}" height="${HEIGHT}" fill="${SEA}"/>`,
      ...shore(land, SHALLOWS, 22),
      ...shore(land, SAND, 9),
      ...sea.map(({ centre }) => place(centre, [RIPPLES])),
      ...land.map(drawLand),
      ...SITES.map((site) => place(hexCentre(site.column, site.row), drawSite(site))),
      place(hexCentre(16, 4), compass()),
      ...coordinates(),
      ...titleBar("18Marsh · Railways of the Salt Coast", WIDTH),
    ],
  };
}
