// What makes the builder an app that installs, and opens with no network.

import { readFile } from "node:fs/promises";
import { LIMITS } from "#core/host/basics.ts";
import { HTML_TYPE } from "../contract/names.ts";
import type { AppRelease } from "../contract/release.ts";
import { send, sitePolicy } from "../http/responses.ts";
import type { Route } from "../http/route.ts";
import { releaseIdOf, standInPage } from "../pages/builder.ts";
import { hashedFiles, SCRIPT_TYPE, withHashedNames } from "../pages/hashed-files.ts";
import { THEME_COLOR } from "../pages/layout.ts";
import { offlinePage } from "../pages/offline.ts";
import type { ApiServices } from "../runtime/services.ts";

const MANIFEST_TYPE: string = "application/manifest+json";

export const INSTALLING_ROUTES: readonly Route<ApiServices>[] = [
  {
    method: "GET",
    path: "/manifest.webmanifest",
    tag: "Pages",
    summary: "The manifest of the installed app",
    returns: [{ mediaType: MANIFEST_TYPE }],
    async handle(c, { webFolder }) {
      const files = await hashedFiles(webFolder);
      const icons = [192, 512].flatMap((side) =>
        ["any", "maskable"].map((purpose) => ({
          src: files.find(({ name }) => name === `icon-${side}.png`)?.path,
          sizes: `${side}x${side}`,
          type: "image/png",
          purpose,
        })),
      );
      const manifest = {
        id: "/build",
        name: "Muster",
        short_name: "Muster",
        description: "Build an army, and play from it.",
        start_url: "/build",
        scope: "/",
        display: "standalone",
        theme_color: THEME_COLOR,
        background_color: THEME_COLOR,
        icons,
      };
      return send(c, JSON.stringify(manifest), MANIFEST_TYPE, { cacheSeconds: 60 });
    },
  },
  {
    method: "GET",
    path: "/sw.js",
    tag: "Pages",
    summary: "The service worker, which opens the builder with no network",
    returns: [{ mediaType: SCRIPT_TYPE }],
    async handle(c, { webFolder, publicUrl }) {
      const files = await hashedFiles(webFolder);
      // The pages are in the worker itself, so that no cache on the way can pair them with another release's files.
      const release: AppRelease = {
        id: releaseIdOf(files),
        assets: files.flatMap(({ isOfApp, path }) => (isOfApp ? path : [])),
        pages: {
          builder: withHashedNames(standInPage(files), files),
          other: withHashedNames(offlinePage(), files),
        },
        pageHeaders: { "content-type": HTML_TYPE, ...sitePolicy(publicUrl, { runsLua: true }) },
        mostKept: LIMITS.offlineReleases,
      };
      const code = await readFile(new URL("sw.js", webFolder), "utf8");
      return send(c, `const RELEASE = ${JSON.stringify(release)};\n${code}`, SCRIPT_TYPE, {
        cacheSeconds: 0,
      });
    },
  },
];
