import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkFile, FORMAT_NAMES, pack, renderArmy, standalone } from "#core/index.ts";
import { folder, renamed, tar, tarGz, zip } from "#test/archives.ts";
import { boxFiles, checkBox } from "#test/boxes.ts";
import { PICTURE } from "#test/pictures.ts";
import {
  costs,
  fields,
  group,
  judge,
  option,
  rulesetFiles,
  take,
  takeGroup,
  takeUnit,
  twa,
  unit,
} from "#test/rulesets.ts";

const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 18, numRuns });

/** Costs are in hundredths, so that the second statement of the rule can use whole numbers. */
const cents = fc.integer({ min: -500, max: 5000 });
const { choices } = fc.letrec((tie) => ({
  choices: fc.oneof(
    { maxDepth: 3, withCrossShrink: true },
    fc.constant([]),
    fc.array(tie("choice"), { maxLength: 3 }),
  ),
  choice: fc.record({
    isGroup: fc.boolean(),
    wrapped: fc.boolean(),
    base: cents,
    perModel: cents,
    count: fc.nat(3),
    inner: tie("choices"),
  }),
}));
const trees = fc.array(
  fc.record({ base: cents, perModel: cents, models: fc.integer({ min: 1, max: 30 }), inner: choices }),
  { minLength: 1, maxLength: 4 },
);

const priced = ({ base, perModel }) => costs((base / 100).toFixed(2), (perModel / 100).toFixed(2));
const declare = (parts, prefix) =>
  parts
    .map((part, index) =>
      part.isGroup
        ? group(prefix + index, declare(part.inner, prefix + index))
        : option(prefix + index, priced(part) + declare(part.inner, prefix + index)),
    )
    .join("");
const unitsOf = (tree) =>
  tree.map((part, index) => unit(`u${index}`, priced(part) + declare(part.inner, "o"))).join("");
const select = (parts, prefix) =>
  parts
    .map((part, index) => {
      const inner = select(part.inner, prefix + index);
      if (!part.isGroup) return take(prefix + index, part.count, inner);
      return part.wrapped ? takeGroup(prefix + index, inner) : inner;
    })
    .join("");
const picksOf = (tree) =>
  tree.map((part, index) => takeUnit(`u${index}`, part.models, select(part.inner, "o"))).join("");

test("points equal a plain second statement of the rule", () =>
  holds(150, trees, async (tree) => {
    const sum = (parts, n) =>
      parts.reduce(
        (total, part) => total + (part.isGroup ? sum(part.inner, n) : part.count * one(part, n)),
        0,
      );
    const one = (part, n) => part.base + n * part.perModel + sum(part.inner, n);
    const expected = tree.map((part) => one(part, part.models));
    const { report } = await judge({ units: picksOf(tree) }, { units: unitsOf(tree) });
    expect(report.army.units.map(({ points }) => points)).toEqual(expected.map((value) => value / 100 + 0));
    expect(report.army.points).toBe(expected.reduce((a, b) => a + b) / 100 + 0);
  }));

test("an army written as .twa or as JSON reads back the same", () =>
  holds(40, trees, async (tree) => {
    const settings = { units: unitsOf(tree) };
    const first = await judge({ units: picksOf(tree) }, settings);
    for (const format of ["twa", "json"]) {
      const again = await judge(await renderArmy(first, format, standalone(new Map())), settings);
      expect(again.report.army).toEqual(first.report.army);
    }
  }));

const NAME = "Żółw i łoś";
const LONG_PICTURE = `${"żółw-".repeat(30)}.png`;
const richFiles = (units = "") =>
  rulesetFiles({
    name: NAME,
    units:
      unit(
        "007",
        `<description>${NAME}</description><thumbnail>${LONG_PICTURE}</thumbnail>${costs(1.5)}${fields({ Move: "4+" })}${option("o")}`,
        'minCount="2"',
      ) + units,
    validator: "twNotice(twArmy.name)\nreturn",
    files: { [`media/${LONG_PICTURE}`]: PICTURE },
  });

const LEGACY = {
  "windows-1250": { Ż: 0xaf, ó: 0xf3, ł: 0xb3, ś: 0x9c, ż: 0xbf },
  "ISO-8859-2": { Ż: 0xaf, ó: 0xf3, ł: 0xb3, ś: 0xb6, ż: 0xbf },
};
const VALUE = />([^<>\s][^<>]*)</g;

