import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "#test/command.ts";

const ALIASES = {
  "#core/": "packages/core/src/",
  "#functions/": "functions/",
  "#cli/": "packages/cli/src/",
  "#test/": "test/support/",
};

/** What each place may import from, beside itself. */
const MAY_IMPORT = {
  "packages/core": [],
  functions: ["packages/core"],
  "packages/cli": ["packages/core", "functions"],
  infra: [],
};

/** The core has no AWS, HTTP, environment or disk. */
const BARRED_FROM_CORE =
  /^(@aws|aws-lambda|sst|@?hono|chokidar|dynalite|node:(fs|https?|http2|net|dns|tls|os|process|child_process))/;

function faultsOf(place, path, source) {
  const specifiers = [...source.matchAll(/(?:\bfrom|\bimport\(?)\s*"([^"\s]+)"/g)].map(
    ([, specifier]) => specifier,
  );
  const faults = specifiers.filter((specifier) => {
    const alias = Object.keys(ALIASES).find((prefix) => specifier.startsWith(prefix));
    const target = alias
      ? specifier.replace(alias, ALIASES[alias])
      : specifier.startsWith(".") && posix.join(posix.dirname(path), specifier);
    if (!target) return place === "packages/core" && BARRED_FROM_CORE.test(specifier);
    return ![place, ...MAY_IMPORT[place], ...(place === "infra" ? [".sst", "package-lock.json"] : [])].some(
      (allowed) => `${target}/`.startsWith(`${allowed}/`),
    );
  });
  return [...faults, ...(place === "packages/core" ? (source.match(/\bprocess\.\w+|\bfetch\(/g) ?? []) : [])];
}

test.each(Object.keys(MAY_IMPORT))("%s imports only what the design allows", (place) => {
  const names = readdirSync(join(ROOT, place), { recursive: true }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  const paths = [
    ...names.map((name) => posix.join(place, name.replaceAll("\\", "/"))),
    ...(place === "infra" ? ["sst.config.ts"] : []),
  ];
  expect(paths.length).toBeGreaterThan(3);
  expect(
    paths.flatMap((path) =>
      faultsOf(place, path, readFileSync(join(ROOT, path), "utf8")).map((fault) => `${path}: ${fault}`),
    ),
  ).toEqual([]);
});

test.each([
  ["packages/core", "packages/core/src/a.ts", 'import { readFile } from "node:fs/promises";'],
  [
    "packages/core",
    "packages/core/src/a.ts",
    'import type { Table } from "../../../functions/stores/table.ts";',
  ],
  ["packages/core", "packages/core/src/a.ts", "const home = process.env.HOME;"],
  ["functions", "functions/a.ts", 'await import("#cli/exit.ts");'],
  ["infra", "infra/a.ts", 'import { LIMITS } from "#core/limits.ts";'],
])("the check catches %s: %s with %s", (place, path, source) => {
  expect(faultsOf(place, path, source)).toHaveLength(1);
});
