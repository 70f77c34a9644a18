// Installs the package as a user would, in an empty folder. It needs the npm registry.

import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { VERSION } from "#core/version.ts";
import { ROOT, run, serve } from "#test/command.ts";
import { environmentWithNpm, NPM_MAJORS } from "#test/npm.ts";
import { pdfPages } from "#test/pdf.ts";
import { startReceiver } from "#test/receiver.ts";
import { scratchFolder } from "#test/scratch.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const EXAMPLES = "node_modules/pass-muster/examples";
const PROGRAM = `import { readFileSync } from "node:fs";
import { checkArmy, checkFile, readArmy, type Report } from "pass-muster";
import { priceArmy } from "pass-muster/browser";

const { contents } = await checkFile("game.twr", readFileSync("game.twr"));
if (!contents?.ruleset) throw new Error("no ruleset");
const report: Report = (await checkArmy(readArmy("army", readFileSync("${EXAMPLES}/armies/valid.twa")), contents.ruleset)).report;
// @ts-expect-error Points are a number, which shows that the types are real.
const wrong: string | undefined = report.army?.points;
if (priceArmy({ units: [] }, contents.ruleset).points !== 0) throw new Error("no price");
console.log(String(wrong));
`;

async function succeed(cwd, file, ...words) {
  const result = await run(file, words, { cwd });
  expect(result.status, result.stdout + result.stderr).toBe(0);
  return result;
}

const MANUAL = readFileSync(join(ROOT, "docs/library.md"), "utf8");
/** This gives the last commit, not the working tree. */
const REPOSITORY_URL = `file://${ROOT}`;
const TARBALL = join(scratch.path, `pass-muster-${VERSION}.tgz`);
const SLOW = { timeout: 900_000 };

const shells = {};
beforeAll(async () => {
  for (const major of NPM_MAJORS) shells[major] = environmentWithNpm(major, scratch.path);
  await succeed(ROOT, "npm", "pack", "--pack-destination", scratch.path);
});

/** Runs the manual's own install line in a new project, and gives that project's folder. */
async function install(name, major, line, variables) {
  const folder = scratch.writeAll(name, { "package.json": '{ "type": "module" }', "use.ts": PROGRAM });
  const env = { ...shells[major], npm_config_audit: "false", RUNNER_TEMP: folder, ...variables };
  const result = await run("sh", ["-c", line], { cwd: folder, env });
  expect(result.status, result.stdout + result.stderr).toBe(0);
  return folder;
}

const documented = (ending) => new RegExp(`npm install .*${ending}$`, "m").exec(MANUAL)[0];
const installFromGit = (major) =>
  install(`git-${major}`, major, documented('REPOSITORY_URL"'), { REPOSITORY_URL });

/** A check loads both sharp's binary and Lua's wasm. */
async function expectCheckToWork(folder) {
  await succeed(folder, "node_modules/.bin/muster", "check", `${EXAMPLES}/ruleset`, `${EXAMPLES}/box`);
}

/** The command, local mode and the library, without SST. */
async function expectAllToWork(folder) {
  expect(existsSync(join(folder, "node_modules/sst"))).toBe(false);

  const command = join(folder, "node_modules/.bin/muster");
  await expectCheckToWork(folder);
  await succeed(folder, command, "pack", `${EXAMPLES}/ruleset`, "-o", "game.twr");
  await succeed(
    folder,
    command,
    "render",
    `${EXAMPLES}/armies/valid.twa`,
    "--ruleset",
    "game.twr",
    "-o",
    "army.pdf",
  );
  expect((await pdfPages(readFileSync(join(folder, "army.pdf"))))[0]).toContain("497.5 / 500 points");
  const army = `${EXAMPLES}/armies/valid.twa`;
  await succeed(folder, command, "render", army, "--ruleset", "game.twr", "-o", "army.png");
  expect(readFileSync(join(folder, "army.png")).subarray(1, 4).toString()).toBe("PNG");

  const server = await untilTestEnds(serve(join(folder, "data"), ["--examples"], { command }));
  expect(await (await fetch(/http\S+twa=\S+/.exec(server.output())[0])).text()).toContain(
    "The Sea Wall Watch",
  );

  await succeed(folder, command, "init", "mine");
  const workbook = readdirSync(join(folder, "mine")).find((name) => name.endsWith(".xlsx"));
  await succeed(folder, command, "convert", `mine/${workbook}`, "--uid", "mine", "-o", "mine.twr");
  expect((await server.upload("mine.twr", readFileSync(join(folder, "mine.twr")))).status).toBe("published");
  for (const path of [
    "/build/mine",
    "/assets/build.js",
    "/assets/lua-worker.js",
    "/assets/lua.wasm",
    "/sw.js",
  ])
    expect((await fetch(server.url + path, { method: "HEAD" })).status, path).toBe(200);

  const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
  await succeed(
    folder,
    join(ROOT, "node_modules/.bin/tsc"),
    "use.ts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    ...types,
  );
  expect((await succeed(folder, process.execPath, "use.js")).stdout).toBe("497.5\n");
}

test("from npm pack, everything works", SLOW, async () => {
  const line = documented("\\.tgz").replace("path/to", scratch.path);
  await expectAllToWork(await install("packed", 12, line));
});

test("from a git URL under npm 12, which runs no install script, everything works", SLOW, async () => {
  await expectAllToWork(await installFromGit(12));
});

test.each([10, 11])("from a git URL under npm %i, a check works", SLOW, async (major) => {
  await expectCheckToWork(await installFromGit(major));
});

test.each([
  ["a git URL", 12],
  ["a tarball's URL", 10],
  ["a tarball's URL", 11],
  ["a tarball's URL", 12],
])("the GitHub workflow installs from %s under npm %i", SLOW, async (source, major) => {
  const host = await startReceiver((_request, response) => response.end(readFileSync(TARBALL)));
  onTestFinished(host.stop);
  const MUSTER_SOURCE =
    source === "a git URL" ? `git+${REPOSITORY_URL}` : new URL("muster.tgz", host.url).href;
  const name = `workflow-${major}-${MUSTER_SOURCE.slice(0, 3)}`;
  await expectCheckToWork(
    join(await install(name, major, documented('is not set}"'), { MUSTER_SOURCE }), "muster"),
  );
});

test("in a fresh clone, the README's npm ci && npm start serves under npm 12", SLOW, async () => {
  await succeed(scratch.path, "git", "clone", "--quiet", REPOSITORY_URL, "clone");
  // A group of its own, since npm does not pass a signal on to the server.
  const shell = spawn("sh", ["-c", "npm ci --no-audit 2>&1 && npm start -- --port 0 2>&1"], {
    cwd: join(scratch.path, "clone"),
    env: shells[12],
    detached: true,
  });
  onTestFinished(() => shell.exitCode === null && process.kill(-shell.pid, "SIGKILL"));
  let output = "";
  shell.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await vi.waitUntil(() => output.includes("admin-key)") || shell.exitCode !== null, SLOW);
  expect(output).toContain("twa=");
  expect(output).not.toContain("install-scripts");
  expect(await (await fetch(/http\S+twa=\S+/.exec(output)[0])).text()).toContain("The Sea Wall Watch");
});
