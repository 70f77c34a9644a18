import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkFile, FORMAT_NAMES, renderArmy, standalone } from "#core/index.ts";
import { folder, tar, zip } from "#test/archives.ts";
import { boxFiles, checkBox } from "#test/boxes.ts";
import { judge, take, takeUnit, twa } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { holds, richFiles } from "./generated.ts";

describe("no mutation makes a reader throw", () => {
  const TOKENS = [
    "<",
    ">",
    "&",
    '"',
    "</",
    "<!--",
    "<![CDATA[",
    "<?a",
    "&#0;",
    "&#xD800;",
    "<constructor/>",
    '__proto__="1"',
    "{",
    "]",
    ",",
    "null",
    "-1",
    "1e99",
    "0",
    "\0",
    "\uFFFF",
    "../",
  ];
  const edits = fc.array(
    fc.record({
      at: fc.nat(),
      cut: fc.nat(12),
      insert: fc.oneof(
        fc.constantFrom(...TOKENS).map((token) => Buffer.from(token)),
        fc.uint8Array({ maxLength: 3 }),
      ),
    }),
    { minLength: 1, maxLength: 3 },
  );
  const mutate = (content, changes) =>
    changes.reduce(
      (bytes, { at, cut, insert }) =>
        Buffer.concat([
          bytes.subarray(0, at % bytes.length),
          insert,
          bytes.subarray((at % bytes.length) + cut),
        ]),
      Buffer.from(content),
    );
  const expectReport = (report) =>
    expect(report.valid).toBe(!report.findings.some(({ severity }) => severity === "error"));

  test.each([
    ["a ruleset", richFiles()],
    ["a box", boxFiles()],
  ])("in a file of %s", (_, files) =>
    holds(250, fc.constantFrom(...Object.keys(files)), edits, async (name, changes) => {
      expectReport(
        (await checkFile("file", folder({ ...files, [name]: mutate(files[name], changes) }))).report,
      );
    }),
  );

  slowTest("in a value of a control file", () =>
    holds(
      200,
      fc.nat(),
      fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer({ min: -200, max: 200 }), fc.constant(1e9)),
      async (index, value) => {
        const slotsOf = (node) =>
          Object.entries(node).flatMap(([key, child]) => [
            [node, key],
            ...(typeof child === "object" ? slotsOf(child) : []),
          ]);
        const replace = (box) => {
          const [node, key] = slotsOf(box)[index % slotsOf(box).length];
          node[key] = value;
        };
        expectReport((await checkBox(replace)).report);
      },
    ),
  );

  test("in an archive", async () => {
    const plain = await tar(richFiles());
    await holds(
      300,
      fc.constantFrom(plain, gzipSync(plain), zip(richFiles())),
      edits,
      fc.boolean(),
      async (archive, changes, inPlace) => {
        const applied = inPlace
          ? changes.map((change) => ({ ...change, cut: change.insert.length }))
          : changes;
        expectReport((await checkFile("file", mutate(archive, applied))).report);
      },
    );
  });

  test("in an army, or in rendering what is left of it", async () => {
    const army = twa({ units: takeUnit("spears", 2, take("shields", 1)) });
    await holds(
      300,
      fc.constantFrom(army, JSON.stringify((await judge(army)).report.army)),
      edits,
      async (text, changes) => {
        const checked = await judge(mutate(text, changes));
        expectReport(checked.report);
        for (const format of checked.army
          ? FORMAT_NAMES.filter((name) => !["pdf", "cards", "png"].includes(name))
          : []) {
          expect(await renderArmy(checked, format, standalone(new Map()))).toContain(
            String(checked.army.points),
          );
        }
      },
    );
  });
});
