import { checkFile } from "#core/index.ts";
import { type Files, renamed, zip } from "./archives.ts";
import { svgAsPng } from "./pictures.ts";

const COLOURS = ["gold", "orange", "tan"];

/** A column of hexes for each tile, as many as it has rotations. */
export function tileSheet(rotations = [3, 1], { backdrop = "", colours = COLOURS, height = 410 } = {}) {
  const hexes = rotations.flatMap((count, tile) =>
    Array.from({ length: count }, (_, rotation) => {
      const place = `translate(${20 + tile * 120} ${20 + rotation * 130})`;
      return `<path transform="${place}" d="M50 0 100 29V87L50 116 0 87V29z" fill="${colours[tile]}"/>`;
    }),
  );
  return svgAsPng(260, height, backdrop + hexes.join(""));
}

const disc = (x, y) => `<circle cx="${x}" cy="${y}" r="14" fill="navy"/>`;

const PICTURES = {
  "Map.png": await svgAsPng(300, 200, '<rect width="300" height="200" fill="wheat"/>'),
  "Market.png": await svgAsPng(200, 100, '<rect width="200" height="100" fill="ivory"/>'),
  "Tiles.png": await tileSheet(),
  "Tokens.png": await svgAsPng(90, 90, disc(25, 25) + disc(65, 25) + disc(25, 65)),
};

const at = (name) => `images/18T-A1/${name}`;
const tokenSheet = () => ({
  imgLoc: at("Tokens.png"),
  xStart: 10,
  xSize: 30,
  xStep: 40,
  yStart: 10,
  ySize: 30,
  yStep: 40,
});

export function control() {
  return {
    bname: "18T",
    version: "A1",
    author: "The tests",
    board: { imgLoc: at("Map.png"), xStart: -5, xStep: 50, yStart: 0, yStep: 87 },
    market: { imgLoc: at("Market.png"), xStart: 0, xStep: 50, yStart: 0, yStep: 50 },
    tray: [
      {
        type: "tile",
        tName: "Yellow & more",
        imgLoc: at("Tiles.png"),
        xStart: 20,
        xSize: 100,
        xStep: 120,
        yStart: 20,
        ySize: 116,
        yStep: 130,
        tile: [
          { dups: 4, rots: 3 },
          { dups: 0, rots: 1 },
        ],
      },
      {
        type: "btok",
        tName: "Stations",
        ...tokenSheet(),
        token: [
          { dups: 3, flip: true },
          { dups: 2, flip: false },
        ],
      },
      { type: "mtok", tName: "Shares", ...tokenSheet(), token: [{ flip: true }, { flip: false }] },
    ],
  };
}

/** The files of a small faultless box, after `edit` has changed its control file. */
export function boxFiles(edit = (_box) => {}, { pictures = {}, encode = (text) => text } = {}): Files {
  const box = control();
  edit(box);
  return {
    "board18-18T-A1/18T-A1.json": encode(JSON.stringify(box, null, 2)),
    ...renamed({ ...PICTURES, ...pictures }, (name) => `board18-18T-A1/18T-A1/${name}`),
  };
}

export const checkBox = (edit?, settings?) => checkFile("box.zip", zip(boxFiles(edit, settings)));
