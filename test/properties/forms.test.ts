import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkFile, pack } from "#core/index.ts";
import { folder } from "#test/archives.ts";
import { boxFiles, checkBox } from "#test/boxes.ts";
import { judge, take, takeUnit, twa } from "#test/rulesets.ts";
import { holds, NAME, richFiles, trees, unitsOf } from "./generated.ts";
import { ENCODINGS, packings, textForms } from "./saved-forms.ts";

const PACKAGING =
  /^(archive\.(backslash|letter-case)|ruleset\.(zip|plain-tar|wrapping-folder)|box\.(layout|encoding))$/;

/** A result without what is bound to differ: the file's hashes, the names of its pictures, and remarks on its packaging. */
function resultOf({ report, contents }) {
  const facts = JSON.stringify([report.manifest, contents.ruleset], (key, value) =>
    /md5|sha256/i.test(key) ? undefined : value,
  );
  return {
    valid: report.valid,
    facts: facts.replaceAll(".PNG", ".png"),
    findings: report.findings.filter(({ code }) => !PACKAGING.test(code)).map(({ message }) => message),
  };
}

describe("files as people save them give the same result", () => {
  test("rulesets", async () => {
    const clean = resultOf(await checkFile("game", folder(richFiles())));
    expect(clean).toMatchObject({ valid: true, findings: [] });
    await holds(120, textForms, packings, async (text, packing) => {
      const files = richFiles();
      const saved = {
        ...files,
        "info.xml": text.save(files["info.xml"]),
        "units.xml": text.save(files["units.xml"]),
        "rules.lua": `\uFEFF${files["rules.lua"].replace("\n", text.lineEnd)}`,
      };
      expect(resultOf(await checkFile("any name.bin", await packing.save(saved)))).toEqual(clean);
    });
  });

  test("armies", async () => {
    const army = twa({ name: NAME, units: takeUnit("spears", 2, take("shields", 1)) });
    const clean = (await judge(army)).report;
    await holds(60, textForms, async (text) => {
      expect((await judge(text.save(army))).report).toEqual(clean);
    });
  });

  test("boxes", async () => {
    const clean = resultOf(await checkBox());
    await holds(40, packings, fc.constantFrom("utf8", "bom", "utf16le"), async (packing, encoding) => {
      const files = boxFiles(undefined, {
        encode: (json) => ENCODINGS[encoding](json.replaceAll("\n", "\r\n")),
      });
      expect(resultOf(await checkFile("box (1).zip", await packing.save(files)))).toEqual(clean);
    });
  });
});

test("packing changes no result, mends the packaging, and is reproducible", () =>
  holds(50, fc.option(trees), packings, async (tree, packing) => {
    const before = await checkFile(
      "file",
      await packing.save(tree ? richFiles(unitsOf(tree)) : boxFiles((box) => (box.tray[0].tile[1].rots = 2))),
    );
    const packed = await pack(before.contents);
    const after = await checkFile("file", packed);
    expect(resultOf(after)).toEqual(resultOf(before));
    expect(after.report.findings.filter(({ code }) => PACKAGING.test(code))).toEqual([]);
    expect(Buffer.compare(await pack(after.contents), packed)).toBe(0);
  }));
