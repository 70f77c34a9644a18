import { readFile } from "node:fs/promises";
import { send } from "../http/responses.ts";
import type { Route } from "../http/route.ts";
import type { ApiServices } from "../runtime/services.ts";

const SCRIPT_TYPE: string = "text/javascript; charset=utf-8";
const WEB_FILES: readonly (readonly [name: string, mediaType: string, summary: string])[] = [
  ["home.js", SCRIPT_TYPE, "The script of the home and report pages"],
  ["owner.js", SCRIPT_TYPE, "The script that unpublishes, and shows an upload's pictures"],
  ["army.js", SCRIPT_TYPE, "The script of an army's page"],
  ["build.js", SCRIPT_TYPE, "The army builder"],
  ["tournament.js", SCRIPT_TYPE, "The script of the tournaments' pages"],
  ["army-reader.js", SCRIPT_TYPE, "What the builder reads a .twa with"],
  ["lua-worker.js", SCRIPT_TYPE, "The worker that runs a ruleset's scripts in a browser"],
  ["lua.wasm", "application/wasm", "Lua, for that worker"],
  [
    "template.xlsx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "A workbook with a small game, to start from",
  ],
  [
    "ember-road.xlsx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "That game grown whole, with factions, profiles, special rules and changes",
  ],
  ["schemas/twr2info.xsd", "application/xml", "The XML Schema of info.xml"],
  ["schemas/twr2units.xsd", "application/xml", "The XML Schema of a units file"],
  ["schemas/muster-game.json", "application/schema+json", "The JSON Schema of muster-game.json"],
  ["schemas/twa2.xsd", "application/xml", "The XML Schema of an army"],
  ["schemas/twa2-plain.xsd", "application/xml", "The same without a namespace, which twa2.xsd imports"],
];

export const WEB_FILE_ROUTES: readonly Route<ApiServices>[] = WEB_FILES.map(([name, mediaType, summary]) => ({
  method: "GET",
  path: name.includes("/") ? `/${name}` : `/assets/${name}`,
  tag: "Pages",
  summary,
  returns: [{ mediaType }],
  handle: async (c, { webFolder }) =>
    send(c, await readFile(new URL(name, webFolder)), mediaType, { cacheSeconds: 60 }),
}));
