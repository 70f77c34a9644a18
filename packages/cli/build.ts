// Builds dist/: the command, the library for Node and for browsers with its types, and what pages load.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, copyFile, cp, readFile, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import sharp from "sharp";
import * as z from "zod";
import { gameSchema } from "#core/host/schemas.ts";
import { exampleWorkbook } from "../../examples/template.ts";
import { noticesOf } from "./notices.ts";
import { TARGETS, tooNewIn, tooNewInStyle } from "./oldest-browsers.ts";

const LUA: string = "node_modules/wasmoon/dist/glue.wasm";

/** What nearly every command and thread loads. Node takes longer to find and link their files than to run them. */
const BUNDLED: readonly string[] = [
  "@aws-lambda-powertools/batch",
  "@aws-sdk/util-dynamodb",
  "@smithy/signature-v4",
  "big.js",
  "bmp-ts",
  "csv-stringify",
  "fast-xml-parser",
  "fastest-levenshtein",
  "fflate",
  "hono",
  "ignore",
  "ipaddr.js",
  "jsonc-parser",
  "lru-cache",
  "modern-tar",
  "p-limit",
  "saxes",
  "uqr",
  "yauzl",
  "zod",
];

const { dependencies }: { dependencies: object } = JSON.parse(await readFile("package.json", "utf8"));

const shipped: string[] = [LUA];

async function bundle(options: BuildOptions): Promise<string[]> {
  const { metafile } = await build({
    format: "esm",
    ...options,
    bundle: true,
    loader: { ".lua": "text", ".css": "text" },
    metafile: true,
  });
  shipped.push(...Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)));
  return Object.keys(metafile.outputs);
}

async function holdToOldest(path: string): Promise<void> {
  const uses = (path.endsWith(".css") ? tooNewInStyle : tooNewIn)(await readFile(path, "utf8"));
  if (uses.length > 0) throw new Error(`${path} uses what the oldest browsers lack: ${uses.join(", ")}`);
}

async function bundleForBrowsers(options: BuildOptions): Promise<void> {
  // esbuild would leave a pattern that is too new to fail when it is run.
  const logOverride = { "unsupported-regexp": "error" } as const;
  // It counts a browser out for lacking the newest scripts of Unicode, which no pattern here names.
  const supported = { "regexp-unicode-property-escapes": true };
  for (const path of await bundle({ target: TARGETS, minify: true, logOverride, supported, ...options }))
    await holdToOldest(path);
}

await rm("dist", { recursive: true, force: true });
// It needs nothing of the rest, so it runs meanwhile.
const typesWritten: Promise<unknown[]> = once(
  spawn(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "packages/core/tsconfig.build.json"], {
    stdio: "inherit",
  }),
  "exit",
);
await bundle({
  entryPoints: {
    muster: "packages/cli/src/main.ts",
    "table-thread": "packages/cli/src/local/table-thread.ts",
    "function-thread": "packages/cli/src/local/function-thread.ts",
    core: "packages/core/src/index.ts",
  },
  outdir: "dist",
  splitting: true,
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  // For those of them that are CommonJS.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module";\nconst require = requireFrom(import.meta.url);',
  },
  // jsonc-parser's `main` loads its parts in a way that cannot be bundled.
  mainFields: ["module", "main"],
});
// With its dependencies in it, so that a page can load it as it is.
await bundleForBrowsers({ entryPoints: ["packages/core/src/browser.ts"], outdir: "dist" });
await bundleForBrowsers({
  entryPoints: [
    "home.tsx",
    "owner.tsx",
    "box.tsx",
    "army.tsx",
    "tournament.tsx",
    "army-reader.ts",
    "offline-page.ts",
    "lua-worker.ts",
  ].map((name) => `packages/web/src/${name}`),
  outdir: "dist/web",
});
// Only the builder is split, so that the service worker can keep every part.
await bundleForBrowsers({
  entryPoints: ["packages/web/src/build.tsx"],
  outdir: "dist/web",
  splitting: true,
  chunkNames: "part-[name]-[hash]",
});
for (const [name, target] of [
  ["service-worker/sw.ts", TARGETS],
  ["old-browser.ts", "es5"],
] as const)
  await bundleForBrowsers({
    entryPoints: [`packages/web/src/${name}`],
    outdir: "dist/web",
    format: "iife",
    target,
  });
for (const path of new Set(shipped)) if (path.endsWith(".css")) await holdToOldest(path);
for (const side of [180, 192, 512])
  await sharp("packages/web/icon.svg")
    .resize(side)
    .png({ palette: true })
    .toFile(`dist/web/icon-${side}.png`);
await copyFile(LUA, "dist/web/lua.wasm");
await writeFile("dist/NOTICES.txt", `${noticesOf(shipped)}\n`);
await writeFile("dist/web/template.xlsx", await exampleWorkbook("template"));
await writeFile("dist/web/ember-road.xlsx", await exampleWorkbook("sheets"));
await cp("packages/core/schemas", "dist/web/schemas", { recursive: true });
// ArmyCalc's editor writes armies with no namespace, and one schema can have only one.
const armySchema: string = await readFile("packages/core/schemas/twa2.xsd", "utf8");
await writeFile(
  "dist/web/schemas/twa2-plain.xsd",
  armySchema.replace(/ (xmlns|targetNamespace)="armycalc"|<xs:import .*/g, ""),
);
await chmod("dist/muster.js", 0o755);
const [status]: unknown[] = await typesWritten;
if (status !== 0) throw new Error("tsc could not write the types.");
// Last, since the tests take it as the sign of a finished build.
await writeFile("dist/web/schemas/muster-game.json", JSON.stringify(z.toJSONSchema(gameSchema), null, 2));
