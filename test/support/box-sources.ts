import { checkFile } from "#core/index.ts";
import { folder } from "./archives.ts";
import { mapOf, marketOf, tileSvg } from "./maps.ts";

export const SOURCE_BOARD = { xStart: 33, xStep: 50, yStart: 41, yStep: 87 };
export const SOURCE_MARKET = { xStart: 30, xStep: 60, yStart: 40, yStep: 70 };

const PICTURES = {
  "Map.png": await mapOf(SOURCE_BOARD, [10, 4]),
  "Market.png": await marketOf(SOURCE_MARKET, [6, 4]),
  "straight.svg": tileSvg([[0, 3]]),
  "disc.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" width="12" height="12"><circle cx="6" cy="6" r="5"/></svg>',
};

/** `rows` come first under the header, which is in row 5 unless there are `settings`. */
export const sourceFiles = ({ rows = "Track,tile,9,straight.svg,2", settings = "", files = {} } = {}) => ({
  "box.csv": `Name,18S\nVersion,A1\nAuthor,The tests\n${settings}\nTray,Kind,Name,Picture,Supply,Flip side,Rotations,Size\n${rows}\nShares,market token,Disc,disc.svg\n`,
  ...PICTURES,
  ...files,
});

export const checkSources = (given?) => checkFile("box", folder(sourceFiles(given)));
