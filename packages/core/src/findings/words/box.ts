import { LIMITS } from "../../limits.ts";
import { grouped, listed, plural, quote } from "../../text/wording.ts";
import {
  damagedPicture,
  didYouMean,
  inSheets,
  LEFT_OUT,
  unreadPicture,
  type Voice,
  type Wordings,
  type Words,
} from "./phrases.ts";
import { PROJECT_FAULTS } from "./project.ts";

/** Trays, pieces and rotations count from 0, as BOARD18 and its saved games count them. */
export interface NamedTray {
  readonly index: number;
  readonly name: string;
}

/** An object of the control file. */
export type BoxPart =
  | { readonly kind: "control file" | "board" | "market" }
  | { readonly kind: "link"; readonly index: number }
  | ({ readonly kind: "tray" } & NamedTray)
  | { readonly kind: "tile" | "token"; readonly index: number; readonly tray: NamedTray };

/** One of its keys, with the value as it is written. */
export interface BoxField {
  readonly part: BoxPart;
  readonly key: string;
  readonly written: string | undefined;
}

const WANTED = {
  text: "text in quotes",
  name: "text that is not empty",
  list: "a list in [ ]",
  number: "a number",
  positive: "a number, 1 or more",
  count: "a whole number, 0 or more",
  orientation: '"F" or "P"',
} as const;
export type BoxValue = keyof typeof WANTED;

const EFFECTS = {
  "no-area": () => "its cells have no area",
  "off-sheet": (cells: number) => `${plural(cells, "cell is", "cells are")} off the sheet`,
  overlap: () => "its cells overlap",
  pitch: () => "its tiles are not the size of the board's hexes",
  askew: (cells: number) => `artwork is cut off in ${plural(cells, "cell")}`,
  clipped: (cells: number) => `${plural(cells, "cell is", "cells are")} partly off the sheet`,
  blank: (cells: number) => `${plural(cells, "cell is", "cells are")} blank`,
} as const;

/** What a wrong measure does to a tray, and to how many of its cells. */
export interface Effect {
  readonly effect: keyof typeof EFFECTS;
  readonly cells?: number;
}

const REMEDIES = {
  measure: "Check the tray's picture, starts, steps and sizes first: its grid may miss the artwork.",
  end: "Draw it, or end the list before it: nothing after it is drawn either.",
  draw: "Draw it. Keep its entry: without it, every later piece would get the artwork of the one before.",
  flip: 'Set "flip": false, or draw the flipped side.',
  front: "Draw the front.",
  rotations: "Draw the rotations that the sheet lacks.",
} as const;

/** Or else the rotations that a tile has on its sheet, and those that it declares. */
export type Remedy = keyof typeof REMEDIES | { readonly drawn: number; readonly rots: number | undefined };

/** Of a picture, a tile or a grid's steps. */
type Size = readonly [width: number, height: number];

type FaultyCells = {
  readonly part: BoxPart;
  readonly sides: readonly number[];
  readonly sheet: string;
  readonly sheetSize: Size;
  readonly x: number;
  readonly y: number;
};

type TileFit = {
  readonly tray: NamedTray;
  readonly tile: Size;
  readonly steps: Size;
  readonly hex: Size;
};

export function trayText({ index, name }: NamedTray): string {
  return name ? `${quote(name)} (tray ${index})` : `tray ${index}`;
}

/** At the start of a sentence. */
export function boxPartText(part: BoxPart): string {
  if (part.kind === "tile" || part.kind === "token")
    return `${part.kind === "tile" ? "Tile" : "Token"} ${part.index} of ${trayText(part.tray)}`;
  if (part.kind === "tray") return part.name ? `The tray ${trayText(part)}` : `Tray ${part.index}`;
  return part.kind === "link" ? `Link ${part.index}` : `The ${part.kind}`;
}

