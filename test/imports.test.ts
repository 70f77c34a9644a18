// The directions in which imports may go. docs/architecture.md draws them.

import { readdirSync, readFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { join, posix } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { ROOT, run } from "#test/command.ts";
import { slowTest } from "#test/slow.ts";

const CORE = "packages/core/src/";
const BROWSER = `${CORE}browser.ts`;
const ALIASES = {
  "#core/": CORE,
  "#functions/": "functions/",
  "#cli/": "packages/cli/src/",
  "#test/": "test/support/",
};

/** What each place may import from, beside itself. */
const MAY_IMPORT = {
  [CORE]: [],
  "packages/web/src/": [
    BROWSER,
    ...["bodies", "operations", "release"].map((name) => `functions/contract/${name}.ts`),
  ],
  "functions/": [`${CORE}host/`],
  "packages/cli/src/": [`${CORE}host/`, "functions/"],
  "infra/": ["gateway", "rates", "blob-keys"].map((name) => `functions/contract/${name}.ts`),
};

const ROWS = [
  ["text", "findings", "limits.ts", "version.ts", "hash.ts", "indexed.ts", "deadline.ts", "packaged-file.ts"],
  ["archive", "xml", "json", "sheet", "media", "lua"],
  ["report", "roster"],
  ["armycalc", "board18", "render"],
  ["kinds.ts", "identify.ts", "check.ts", "check-army.ts", "convert.ts", "index.ts", "browser.ts", "host"],
];
const KINDS = ["armycalc", "board18"];
const READERS = ROWS[1];

/** The core has no AWS, HTTP, environment or disk. */
const BARRED_FROM_CORE =
  /^(@aws|aws-lambda|sst|@?hono|chokidar|dynalite|node:(fs|https?|http2|net|dns|tls|os|process|child_process))/;

/** Lua's own code is a binary file in its package. */
const EXCEPTION = `${CORE}lua/node-runner.ts node:fs`;

const SOURCES = Object.fromEntries(
  Object.keys(MAY_IMPORT).flatMap((place) =>
    readdirSync(join(ROOT, place), { recursive: true })
      .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
      .map((name) => [place + name.replaceAll("\\", "/"), readFileSync(join(ROOT, place, name), "utf8")]),
  ),
);

const KNOWN_IMPORTS = new Map();

function importsOf(path, source) {
  if (KNOWN_IMPORTS.get(path)?.source !== source)
    KNOWN_IMPORTS.set(path, { source, imports: readImports(path, source) });
  return KNOWN_IMPORTS.get(path).imports;
}

/** Paths for what is ours, and names for packages. Types count too. */
function readImports(path, source) {
  return [...source.matchAll(/(?:\bfrom|\bimport\(?)\s*"([^"\s]+)"/g)].map(([, specifier]) => {
    const alias = Object.keys(ALIASES).find((prefix) => specifier.startsWith(prefix));
    if (alias) return { file: specifier.replace(alias, ALIASES[alias]) };
    return specifier.startsWith(".")
      ? { file: posix.join(posix.dirname(path), specifier) }
      : { name: specifier };
  });
}

const partOf = (path) => path.slice(CORE.length).split("/")[0];
const rowOf = (path) => ROWS.findIndex((row) => row.includes(partOf(path)));
const withoutComments = (source) => source.replace(/\/\*[\s\S]*?\*\/|\/\/ .*/g, "");

