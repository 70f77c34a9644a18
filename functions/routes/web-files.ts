import { readFile } from "node:fs/promises";
import { notFound } from "../http/problem.ts";
import { send } from "../http/responses.ts";
import { param, type Route } from "../http/route.ts";
import { hashedFiles, MEDIA_TYPES, PAGE_FILES } from "../pages/hashed-files.ts";
import type { ApiServices } from "../runtime/services.ts";

const YEAR_SECONDS: number = 365 * 24 * 60 * 60;
const WEB_FILES: readonly (readonly [name: string, mediaType: string, summary: string])[] = [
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

const FIXED_ROUTES: readonly Route<ApiServices>[] = WEB_FILES.map(([name, mediaType, summary]) => ({
  method: "GET",
  path: name.includes("/") ? `/${name}` : `/assets/${name}`,
  tag: "Pages",
  summary,
  returns: [{ mediaType }],
  handle: async (c, { webFolder }) =>
    send(c, await readFile(new URL(name, webFolder)), mediaType, { cacheSeconds: 60 }),
}));

export const WEB_FILE_ROUTES: readonly Route<ApiServices>[] = [
  ...FIXED_ROUTES,
  {
    method: "GET",
    path: "/assets/{asset}",
    tag: "Pages",
    summary: "A script or an icon of the pages",
    description: `One of ${PAGE_FILES.join(", ")}, or a part of build.js. Pages name each with a hash of its content, under which it is cached for good.`,
    returns: Object.values(MEDIA_TYPES).map((mediaType) => ({ mediaType })),
    async handle(c, { webFolder }) {
      const asked = param(c, "asset");
      const files = await hashedFiles(webFolder);
      const file = files.find(({ name, path }) => name === asked || path === `/assets/${asked}`);
      if (!file) throw notFound("such file in this release");
      const isImmutable = file.path === `/assets/${asked}`;
      // A plain name is asked for each time, or a new page could get an old script.
      return send(c, file.bytes, file.mediaType, {
        cacheSeconds: isImmutable ? YEAR_SECONDS : 0,
        isImmutable,
      });
    },
  },
];
