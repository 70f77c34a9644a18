import { writeFile } from "node:fs/promises";
import { BOX_ID, controlFile } from "./control-file.ts";
import { EMBLEMS } from "./emblems.ts";
import { drawMap } from "./map.ts";
import { drawMarket } from "./market.ts";
import { savePictures } from "./picture.ts";
import { drawTileSheet } from "./tile-sheet.ts";
import { TILE_TRAYS } from "./tiles.ts";
import { drawTokenSheet } from "./token-sheet.ts";

const examples = new URL("../", import.meta.url);

await savePictures(new URL("ruleset/media/", examples), EMBLEMS);
await savePictures(new URL(`box/${BOX_ID}/`, examples), [
  drawMap(),
  drawMarket(),
  ...TILE_TRAYS.map(drawTileSheet),
  drawTokenSheet(),
]);
await writeFile(new URL(`box/${BOX_ID}.json`, examples), controlFile());
