// Installs the package as a user would, in an empty folder. It needs the npm registry.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { ROOT, run, serve } from "#test/command.ts";
import { pdfPages } from "#test/pdf.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const EXAMPLES = "node_modules/pass-muster/examples";
const PROGRAM = `import { readFileSync } from "node:fs";
import { checkArmy, checkFile, readArmy, type Report } from "pass-muster";

const { contents } = await checkFile("game.twr", readFileSync("game.twr"));
if (!contents?.ruleset) throw new Error("no ruleset");
const report: Report = (await checkArmy(readArmy("army", readFileSync("${EXAMPLES}/armies/valid.twa")), contents.ruleset)).report;
// @ts-expect-error Points are a number, which shows that the types are real.
const wrong: string | undefined = report.army?.points;
console.log(String(wrong));
`;

async function succeed(cwd, file, ...words) {
  const result = await run(file, words, { cwd });
  expect(result.status, result.stdout + result.stderr).toBe(0);
  return result;
}

const SOURCES = {
  async "npm pack"() {
    await succeed(ROOT, "npm", "pack", "--pack-destination", scratch.path);
    return join(
      scratch.path,
      readdirSync(scratch.path).find((name) => name.endsWith(".tgz")),
    );
  },
  // This installs the last commit, not the working tree.
  "a git URL": () => `git+file://${ROOT}`,
};

describe.each(Object.entries(SOURCES))("from %s", (name, source) => {
  test("check, render, serve and the library work, without SST", { timeout: 900_000 }, async () => {
    const folder = scratch.writeAll(name.replaceAll(" ", "-"), {
      "package.json": '{ "type": "module" }',
      "use.ts": PROGRAM,
    });
    await succeed(folder, "npm", "install", "--no-audit", "--no-fund", await source());
    expect(existsSync(join(folder, "node_modules/sst"))).toBe(false);

    const command = join(folder, "node_modules/.bin/muster");
    await succeed(folder, command, "check", `${EXAMPLES}/ruleset`, `${EXAMPLES}/box`);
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

    const server = await serve(join(folder, "data"), ["--examples"], { command });
    onTestFinished(() => server.stop());
    expect(await (await fetch(/http\S+twa=\S+/.exec(server.output())[0])).text()).toContain(
      "The Sea Wall Watch",
    );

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
  });
});