const SPELLINGS = {
  references: (xml) =>
    xml.replace(/\P{ASCII}/gu, (letter) =>
      letter === "ó" ? "&#243;" : `&#x${letter.codePointAt(0).toString(16)};`,
    ),
  cdata: (xml) => xml.replace(VALUE, "><![CDATA[$1]]><"),
  comments: (xml) =>
    xml.replace(VALUE, (_, value) => `>${value.slice(0, 1)}<!-- a & <b> -->${value.slice(1)}<?note it's?><`),
  spaces: (xml) => xml.replace(VALUE, ">\n\t $1 \n<").replace('minCount="2"', "minCount = ' 2 '"),
  plain: (xml) => xml,
};
const NAMESPACES = {
  none: (xml) => xml.replace(' xmlns="armycalc"', ""),
  prefixed: (xml) => xml.replace(/<(\/?)(?=[a-z]\w*[ >\n])(?!b>)/g, "<$1ac:").replace("xmlns=", "xmlns:ac="),
  plain: (xml) => xml,
};
const ENCODINGS = {
  utf8: (xml) => Buffer.from(xml),
  bom: (xml) => Buffer.from(`\uFEFF${xml}`),
  utf16le: (xml) => Buffer.from(`\uFEFF${xml.replace("utf-8", "UTF-16")}`, "utf16le"),
  utf16be: (xml) => Buffer.from(`\uFEFF${xml}`, "utf16le").swap16(),
  ...Object.fromEntries(
    Object.entries(LEGACY).map(([name, table]) => [
      name,
      (xml) =>
        Buffer.from([...xml.replace("utf-8", name)].map((letter) => table[letter] ?? letter.charCodeAt(0))),
    ]),
  ),
};
const oneOf = (forms) => fc.constantFrom(...Object.keys(forms));
const textForms = fc
  .record({
    spelling: oneOf(SPELLINGS),
    namespace: oneOf(NAMESPACES),
    encoding: oneOf(ENCODINGS),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  })
  .map((form) => ({
    ...form,
    save: (xml) =>
      ENCODINGS[form.encoding](
        NAMESPACES[form.namespace](SPELLINGS[form.spelling](xml)).replaceAll("\n", form.lineEnd),
      ),
  }));

const LITTER = {
  ".DS_Store": "x",
  "__MACOSX/._info.xml": "x",
  "media/Thumbs.db": "x",
  "._units.xml": "x",
  "desktop.ini": "x",
};
const packings = fc
  .record({
    container: oneOf({ tar, tarGz, zip }),
    prefix: fc.constantFrom("", "./", "My Game (1)/", "./żółw/"),
    spelling: fc.constantFrom("plain", "backslashes", "capitals", "decomposed"),
    litter: fc.boolean(),
    padding: fc.constantFrom(0, 100, 10_240),
  })
  .map((form) => ({
    ...form,
    async save(files) {
      const respell = {
        plain: (name) => name,
        backslashes: (name) => name.replaceAll("/", "\\"),
        capitals: (name) => name.replace(/\.(png|xml|lua)$/, (ending) => ending.toUpperCase()),
        decomposed: (name) => name.normalize("NFD"),
      }[form.spelling];
      const named = renamed({ ...files, ...(form.litter && LITTER) }, (name) => respell(form.prefix + name));
      return Buffer.concat([await { tar, tarGz, zip }[form.container](named), Buffer.alloc(form.padding)]);
    },
  }));

const PACKAGING =
  /^(archive\.(backslash|letter-case)|ruleset\.(zip|plain-tar|wrapping-folder)|box\.(layout|encoding))$/;

/** A result without what is bound to differ: the file's hashes, the names of its pictures, and remarks on its packaging. */
function resultOf({ report, contents }) {
  const facts = JSON.stringify([report.manifest, contents.ruleset], (key, value) =>
    key === "md5" || key === "sha256" ? undefined : value,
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

  test("in a value of a control file", () =>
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
    ));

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
        for (const format of checked.army ? FORMAT_NAMES.filter((name) => name !== "pdf") : []) {
          expect(await renderArmy(checked, format, standalone(new Map()))).toContain(
            String(checked.army.points),
          );
        }
      },
    );
  });
});