function* wrongDirections(path, source) {
  const place = Object.keys(MAY_IMPORT).find((prefix) => path.startsWith(prefix));
  const imports = importsOf(path, source);
  for (const { file } of imports)
    if (file && ![place, ...MAY_IMPORT[place]].some((allowed) => file.startsWith(allowed)))
      yield `may not import ${file}`;
  if (place !== CORE) return;
  if (rowOf(path) === -1) yield "is in no row";
  for (const { file, name } of imports) {
    if (name && BARRED_FROM_CORE.test(name) && `${path} ${name}` !== EXCEPTION)
      yield `may not import ${name}`;
    if (!file?.startsWith(CORE) || partOf(file) === partOf(path)) continue;
    if (rowOf(file) > rowOf(path)) yield `imports ${file} from a row below`;
    if (rowOf(file) === rowOf(path) && KINDS.includes(partOf(file))) yield `may not know ${partOf(file)}`;
  }
  for (const use of source.match(/\bprocess\.\w+|\bfetch\(/g) ?? []) yield `uses ${use}`;
  if (READERS.includes(partOf(path)))
    for (const code of source.match(/"(army|ruleset|box|script)\.[a-z-]+"/g) ?? [])
      yield `knows the code ${code}`;
}

/** A circle among the nodes that `nodeOf` makes of files, if there is one. */
function circleIn(sources, nodeOf) {
  const edges = new Map();
  for (const [path, source] of Object.entries(sources))
    for (const { file } of importsOf(path, source)) {
      const [from, to] = file ? nodeOf(path, file) : [];
      if (from !== to) edges.set(from, (edges.get(from) ?? new Set()).add(to));
    }
  const done = new Set();
  const search = (node, way) => {
    if (way.includes(node)) return [...way.slice(way.indexOf(node)), node];
    if (done.has(node)) return undefined;
    done.add(node);
    return [...(edges.get(node) ?? [])].map((next) => search(next, [...way, node])).find(Boolean);
  };
  return [...edges.keys()].map((node) => search(node, [])).find(Boolean);
}

/** The two files or folders, side by side, that hold the ends of an import. */
function siblings(...paths) {
  const [from, to] = paths.map((path) => path.split(/(?<!^packages)\//));
  const fork = from.findIndex((part, index) => part !== to[index]);
  return [from, to].map((parts) => parts.slice(0, fork + 1).join("/"));
}

function* nodeUnderBrowser(sources) {
  const reached = new Set([BROWSER]);
  for (const path of reached) {
    const source = sources[path] ?? "";
    for (const { file, name } of importsOf(path, source)) {
      if (file) reached.add(file);
      else if (name.startsWith("node:") || builtinModules.includes(name)) yield `${path} imports ${name}`;
    }
    if (/\bBuffer\b/.test(withoutComments(source))) yield `${path} uses Buffer`;
  }
}

function faultsOf(sources) {
  const circle = circleIn(sources, (...files) => files) ?? circleIn(sources, siblings);
  return [
    ...Object.entries(sources).flatMap(([path, source]) =>
      [...wrongDirections(path, source)].map((fault) => `${path} ${fault}`),
    ),
    ...(circle ? [`a circle: ${circle.join(" > ")}`] : []),
    ...nodeUnderBrowser(sources),
  ];
}

test("the command reaches no reader of files before it knows what it is asked", () => {
  const reached = new Set(["packages/cli/src/main.ts"]);
  for (const path of reached) {
    const eager = (SOURCES[path] ?? "").replace(/\bimport\("[^"]+"\)|\b(import|export) type [^;]+;/g, "");
    for (const { file, name } of importsOf(path, eager)) reached.add(file ?? name);
  }
  expect(["commander", "saxes", "yauzl", "fflate", "zod"].filter((name) => reached.has(name))).toEqual([
    "commander",
  ]);
});

test("every import goes where the design allows", () => {
  expect(Object.keys(SOURCES).length).toBeGreaterThan(200);
  expect(faultsOf(SOURCES)).toEqual([]);
});

test.each([
  [`${CORE}check.ts`, 'import "node:fs/promises";', "may not import node:fs"],
  [
    `${CORE}check.ts`,
    'import type { Table } from "../../../functions/stores/table.ts";',
    "may not import functions",
  ],
  [`${CORE}check.ts`, "const home = process.env.HOME;", "uses process.env"],
  [`${CORE}utils/a.ts`, "", "is in no row"],
  [`${CORE}xml/read.ts`, 'import type { Report } from "../report/report.ts";', "from a row below"],
  [`${CORE}xml/read.ts`, 'findings.add("army.bare-ampersand");', "knows the code"],
  [
    `${CORE}render/lists.ts`,
    'import type { Unit } from "../armycalc/ruleset/model.ts";',
    "may not know armycalc",
  ],
  [`${CORE}armycalc/batch.ts`, 'import "../board18/model.ts";', "may not know board18"],
  [`${CORE}text/wording.ts`, 'import type { Code } from "../findings/topics.ts";', "a circle"],
  [
    `${CORE}armycalc/ruleset/naming.ts`,
    'import type { Pick } from "../army/selection.ts";',
    "armycalc/ruleset",
  ],
  ["functions/stores/queue.ts", 'import "../runtime/telemetry.ts";', "a circle"],
  [`${CORE}text/nearest.ts`, 'import "node:util";', "imports node:util"],
  [`${CORE}armycalc/army/price.ts`, 'Buffer.from("");', "uses Buffer"],
  ["functions/api.ts", 'await import("#cli/exit.ts");', "may not import packages/cli"],
  ["functions/api.ts", 'import "#core/xml/tree.ts";', "may not import packages/core/src/xml"],
  ["packages/web/src/home.ts", 'import "#core/host/basics.ts";', "may not import packages/core/src/host"],
  ["infra/names.ts", 'import "#core/limits.ts";', "may not import packages/core"],
])("the check catches %s with %s", (path, line, fault) => {
  expect(faultsOf({ ...SOURCES, [path]: `${line}\n${SOURCES[path] ?? ""}` })).toContainEqual(
    expect.stringContaining(fault),
  );
});

describe("platforms", () => {
  test("the browser entry bundles for a browser, its dependencies included, with nothing of Node's", async () => {
    const { outputFiles } = await build({
      entryPoints: [join(ROOT, BROWSER)],
      bundle: true,
      minify: true,
      write: false,
      format: "esm",
      platform: "browser",
      loader: { ".lua": "text" },
    });
    expect(outputFiles[0].text.match(/"node:|\bBuffer\b|\bprocess\./g)).toBeNull();
  });

  slowTest.each([
    [".", /\/lib\.dom\./, /@types\/node\//],
    ["packages/web", /@types\/node\/|lib-dom\//, /\/lib\.dom\./],
  ])("the type checker of %s sees only its own platform", async (project, foreign, own) => {
    const { stdout } = await run(
      process.execPath,
      ["node_modules/typescript/bin/tsc", "-p", project, "--listFilesOnly"],
      { cwd: ROOT },
    );
    expect([foreign.test(stdout), own.test(stdout)]).toEqual([false, true]);
  });
});

test("one name means one type", () => {
  const declared = Object.entries(SOURCES).flatMap(([path, source]) =>
    path.endsWith(".d.ts") || path.startsWith("infra/")
      ? []
      : Array.from(source.matchAll(/^(?:export )?(?:interface|type|class) (\w+)/gm), ([, name]) => ({
          name,
          path,
        })),
  );
  expect(declared.length).toBeGreaterThan(400);
  expect(
    declared.filter(({ name }, at) => declared.findIndex((other) => other.name === name) !== at),
  ).toEqual([]);
});