const size = (of: Size): string => of.join("×");
const shape = (isFlat: boolean): string => (isFlat ? "flat-topped" : "pointed");
const which = ({ part, key, written }: BoxField, complaint: string): string =>
  `${boxPartText(part)} has "${key}": ${written}, which ${complaint}.`;
const onSheet = (a: FaultyCells): string => `${quote(a.sheet)}, which is ${size(a.sheetSize)}`;

function missing({ part, key, found }: { part: BoxPart; key: string; found?: string }): Words {
  const lack = `${boxPartText(part)} has no "${key}"`;
  if (found === undefined) return [`${lack}.`, `Add "${key}".`];
  const why = found.toLowerCase() === key.toLowerCase() ? ": BOARD18 minds letter case" : "";
  return [`${lack}, only ${quote(found)}.`, `Rename ${quote(found)} to "${key}"${why}.`];
}

function measure(a: {
  tray: NamedTray;
  key: string;
  value: number;
  sheet: string;
  effects: readonly Effect[];
  corrections: readonly { key: string; value: number; measured?: number }[];
  hasMore: boolean;
}): Words {
  const effects = listed(a.effects, ({ effect, cells = 0 }) => EFFECTS[effect](cells));
  const fits = listed(
    a.corrections,
    ({ key, value, measured = value }) =>
      `"${key}": ${value}${measured === value ? "" : ` (it measures ${measured})`}`,
  );
  return [
    `The tray ${trayText(a.tray)} has "${a.key}": ${a.value}, which does not fit ${quote(a.sheet)}: ${effects}.`,
    `The sheet fits ${fits}.${a.hasMore ? " The tray's other findings are those that remain after that." : ""}`,
  ];
}

function cellsText({ part, sides }: FaultyCells): string {
  const named =
    part.kind === "tile"
      ? `${sides.length === 1 ? "rotation" : "rotations"} ${listed(sides)}`
      : listed(sides, (side) => (side === 0 ? "the front" : "the flipped side"));
  return `${boxPartText(part)}: ${named} ${sides.length === 1 ? "is" : "are"}`;
}

function remedyText(remedy: Remedy): string {
  if (typeof remedy === "string") return REMEDIES[remedy];
  return `The sheet has ${plural(remedy.drawn, "rotation")} of this tile, not ${remedy.rots}. Set "rots": ${remedy.drawn}, or draw the rest.`;
}

function tileFit({ tray, tile, hex }: TileFit, rest: string): Words {
  return [
    `The tiles of ${trayText(tray)} are ${size(tile)}, ${rest}.`,
    `If the board's grid misses the map's hexes, correct its steps. If not, draw the tiles at ${size(hex)} and give the tray the new sheet's measures.`,
  ];
}

