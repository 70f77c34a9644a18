import sharp from "sharp";
import { expect, test } from "vitest";
import { checkBox, tileSheet } from "#test/boxes.ts";
import { PICTURE } from "#test/pictures.ts";
import { checkRuleset, costs, fields, group, option, unit } from "#test/rulesets.ts";
import { diffRulesets } from "./armycalc/diff/rulesets.ts";
import { diffBoxes } from "./board18/diff.ts";

const ruleset = async (units) => (await checkRuleset({ units })).contents.ruleset;
const box = async (edit?, settings?) => (await checkBox(edit, settings)).report.manifest;
const brief = ({ items }) =>
  items.map(({ type, subject, uid, piece, breaking }) => [type, subject, uid ?? piece, breaking]);

test("units and options that are added, removed and repriced", async () => {
  const before = await ruleset(
    unit("a", costs(5) + option("x", option("y", costs(1))) + option("gone")) + unit("b", option("under")),
  );
  const after = await ruleset(
    unit("c") + unit("a", costs(6) + option("x", option("y", costs(1, 2)) + option("z"))),
  );
  const changes = diffRulesets(before, after);
  expect(brief(changes)).toEqual([
    ["removed", "option", "gone", true],
    ["removed", "unit", "b", true],
    ["repriced", "unit", "a", false],
    ["repriced", "option", "y", false],
    ["added", "unit", "c", false],
    ["added", "option", "z", false],
  ]);
  expect(changes.items[3]).toMatchObject({
    unit: "a",
    before: { costPerUnit: 0 },
    after: { costPerUnit: 2 },
  });
});

test("an option that moves into a new group is still found by saved armies", async () => {
  const changes = diffRulesets(
    await ruleset(unit("a", option("x"))),
    await ruleset(unit("a", group("g", option("x")))),
  );
  expect(brief(changes)).toEqual([
    ["moved", "option", "x", false],
    ["added", "group", "g", false],
  ]);
});

test("an option that outlives its group is still compared", async () => {
  const changes = diffRulesets(
    await ruleset(unit("a", group("g", option("x")))),
    await ruleset(unit("a", option("x", costs(9)), 'maxCount="2"')),
  );
  expect(brief(changes)).toEqual([
    ["removed", "group", "g", true],
    ["changed", "unit", "a", false],
    ["moved", "option", "x", false],
    ["repriced", "option", "x", false],
  ]);
});

test.each([
  ["another group", group("a", "") + group("b", option("x", costs(2)))],
  ["under another option", group("a", "") + group("b", option("y", option("x", costs(2))))],
])("an option that moves to %s is moved, which breaks saved armies", async (_, inner) => {
  const changes = diffRulesets(
    await ruleset(unit("u", group("a", option("x")) + group("b", ""))),
    await ruleset(unit("u", inner)),
  );
  expect(brief(changes).filter(([, , uid]) => uid === "x")).toEqual([
    ["moved", "option", "x", true],
    ["repriced", "option", "x", false],
  ]);
  expect(changes.items[0].message).toContain('is moved from the group "A" to the');
});

const pictured = (picture) => ({
  units: unit("a", "<thumbnail>a.png</thumbnail>"),
  files: { "media/a.png": picture },
});
const sized = (size) => ({ info: `<defaultArmySize>${size}</defaultArmySize>` });
const withUnit = (inner) => ({ units: unit("a", inner) });

test.each([
  [{ validator: "local a" }, { validator: "local b" }, 'The validator "Rules" changes its code.'],
  [{}, { display: "local b" }, 'The display script "Sheet" is added.'],
  [sized(500), sized(750), "The ruleset changes its default army size from 500 to 750."],
  [
    withUnit(fields({ Move: 4 })),
    withUnit(fields({ Move: 5 })),
    'The unit "A" changes its field "Move" from "4" to "5".',
  ],
  [
    withUnit(""),
    withUnit("<categories><category>Rare</category></categories>"),
    'The unit "A" changes its categories from none to "Rare".',
  ],
  [withUnit(""), withUnit("<description>Slow</description>"), 'The unit "A" changes its description.'],
  [pictured(PICTURE), pictured(await tileSheet()), 'The unit "A" changes its picture.'],
  [
    withUnit(option("x") + option("y")),
    withUnit(option("y") + option("x")),
    'The unit "A" has its options in another order.',
  ],
  [
    withUnit(`<bonuses>${option("x")}</bonuses>`),
    withUnit(`<bonuses maxCount="1">${option("x")}</bonuses>`),
    'The group of "X" of the unit "A" changes its maxCount from unbounded to 1.',
  ],
])("change %# to a ruleset is named", async (before, after, message) => {
  const [old, next] = [await checkRuleset(before), await checkRuleset(after)].map(
    ({ contents }) => contents.ruleset,
  );
  expect(diffRulesets(old, next).items.map((item) => item.message)).toEqual([message]);
});

test.each([
  [undefined, { "Map.png": PICTURE }, "The map changes its picture."],
  [(control) => (control.market.xStep = 60), {}, "The market changes its xStep from 50 to 60."],
  [(control) => (control.board.orientation = "F"), {}, 'The map changes its orientation from "P" to "F".'],
  [
    undefined,
    { "Tiles.png": await tileSheet([3, 1], { colours: ["gold", "red"] }) },
    'Tile 1 of "Yellow & more" (tray 0) changes its artwork.',
  ],
  [
    undefined,
    { "Tiles.png": await tileSheet([3, 2]) },
    'The tray "Yellow & more" (tray 0) changes its picture.',
  ],
  [
    (control) => (control.links = [{ link_name: "Rules", link_url: "https://a.test" }]),
    {},
    "The box changes its links.",
  ],
  [
    (control) => (control.tray[1].token[0].flip = false),
    {},
    'Token 0 of "Stations" (tray 1) changes its flip from "true" to "false".',
  ],
])("change %# to a box is named", async (edit, pictures, message) => {
  expect(diffBoxes(await box(), await box(edit, { pictures })).items.map((item) => item.message)).toEqual([
    message,
  ]);
});

