// What SST zips beside each bundle, when the stack is started through each npm's npx. It needs the npm registry.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import { run } from "#test/command.ts";
import { environmentWithNpm, NPM_MAJORS } from "#test/npm.ts";
import { scratchFolder } from "#test/scratch.ts";
import { installPackages } from "../../infra/packages.ts";
import { COMPONENTS, DEPLOY_ENVIRONMENT, ROOT, readGraph, writeMockedDeploy } from "./graph.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const lock = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
/** An ELF file names its processor at byte 18. */
const ELF_ARM64 = 183;

/** The working tree, with the pages' script left from some earlier build. */
function copyProject(name) {
  const root = scratch.writeAll(name, { "dist/web/home.js": "stale" });
  const listed = execFileSync("git", ["ls-files", "-co", "--exclude-standard"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  for (const path of listed.trim().split("\n"))
    if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(root, path));
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  return root;
}

function versionsIn(zip) {
  const manifests = Object.keys(zip).filter((path) =>
    /^node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/.test(path),
  );
  return Object.fromEntries(
    manifests.map((path) => [path.replace("/package.json", ""), JSON.parse(Buffer.from(zip[path])).version]),
  );
}

test.each(NPM_MAJORS)(
  "under npm %i, a deployment ships a fresh script, the locked packages and Lambda's binaries",
  { timeout: 900_000 },
  async (major) => {
    const root = copyProject(`project-${major}`);
    const env = { ...environmentWithNpm(major, scratch.path), ...DEPLOY_ENVIRONMENT };
    const program = await writeMockedDeploy(root, "test");
    const { status, stdout, stderr } = await run("npx", ["--call", `node "${program}"`], { cwd: root, env });
    expect(status, stdout + stderr).toBe(0);

    // SST runs its own install command, which npm 12 refuses, only for a function that lists something here.
    const { builds } = await readGraph(root);
    expect(builds.map(({ properties }) => Object.keys(properties.install ?? {}))).toEqual(Array(6).fill([]));

    const [api, render, ingest] = ["api", "render", "ingest"].map((name) =>
      unzipSync(readFileSync(join(root, ".sst/artifacts", COMPONENTS[name], "code.zip"))),
    );
    expect(Buffer.from(api["web/home.js"]).toString()).toContain("/v1/uploads");
    expect(Object.keys(render)).toEqual(
      expect.arrayContaining([
        "data.trie",
        "node_modules/wasmoon/dist/glue.wasm",
        "node_modules/dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf",
        "node_modules/@fontsource-variable/noto-sans-sc/unicode.json",
        "node_modules/@fontsource-variable/noto-sans-sc/files/noto-sans-sc-119-wght-normal.woff2",
      ]),
    );
    for (const [path, version] of Object.entries({ ...versionsIn(render), ...versionsIn(ingest) }))
      expect(version, path).toBe(lock.packages[path].version);
    for (const zip of [api, render, ingest]) {
      const binaries = Object.entries(zip).filter(([path]) => /\.(node|so[.\d]*)$/.test(path));
      expect(binaries.map(([path, bytes]) => [path.split("/")[2], bytes[18]]).sort()).toEqual([
        ["sharp-libvips-linux-arm64", ELF_ARM64],
        ["sharp-linux-arm64", ELF_ARM64],
      ]);
    }
  },
);

test("a binary that npm passes over stops the deployment", () => {
  const path = "node_modules/@img/sharp-linux-arm64";
  // npm skips an optional package that is made for another Node, as it skips one that it cannot fetch.
  const packages = { ...lock.packages, [path]: { ...lock.packages[path], engines: { node: "<1" } } };
  const root = scratch.writeAll("skipping", { "package-lock.json": JSON.stringify({ ...lock, packages }) });
  expect(() => installPackages(root, ["sharp"], join(root, "out"), { os: "linux", cpu: "arm64" })).toThrow(
    `npm did not install ${path}`,
  );
});