export const BOX_WORDS = {
  "box.control-too-large": (a: { bytes: number }) =>
    `The control file has ${grouped(a.bytes)} bytes; BOARD18's limit is ${grouped(LIMITS.controlFileBytes)}.`,
  "box.missing-field": { missing },
  "box.missing-label": { missing },
  "box.bad-value": {
    measure,
    object: (a: { part: BoxPart; written: string }) =>
      `${boxPartText(a.part)} is ${a.written}, but must be an object in { }.`,
    value: (a: BoxField & { wanted: BoxValue }) => [
      which(a, `must be ${WANTED[a.wanted]}`),
      `Make it ${WANTED[a.wanted]}.`,
    ],
    zero: (a: BoxField) => [
      which(a, "must be the number 0 to mean an unlimited supply"),
      "Write 0 without quotes.",
    ],
    size: (a: { tray: NamedTray; key: string; value: number }) => [
      `The tray ${trayText(a.tray)} has "${a.key}": ${a.value}, which must be ${WANTED.positive}.`,
      `Make it the ${a.key === "xSize" ? "width" : "height"} of one piece on the sheet.`,
    ],
  },
  "box.name-too-long": (a: BoxField & { length: number }) =>
    which(a, `has ${a.length} characters; the limit is ${LIMITS.boxNameLength}`),
  "box.unsafe-text": {
    apostrophe: (a: BoxField) => which(a, "holds an apostrophe, on which BOARD18's loader crashes"),
    bracket: (a: BoxField) => which(a, "holds < or >, which BOARD18 does not escape"),
    quote: (a: BoxField) => [
      which(a, "holds a quote that BOARD18 does not escape"),
      "Write ' as %27 and \" as %22.",
    ],
  },
  "box.awkward-name": {
    number: (a: BoxField & { read: string }) => [
      which(a, `is a number, and is read as ${a.read}`),
      `Write "${a.written}".`,
    ],
    character: (a: BoxField & { character: string }) => which(a, `holds ${JSON.stringify(a.character)}`),
  },
  "box.link-not-http": { missing, value: (a: BoxField) => which(a, "is not an http or https address") },
  "box.flip": {
    missing,
    value: (a: BoxField) => which(a, "is not true or false, so the token can be flipped"),
  },
  "box.unusual-rots": (a: BoxField) => which(a, "no hex has; it should be 1, 2, 3 or 6"),
  "box.fraction": (a: BoxField & { whole: number }) => which(a, `BOARD18 takes as ${a.whole}`),
  "box.quoted-number": (a: BoxField & { number: number }) => [
    which(a, "is a number in quotes"),
    `Write ${a.number}.`,
  ],
  "box.unknown-tray-type": (a: BoxField & { meant?: string }) => [
    which(a, "is not a type of tray"),
    didYouMean(a.meant),
  ],
  "box.unknown-key": (a: { part: BoxPart; key: string; meant?: string }) => [
    `${boxPartText(a.part)} has the key ${quote(a.key)}, which BOARD18 does not use.`,
    didYouMean(a.meant),
  ],
  "box.missing-tray": {
    market: () => 'The box has no "mtok" tray of market tokens.',
    map: () => 'The box has no "tile" or "btok" tray for the map.',
  },
  "box.tray-order": (a: { tray: NamedTray; lost: NamedTray }) =>
    `The mtok tray ${trayText(a.tray)} stands before ${trayText(a.lost)}, which BOARD18 will lose.`,
  "box.empty-tray": (a: { part: BoxPart }) => `${boxPartText(a.part)} is empty.`,
  "box.picture-missing": (a: { path: string; unused: readonly string[]; meant?: string }, voice: Voice) => [
    `The picture ${quote(a.path)} is not in the box.`,
    a.unused.length > 0
      ? `Did you mean ${listed(a.unused, quote)}, which nothing uses?`
      : (didYouMean(a.meant) ?? inSheets(voice, "Put it in the folder, or give its path there.")),
  ],
  "box.picture-elsewhere": (a: { path: string; id: string; isInOtherBox: boolean; meant?: string }) => [
    `The picture ${quote(a.path)} is sought ${a.isInOtherBox ? "in another" : "outside this"} box's folder, not in "images/${a.id}/".`,
    a.meant && `Write "${a.meant}".`,
  ],
  "box.picture-format": unreadPicture,
  "box.picture-damaged": damagedPicture,
  "box.cell-askew": { measure },
  "box.cell-off-sheet": {
    measure,
    cells: (a: FaultyCells & { remedy: Remedy }) => [
      `${cellsText(a)} off the sheet, at ${a.x},${a.y} of ${onSheet(a)}.`,
      remedyText(a.remedy),
    ],
  },
  "box.cell-blank": {
    measure,
    cells: (a: FaultyCells & { remedy: Remedy }) => [
      `${cellsText(a)} blank in ${quote(a.sheet)}, at ${a.x},${a.y}.`,
      remedyText(a.remedy),
    ],
  },
  "box.cell-clipped": {
    measure,
    cells: (a: FaultyCells & { width: number; height: number }) =>
      `${cellsText(a)} partly off the sheet, from ${a.x},${a.y} to ${a.x + a.width},${a.y + a.height} of ${onSheet(a)}.`,
  },
  "box.step-below-size": {
    measure,
    step: (a: { tray: NamedTray; axis: string; step: number; size: number }) =>
      `The tray ${trayText(a.tray)} has ${a.axis}Step ${a.step}, below its ${a.axis}Size of ${a.size}.`,
  },
  "box.tile-pitch": {
    measure,
    tiles: (a: TileFit) =>
      tileFit(a, `but the board's steps of ${size(a.steps)} make hexes of ${size(a.hex)}`),
  },
  "box.orientation": {
    tiles: (a: TileFit) =>
      tileFit(
        a,
        `the shape of ${shape(a.steps[0] <= a.steps[1])} hexes, but the board's are ${shape(a.steps[0] > a.steps[1])}`,
      ),
    board: (a: { orientation?: string; steps: Size; contradicts: boolean; meant?: string }) => {
      const said =
        a.orientation === undefined
          ? 'no "orientation", which means pointed'
          : `"orientation": ${quote(a.orientation)}`;
      return [
        a.contradicts
          ? `The board's steps, ${size(a.steps)}, are those of ${shape(a.steps[0] > a.steps[1])} hexes, but it has ${said}.`
          : `The board has ${said}, which BOARD18 takes for pointed.`,
        a.meant
          ? `Set "orientation": "${a.meant}" in the board.`
          : "Check the board's steps against the map first: nothing else in the box agrees with them.",
      ];
    },
  },
  "box.tile-spill": (a: { tray: NamedTray; cells: number; tile: number; rotation: number; share: number }) =>
    `In the tray ${trayText(a.tray)}, artwork spills out of ${plural(a.cells, "cell")} and is clipped. The worst is tile ${a.tile}, rotation ${a.rotation}, with ${(a.share * 100).toFixed(1)}% outside.`,
  "box.opaque-tiles": (a: { tray: NamedTray; tiles: readonly number[]; sheet: string }) =>
    `In the tray ${trayText(a.tray)}, the background of ${a.tiles.length === 1 ? "tile" : "tiles"} ${listed(a.tiles)} is opaque in ${quote(a.sheet)}.`,
  "box.undeclared-cell": (a: {
    tray: NamedTray;
    sheet: string;
    areTiles: boolean;
    cells: readonly { piece: number; side: number }[];
  }) => {
    const names = listed(a.cells, ({ piece, side }) =>
      a.areTiles ? `tile ${piece} rotation ${side}` : `token ${piece}${side ? " flipped" : ""}`,
    );
    return `On the grid of ${trayText(a.tray)}, ${quote(a.sheet)} has ${plural(a.cells.length, "painted cell")} that no tray declares: ${names}.`;
  },
  "box.grid-off-picture": (a: {
    role: "board" | "market";
    key: string;
    value: number;
    path: string;
    size: Size;
  }) => [
    `The ${a.role} has "${a.key}": ${a.value}, which puts its whole grid off ${quote(a.path)}, a picture of ${size(a.size)}.`,
    `Set "${a.key}" to the ${a.key === "xStart" ? "left" : "top"} edge of the first ${a.role === "board" ? "hex" : "price box"} in the picture.`,
  ],
  "box.bad-row": {
    supply: (a: { text: string }) => [
      `The Supply is ${quote(a.text)}.`,
      "Write a whole number, or unlimited.",
    ],
    rotations: (a: { text: string }) => [
      `The Rotations are ${quote(a.text)}.`,
      'Leave the cell empty for Muster to count them, or write 1, 2, 3 or 6. "3 drawn" is for a picture that holds all three.',
    ],
    size: (a: { text: string }) => [`The Size is ${quote(a.text)}.`, "Write pixels, as in 40 or 52x31."],
    extent: (a: { setting: string; text: string }) => [
      `${a.setting} size is ${quote(a.text)}.`,
      "Write its width and height in pixels, as in 1200x900.",
    ],
    undrawn: (a: { path: string; count: number }) => [
      `${quote(a.path)} does not have the shape of ${plural(a.count, "rotation")}, one under another.`,
      "For a picture of one rotation, clear this cell, and Muster draws the others.",
    ],
    column: (a: { heading: string }) => [`The header has no column ${a.heading}.`, `Head one ${a.heading}.`],
    kind: (a: { text?: string }) => [
      a.text ? `The Kind is ${quote(a.text)}.` : "The tray's first row has no Kind.",
      "Write tile, token or market token.",
    ],
    measure: (a: { setting: string; text: string }) => [
      `${a.setting} is ${quote(a.text)}.`,
      "Write a whole number of pixels. A step is at least 1.",
    ],
    setting: (a: { setting: string }) => [
      `The box has no ${a.setting}.`,
      `Add a row above the header, with ${a.setting} in its first cell and the value in its second.`,
    ],
    namesakes: (a: { name: string; paths: readonly string[] }) => [
      `${quote(a.name)} could be ${listed(a.paths, quote, "or")}.`,
      "Give its whole path.",
    ],
    second: (a: { where: string }) => [`Pieces are also listed at ${a.where}.`, "Keep one sheet of them."],
    many: () => [`The sheet has more than the limit of ${grouped(LIMITS.sourcePieces)} pieces.`, null],
  },
  "box.no-grid": (a: { role: "board" | "market"; path: string; setting: string }) => [
    `No even grid of ${a.role === "board" ? "hexes" : "price boxes"} can be made out for sure on ${quote(a.path)}.`,
    `Draw their outlines, or measure it yourself and add the settings ${a.setting} xStart, ${a.setting} xStep, ${a.setting} yStart and ${a.setting} yStep.`,
  ],
  "box.linked-picture": (a: { path: string; link: string }) =>
    `${quote(a.path)} draws ${quote(a.link)}, which is not inside it.`,
  "box.grid-askew": (a: {
    role: "board" | "market";
    key: string;
    value: number;
    path: string;
    miss: number;
    corrections: readonly { key: string; value: number }[];
  }) => [
    `The ${a.role} has "${a.key}": ${a.value}, and its grid misses the ${a.role === "board" ? "hexes" : "price boxes"} of ${quote(a.path)} by up to ${plural(a.miss, "pixel")}.`,
    `Set ${listed(a.corrections, ({ key, value }) => `"${key}" to ${value}`)}.`,
  ],
  "box.too-few-rotations": (a: { part: BoxPart; rots: number; needed: number }, voice: Voice) => [
    `${boxPartText(a.part)} has ${plural(a.rots, "rotation")}, but its track needs ${a.needed}.`,
    inSheets(voice, `Give it a picture of one rotation, and write ${a.needed} or nothing under Rotations.`) ??
      `Set "rots" to ${a.needed}, and draw the further rotations on its sheet.`,
  ],
  "box.encoding": (a: { encoding: string }) =>
    `The control file ${a.encoding === "utf-8" ? "opens with a byte order mark (BOM)" : "is UTF-16"}.`,
  "box.layout": {
    container: (a: { container: string }) => `The box is a ${a.container}; BOARD18's loader needs a zip.`,
    path: (a: { path: string; wanted: string }) =>
      `The control file is at ${quote(a.path)}; BOARD18's loader looks for ${quote(a.wanted)}.`,
  },
  "box.id-mismatch": (a: { id: string; ownId: string }) =>
    `The box's files are named ${quote(a.id)}, but its bname and version make ${quote(a.ownId)}.`,
  "box.unused-file": {
    ...LEFT_OUT,
    unlisted: (a: { path: string }) => [
      `The sheet does not name ${quote(a.path)}, so it is left out.`,
      'If it is a piece, give it a row. Any other file that belongs to the box goes under "include" in muster.json.',
    ],
  },
  "box.bad-project": PROJECT_FAULTS,
} satisfies Wordings;
