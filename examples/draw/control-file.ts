import { COMPANIES } from "./companies.ts";
import { MAP_FILE, MAP_GRID } from "./map.ts";
import { MARKET_FILE, MARKET_GRID } from "./market.ts";
import { TILE_GRID } from "./tile-sheet.ts";
import { TILE_TRAYS } from "./tiles.ts";
import { TOKEN_FILE, TOKEN_GRID } from "./token-sheet.ts";

const NAME = "18Marsh";
const VERSION = "EX01";
export const BOX_ID = `${NAME}-${VERSION}`;

function imgLoc(file: string): string {
  return `images/${BOX_ID}/${file}`;
}

function trays(): object[] {
  const companies = Object.values(COMPANIES);
  const tokenSheet = { imgLoc: imgLoc(TOKEN_FILE), ...TOKEN_GRID };
  return [
    ...TILE_TRAYS.map(({ name, file, tiles }) => ({
      type: "tile",
      tName: name,
      imgLoc: imgLoc(file),
      ...TILE_GRID,
      tile: tiles.map(({ dups, rots }) => ({ dups, rots })),
    })),
    {
      type: "btok",
      tName: "Stations",
      ...tokenSheet,
      token: companies.map(({ stations }) => ({ dups: stations, flip: true })),
    },
    // BOARD18 loses any tray that follows a market token tray.
    { type: "mtok", tName: "Share Prices", ...tokenSheet, token: companies.map(() => ({ flip: true })) },
  ];
}

/** With one piece to a line, a finding's line number names the piece. */
function foldPieces(json: string): string {
  return json.replace(/\{\s+"(?:dups|flip)"[^}]*\}/g, (piece) => piece.replace(/\s+/g, " "));
}

export function controlFile(): string {
  const box = {
    bname: NAME,
    version: VERSION,
    author: "The Muster project",
    board: { imgLoc: imgLoc(MAP_FILE), orientation: "P", ...MAP_GRID },
    market: { imgLoc: imgLoc(MARKET_FILE), ...MARKET_GRID },
    tray: trays(),
  };
  return `${foldPieces(JSON.stringify(box, null, 2))}\n`;
}