test("a changed supply", async () => {
  const { items } = diffBoxes(await box(), await box((control) => (control.tray[0].tile[1].dups = 2)));
  expect(items).toMatchObject([
    { type: "supply", tray: 0, piece: 1, message: expect.stringContaining("from unlimited to 2") },
  ]);
});

test("pieces that change places are known by their artwork", async () => {
  const pictures = { "Tiles.png": await tileSheet([1, 3], { colours: ["orange", "gold"] }) };
  const changes = diffBoxes(
    await box(),
    await box((control) => control.tray[0].tile.reverse(), { pictures }),
  );
  expect(brief(changes)).toEqual([
    ["reordered", "piece", 1, true],
    ["reordered", "piece", 0, true],
  ]);
});

test("the colour under transparent pixels is no artwork, also beside a manifest that has only whole checksums", async () => {
  const resaved = async (sheet) => {
    const { data, info } = await sharp(await sheet)
      .raw()
      .toBuffer({ resolveWithObject: true });
    for (let at = 0; at < data.length; at += 4) if (data[at + 3] === 0) data.fill(255, at, at + 3);
    return box(undefined, { pictures: { "Tiles.png": await sharp(data, { raw: info }).png().toBuffer() } });
  };
  const same = await resaved(tileSheet());
  expect(brief(diffBoxes(await box(), same))).toEqual([["changed", "tray", undefined, false]]);
  expect(
    brief(diffBoxes(await box(), await resaved(tileSheet([3, 1], { colours: ["orange", "gold"] })))),
  ).toEqual(
    expect.arrayContaining([
      ["reordered", "piece", 1, true],
      ["reordered", "piece", 0, true],
    ]),
  );
  const stored = JSON.parse(
    JSON.stringify(same, (key, value) => (key === "visibleFingerprint" ? undefined : value)),
  );
  expect(stored).not.toEqual(same);
  expect(diffBoxes(stored, same).items).toEqual([]);
});

test("a changed sheet is named beside a change of rotations", async () => {
  const pictures = { "Tiles.png": await tileSheet([3, 2]) };
  const next = await box((control) => (control.tray[0].tile[0].rots = 2), { pictures });
  expect(diffBoxes(await box(), next).items.map(({ type }) => type)).toEqual(["changed", "rotations"]);
});

test("trays that change places, and no change at all", async () => {
  expect(
    diffBoxes(await box(), await box((control) => control.tray.unshift(...control.tray.splice(1, 1)))).counts
      .reordered,
  ).toBe(2);
  expect(diffBoxes(await box(), await box()).items).toEqual([]);
});

test("a group without a uid that is put before another breaks nothing", async () => {
  const nameless = (inner) => `<bonuses>${inner}</bonuses>`;
  const changes = diffRulesets(
    await ruleset(unit("a", nameless(option("x")))),
    await ruleset(unit("a", nameless(option("y")) + nameless(option("x")))),
  );
  expect(brief(changes)).toEqual([
    ["added", "group", "", false],
    ["added", "option", "y", false],
  ]);
});

test("a file that a script requires is compared too", async () => {
  const requiring = async (source) =>
    (await checkRuleset({ validator: 'require("lib")', files: { "lib.lua": source } })).contents.ruleset;
  expect(diffRulesets(await requiring("return"), await requiring("twError(1)")).items).toMatchObject([
    { message: 'The Lua file "lib.lua" changes its code.' },
  ]);
});

test.each([
  ["in another group", group("main", option("sword")) + group("off", option("sword")), 'group "OFF"'],
  ["that an army would find first", group("main", option("sword")) + option("sword"), 'unit "A"'],
])("a new namesake %s breaks the armies that name no group", async (_where, inner, holder) => {
  const [before, after] = [
    await ruleset(unit("a", group("main", option("sword")))),
    await ruleset(unit("a", inner)),
  ];
  const changes = diffRulesets(before, after);
  expect([changes.breaking, changes.items[0]]).toMatchObject([
    1,
    { type: "changed", uid: "sword", unit: "a", message: expect.stringContaining(holder) },
  ]);
  expect(diffRulesets(after, after).items).toEqual([]);
});

test("a redrawn rotation is named, also beside another change, and is not hidden by an older manifest", async () => {
  const backdrop = '<rect x="20" y="282" width="10" height="10"/>';
  const pictures = { "Tiles.png": await tileSheet([3, 1], { backdrop, colours: ["gold", "red"] }) };
  const [before, after] = [await box(), await box(undefined, { pictures })];
  const said = (old) => diffBoxes(old, after).items.map(({ message }) => message.replace(/.*\) /, ""));
  expect(said(before)).toEqual(["changes the artwork of its rotation 2.", "changes its artwork."]);
  const stored = JSON.stringify(before, (key, value) => (key === "sideFingerprints" ? undefined : value));
  expect(said(JSON.parse(stored))).toEqual(["changes its picture.", "changes its artwork."]);
});
