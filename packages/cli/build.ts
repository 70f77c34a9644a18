// Builds dist/: the command, the library for Node and for browsers with its types, and what pages load.

import { execFileSync } from "node:child_process";
import { chmod, copyFile, cp, readFile, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import { templateWorkbook } from "../../examples/template.ts";

const COMMON: BuildOptions = { bundle: true, format: "esm", loader: { ".lua": "text", ".css": "text" } };

const { dependencies }: { dependencies: object } = JSON.parse(await readFile("package.json", "utf8"));

await rm("dist", { recursive: true, force: true });
await build({
  ...COMMON,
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
  // These two are hundreds of small files, which every thread of local mode would have to find and load.
  external: Object.keys(dependencies).filter((name) => !["hono", "zod"].includes(name)),
});
// With its dependencies in it, so that a page can load it as it is.
await build({
  ...COMMON,
  entryPoints: ["packages/core/src/browser.ts"],
  outdir: "dist",
  target: "es2022",
  minify: true,
});
await build({
  ...COMMON,
  entryPoints: ["home.ts", "army.ts", "build.tsx", "tournament.tsx", "army-reader.ts", "lua-worker.ts"].map(
    (name) => `packages/web/src/${name}`,
  ),
  outdir: "dist/web",
  target: "es2022",
  minify: true,
});
await copyFile("node_modules/wasmoon/dist/glue.wasm", "dist/web/lua.wasm");
await writeFile("dist/web/template.xlsx", await templateWorkbook());
await cp("packages/core/schemas", "dist/web/schemas", { recursive: true });
// ArmyCalc's editor writes armies with no namespace, and one schema can have only one.
const armySchema: string = await readFile("packages/core/schemas/twa2.xsd", "utf8");
await writeFile(
  "dist/web/schemas/twa2-plain.xsd",
  armySchema.replace(/ (xmlns|targetNamespace)="armycalc"|<xs:import .*/g, ""),
);
await chmod("dist/muster.js", 0o755);
execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "-p", "packages/core/tsconfig.build.json"],
  { stdio: "inherit" },
);
