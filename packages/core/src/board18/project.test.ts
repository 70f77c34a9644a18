import { describe, expect, test } from "vitest";
import { checkFile } from "#core/index.ts";
import { zip } from "#test/archives.ts";
import { checkSources, sourceFiles } from "#test/box-sources.ts";
import { boxFiles } from "#test/boxes.ts";

const PAPERS = {
  "README.md": "Draft",
  "docs/rules.txt": "Rules",
  "docs/contract.txt": "Private",
  "docs/.env": "Key",
};
const inBox = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`board18-18T-A1/${path}`, content]));

describe.each([
  ["a box", (files) => ({ ...boxFiles(), ...inBox(files) })],
  ["a box's sources", (files) => sourceFiles({ files })],
])("the muster.json in a zip of %s", (_, filesWith) => {
  const check = (project) =>
    checkFile("box.zip", zip(filesWith({ ...PAPERS, "muster.json": JSON.stringify(project) })));

  test("keeps what it ignores private, even by name, and can ask to be strict", async () => {
    const ignore = ["contract.txt", "README.md", "0-*.png"];
    const { report, contents } = await check({ strict: true, include: ["docs/"], ignore });
    expect(report.valid).toBe(true);
    expect(JSON.stringify(report)).not.toContain("contract");
    expect(contents.isStrict).toBe(true);
    const published = new Map(contents.files.map(([path, bytes]) => [path.replace(/^[^/]*\//, ""), bytes]));
    expect(Object.keys(PAPERS).filter((path) => published.has(path))).toEqual(["docs/rules.txt"]);
    expect(JSON.parse(Buffer.from(published.get("muster.json"))).ignore).toEqual([]);
  });

  test("publishes a hidden file only by its name", async () => {
    const { contents } = await check({ include: ["docs/.env"] });
    expect(contents.files.filter(([path]) => path.endsWith("/docs/.env"))).toHaveLength(1);
  });

  test("is refused with a Windows slash, which would ignore nothing", async () => {
    const { report } = await check({ include: ["**"], ignore: ["docs\\", "\\#notes"] });
    expect(report.findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { code: "box.bad-project", path: "/ignore/0", args: { cause: "backslash" } },
    ]);
  });

  test("is refused with a misspelt key, which would publish what it meant to keep back", async () => {
    const { report } = await check({ include: ["docs/"], ignroe: ["contract.txt"] });
    expect(report.findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { code: "box.bad-project", hint: 'Did you mean "ignore"?' },
    ]);
  });
});

test("the sheet that a box is made from is never published, and a fault beside it is told once", async () => {
  const { report, contents } = await checkSources({
    files: { "muster.json": '{"include":[],"include":["*.csv"]}' },
  });
  expect(contents.files.filter(([path]) => path.endsWith(".csv"))).toEqual([]);
  expect(report.findings).toMatchObject([{ file: "muster.json" }]);
});
