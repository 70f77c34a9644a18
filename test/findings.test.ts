// One small input with one defect for every code in the catalogue, which must give that code and no other.

import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import sharp from "sharp";
import { afterAll, describe, expect, test, vi } from "vitest";
import { checkBatch } from "#core/armycalc/batch.ts";
import { checkTests } from "#core/armycalc/tests.ts";
import { checkArmy } from "#core/browser.ts";
import { CODES } from "#core/findings/catalogue.ts";
import { placeOf } from "#core/findings/finding.ts";
import { Findings } from "#core/findings/findings.ts";
import { checkFile, LIMITS, readArmy, standalone, tryRenderArmy } from "#core/index.ts";
import { nodeRunner } from "#core/lua/node-runner.ts";
import { createDeadLetterHandler } from "#functions/pipeline/dead-letter.ts";
import { arrivalMessage } from "#functions/pipeline/s3-event.ts";
import { signedTable } from "#functions/stores/signed-stores.ts";
import { folder, patchedZip, renamed, tar, tarGz, unflaggedZip, ZIP_FIELD, zip } from "#test/archives.ts";
import { checkSources } from "#test/box-sources.ts";
import { boxFiles, checkBox, tileSheet } from "#test/boxes.ts";
import { ROOT } from "#test/command.ts";
import { sqsEvent } from "#test/events.ts";
import { muster } from "#test/in-process.ts";
import { lowerLimit } from "#test/limits.ts";
import { PICTURE, pngClaiming } from "#test/pictures.ts";
import {
  checkRuleset,
  codesOf,
  costs,
  fields,
  gameFile,
  group,
  judge,
  option,
  rulesetFiles,
  take,
  takeUnit,
  twa,
  UNITS,
  unit,
} from "#test/rulesets.ts";
import { checkSheets, judgeBySheets, UNITS_CSV, workbook } from "#test/sheets.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { EXPECTED } from "./findings.expected.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);

const file = async (bytes) => checkFile("file", await bytes);
const units = (xml) => checkRuleset({ units: xml });
const edited = (name, edit) => checkRuleset({ files: { [name]: edit(rulesetFiles()[name]) } });
const categorised = (uid, name) => unit(uid, `<categories><category>${name}</category></categories>`);
const pictured = (files) => checkRuleset({ units: unit("a", "<thumbnail>a.png</thumbnail>"), files });
const scripted = (validator) => judge({}, { validator });
const scriptEntry = (path) => `<file><name>Same</name><path>${path}</path></file>`;
const rows = (text) => checkSheets({ "units.csv": `Unit,Option,Points,Move\n${text}` });
const factioned = async (army, options) => ({
  report: await judgeBySheets({ "units.csv": "Unit,Faction,Points\nA,Red,1\nB,Blue,1" }, army, options),
});
const cells = (...row) => checkSheets({ "more.xlsx": workbook([["Unit", "Points", "Move"], row]) });
const hiding = (settings) =>
  checkSheets({
    "more.xlsx": workbook(
      [
        ["Unit", "Points", "Move"],
        ["A", 1, 4],
      ],
      settings,
    ),
  });
const project = (json, validator?) =>
  checkRuleset({ validator, files: { "muster.json": JSON.stringify(json), "a.twa": twa() } });
const boxZip = zip(boxFiles());
const jsonArmy = (unitFields) =>
  JSON.stringify({ ruleset: { uid: "game" }, units: [{ uid: "spears", ...unitFields }] });
const hosted = (steps) => async () => steps(await stacks.stack());
const grouped = (attributes, limits = "") => ({
  units: unit("spears", group("g", limits + option("o", costs(5)), attributes)),
});

function within(limit, value, make) {
  return () => {
    lowerLimit(limit, value);
    return make();
  };
}

async function directUpload(stack, message) {
  await stack.ingest(message);
  const { items } = await stack.call("GET", "/v1/uploads", { key: ADMIN_KEY });
  return stack.call("GET", `/v1/uploads/${items[0].id}`);
}

const CASES = {
  "file.cannot-open": async () => ({
    report: JSON.parse(
      (await muster(["check", "absent", "examples/box", "--format", "json"], { cwd: ROOT })).stdout.split(
        "\n",
      )[0],
    ),
  }),
  "archive.not-an-archive": () => file(Buffer.from("hello")),
  "archive.unsupported": () => file(patchedZip(boxZip, ZIP_FIELD.method, 14)),
  "archive.damaged": async () => file((await tarGz(rulesetFiles())).subarray(0, 200)),
  "archive.checksum": () => file(patchedZip(boxZip, ZIP_FIELD.crc, 1)),
  "archive.encrypted": () => file(patchedZip(boxZip, ZIP_FIELD.flags, 1)),
  "archive.too-large": () => file(patchedZip(boxZip, ZIP_FIELD.size, 2 ** 29, 4)),
  "archive.too-many-entries": within("archiveEntries", 100, () => {
    const entries = Array.from({ length: LIMITS.archiveEntries + 1 }, (_, index) => [`f${index}`, ""]);
    return file(zip(Object.fromEntries(entries), { level: 0 }));
  }),
  "archive.wrapped": () => file(gzipSync(boxZip)),
  "archive.too-many-wrappings": [
    () => file(gzipSync(gzipSync(gzipSync(gzipSync(boxZip))))),
    ["archive.too-many-wrappings", ...Array(3).fill("archive.wrapped")],
  ],
  // Short of the longest match, Deflate64 is Deflate.
  "archive.deflate64": () =>
    file(patchedZip(zip({ "board18-18T-A1/README": "Read me.", ...boxFiles() }), ZIP_FIELD.method, 9)),
  "archive.path-too-long": () => file(zip({ ...boxFiles(), [`${"a/".repeat(512)}b`]: "" })),
  "archive.link": () =>
    file(tarGz(rulesetFiles(), [{ name: "link", type: "symlink", linkname: "info.xml" }])),
  "archive.unsafe-path": () => file(zip({ ...boxFiles(), "../outside": "" })),
  "archive.duplicate-entry": () => file([...folder({ "units.xml": "older" }), ...folder(rulesetFiles())]),
  "archive.backslash": () => file(zip(renamed(boxFiles(), (name) => name.replaceAll("/", "\\")))),
  "archive.letter-case": () => pictured({ "media/A.PNG": PICTURE }),
  "archive.name-encoding": () =>
    file(
      unflaggedZip(
        renamed(boxFiles(undefined, { encode: (json) => json.replace("Map", "Мар") }), (name) =>
          name.replace("Map", "\x8c\xa0\xe0"),
        ),
        "latin1",
      ),
    ),
  "archive.unknown-content": () => file(zip({ "notes.txt": "" })),
  "archive.ambiguous-content": () => file(zip({ "a/info.xml": "", "b/info.xml": "" })),
  "text.undeclared-encoding": () =>
    edited("info.xml", (xml) => Buffer.from(xml.replace("Game", "Gâme"), "latin1")),
  "text.unknown-encoding": () => edited("info.xml", (xml) => xml.replace("utf-8", "runic")),
  "text.encoding-mismatch": () =>
    edited("info.xml", (xml) => xml.replace("utf-8", "windows-1250").replace("Game", "Żółw")),
  "xml.malformed": () => units("<unit>"),
  "xml.open-cdata": () =>
    units(
      unit("a", "<description><![CDATA[a</description>") +
        unit("b", "<description><![CDATA[b]]></description>"),
    ),
  "xml.doctype": () => edited("units.xml", (xml) => xml.replace("<units", "<!DOCTYPE units><units")),
  "xml.too-deep": () => units("<unit>".repeat(100)),
  "xml.too-large": within("rulesetXmlBytes", 10_000, () => units(" ".repeat(LIMITS.rulesetXmlBytes))),
  "xml.wrong-root": () => edited("units.xml", () => "<army/>"),
  "xml.missing-element": () => units("<unit><uid>a</uid></unit>"),
  "xml.repeated-element": () => units(unit("a", `${costs(1)}<baseCost>2</baseCost>`)),
  "xml.unknown-element": () => units(unit("a", "<baseCots>1</baseCots>")),
  "xml.unknown-attribute": () => units(unit("a", "", 'mincount="2"')),
  "xml.stray-text": () => units(unit("a", "12")),
  "xml.bad-number": () => units(unit("a", costs("ten"))),
  "json.malformed": () => checkBox(undefined, { encode: (text) => text.replace(/\n}$/, ",\n}") }),
  "json.too-deep": () => judge(`{"units":${"[".repeat(300)}`),
  "json.duplicate-key": () =>
    checkBox(undefined, { encode: (text) => text.replace("{", '{"author": "Twice",') }),
  "picture.converted": async () => pictured({ "media/a.png": await sharp(PICTURE).tiff().toBuffer() }),
  "picture.too-large": () => pictured({ "media/a.png": pngClaiming(9000, 8000) }),
  "report.capped": [
    () => scripted("for i = 1, 101 do twNotice(i) end"),
    [...Array(100).fill("script.notice"), "report.capped"],
  ],

  "ruleset.plain-tar": () => file(tar(rulesetFiles())),
  "ruleset.zip": () => file(zip(rulesetFiles())),
  "ruleset.wrapping-folder": () => file(tarGz(renamed(rulesetFiles(), (name) => `game/${name}`))),
  "ruleset.unsupported-version": () => file(tar({ "info.xml": '<ruleset version="3.0"><novel/></ruleset>' })),
  "ruleset.bad-uid": () => checkRuleset({ uid: "my game" }),
  "ruleset.unusual-uid": () => units(unit("a.b")),
  "ruleset.duplicate-uid": () => units(unit("a") + unit("a")),
  "ruleset.repeated-option-uid": () => units(unit("a", option("o", option("o")))),
  "ruleset.look-alike": () => units(categorised("a", "Core") + categorised("b", "Сore")),
  "ruleset.category-spelling": () => units(categorised("a", "Core") + categorised("b", "core")),
  "ruleset.group-without-uid": () => units(unit("a", `<bonuses>${option("o")}</bonuses>`)),
  "ruleset.units-file-missing": () => edited("info.xml", (xml) => xml.replace("units.xml", "unit.xml")),
  "ruleset.no-units": () => units(""),
  "ruleset.min-above-max": () => units(unit("a", "", 'minCount="3" maxCount="2"')),
  "ruleset.zero-max-count": () => units(unit("a", "", 'maxCount="0"')),
  "ruleset.unreachable-limit": () =>
    units(unit("a", group("g", option("o", "", 'maxCount="1"'), 'minCount="2"'))),
  "ruleset.group-of-groups": () => units(unit("a", group("g", group("h", option("o")), 'maxCount="2"'))),
  "ruleset.unlimited-discount": () => units(unit("a", option("o", costs(-1)))),
  "ruleset.field-case": () => units(unit("a", fields({ move: 4 }))),
  "ruleset.duplicate-field": () => units(unit("a", fields({ Move: 4 }) + fields({ Move: 5 }))),
  "ruleset.picture-missing": () => pictured({}),
  "ruleset.picture-damaged": () => pictured({ "media/a.png": PICTURE.subarray(0, 120) }),
  "ruleset.picture-format": () => pictured({ "media/a.png": "<svg></svg>" }),
  "ruleset.picture-unused": () => checkRuleset({ files: { "media/a.png": PICTURE } }),
  "ruleset.script-missing": () => checkRuleset({ validator: "" }),
  "ruleset.script-name-repeated": () =>
    checkRuleset({
      listed: `<validators>${scriptEntry("a.lua")}${scriptEntry("b.lua")}</validators>`,
      files: { "a.lua": "", "b.lua": "" },
    }),
  "ruleset.script-encoding": () => checkRuleset({ validator: Buffer.from("-- é", "latin1") }),
  "ruleset.script-too-large": () => checkRuleset({ validator: " ".repeat(LIMITS.scriptBytes + 1) }),
  "ruleset.script-syntax": () => checkRuleset({ validator: "if then" }),
  "ruleset.script-crash": () =>
    checkRuleset({ validator: "for _, u in twArmy:units() do twNotice(u.extra.Save + 1) end" }),
  "ruleset.validator-broken": () => checkRuleset({ validator: "twarmy:units()" }),
  // Only scripts that overrun can use up the trial's time, and each of those is a finding too.
  "ruleset.trial-incomplete": [
    async () => {
      lowerLimit("scriptMilliseconds", 500);
      lowerLimit("trialMilliseconds", 450);
      const names = ["a", "b", "c", "d", "e", "f"].map((name) => `${name}.lua`);
      const listed = `<displays>${names.map((name) => `<file><path>${name}</path></file>`).join("")}</displays>`;
      const { report } = await checkRuleset({
        listed,
        files: Object.fromEntries(names.map((name) => [name, "while true do end"])),
      });
      return { report: { findings: report.findings.filter(({ code }) => code !== "ruleset.script-crash") } };
    },
    ["ruleset.trial-incomplete"],
  ],
  "ruleset.uid-removed": hosted(
    async ({ publish }) => (await publish({ units: UNITS + unit("old") })) && publish({ revision: 2 }),
  ),

  "army.unreadable": () => judge("a shopping list"),
  "army.too-large": () => judge({ units: takeUnit("spears").repeat(2001) }),
  "army.too-large-to-render": async () => tryRenderArmy(await judge(), "text", { maxBytes: 10 }),
  "army.bad-json": () => judge(jsonArmy({ count: "many" })),
  "army.unknown-key": () => judge(jsonArmy({ painted: true })),
  "army.unread-content": () => judge({ units: takeUnit("spears", 2, "<Bonus><uid>shields</uid></Bonus>") }),
  "army.exported-fault": () =>
    judge(twa().replace("</army>", "<extraParams><unread>Lost.</unread></extraParams></army>")),
  "army.ambiguous-uid": () =>
    judge(
      { units: takeUnit("spears", 1, take("o")) },
      { units: unit("spears", group("a", option("o")) + group("b", option("o"))) },
    ),
  "army.code-fence": () => judge(`~~~xml\n${twa()}\n~~~`),
  "army.bare-ampersand": () => judge({ name: "A &amp; B & C" }),
  "army.ruleset-unavailable": hosted(async ({ call }) => ({
    report: await call("POST", "/v1/armies/validate", { body: twa() }),
  })),
  "army.ruleset-unnamed": () => judge({ uid: "" }),
  "army.wrong-ruleset": () => judge({ uid: "other" }),
  "army.other-revision": () => judge({ revision: 7 }),
  "army.newer-revision": () => judge({}, {}, { newestRevision: 2 }),
  "army.mixed-batch": hosted(async ({ publish, call }) => {
    for (const uid of ["game", "other"]) await publish({ uid });
    const body = zip({ "a.twa": twa(), "b.twa": twa({ uid: "other" }) });
    return { report: (await call("POST", "/v1/armies/batch", { body })).items[0] };
  }),
  "army.ambiguous-size": () => judge({ size: "1.500" }),
  "army.overridden": () => judge({}, {}, { size: 500 }),
  "army.rechecked": hosted(async ({ publish, call }) => {
    await publish();
    return {
      report: await call(
        "GET",
        `${(await call("POST", "/v1/armies", { body: twa() })).url}?format=json&size=1000`,
      ),
    };
  }),
  "army.md5-mismatch": () => judge({ claims: "<filemd5>00</filemd5>" }),
  "army.unknown-uid": () => judge({ units: takeUnit("dragons") }),
  "army.option-added": () => judge({}, { units: unit("spears", option("o", "", 'minCount="1"')) }),
  "army.count-out-of-limits": () => judge({ units: takeUnit("spears", 2, take("shields", 2)) }),
  "army.group-count": () => judge({}, grouped('minCount="1"')),
  "army.group-cost": () =>
    judge({ units: takeUnit("spears", 1, take("o", 2)) }, grouped("", "<maxCost>5</maxCost>")),
  "army.over-size": () => judge({ size: 24 }),
  "army.broken-rule": () =>
    judge({}, { files: gameFile({ rule: "at most", what: { army: true }, measure: "times", number: 0 }) }),
  "army.no-faction": () => factioned({ units: [] }),
  "army.unknown-faction": () => factioned({ faction: "reds", units: [] }),
  "army.faction-barred": () => factioned({ faction: "red", units: [] }, { factions: ["blue"] }),
  "army.for-opponent": () => factioned({ faction: "red", forOpponent: true, units: [] }),
  "army.not-offered": () => factioned({ faction: "red", units: [{ uid: "b" }] }),
  "army.bad-join": () => factioned({ units: [{ uid: "a", joins: 1 }, { uid: "a" }] }),
  "army.bad-size": async () => ({
    report: await judgeBySheets(
      { "units.csv": "Unit,Per model,Max\nA,1,5 or 10" },
      { units: [{ uid: "a", count: 7 }] },
    ),
  }),
  "script.error": () => scripted('twError("no")'),
  "script.warning": () => scripted('twWarning("hm")'),
  "script.notice": () => scripted('twNotice("so")'),
  "script.unknown": () => judge({}, {}, { validator: "Other" }),
  "script.missing": () => scripted(""),
  "script.not-run": async () =>
    checkArmy(
      readArmy("army.twa", Buffer.from(twa())),
      (await checkRuleset({ validator: "return" })).contents.ruleset,
      { runner: null },
    ),
  "script.failed": () => scripted("error('oops')"),
  "script.overran": within("scriptMilliseconds", 300, () => scripted("while true do end")),
  "script.out-of-time": async () => {
    const ownFindings = async ({ findings }) => ({ findings: findings.list() });
    return {
      report: (
        await checkBatch("zip", zip({ "a.twa": twa() }), {
          judge: ownFindings,
          keep: (report) => report,
          milliseconds: -1,
        })
      ).kept[0],
    };
  },
  "script.display-failed": async () =>
    tryRenderArmy(
      await judge({}, { display: "error('oops')" }, { display: "Sheet" }),
      "html",
      standalone(new Map()),
    ),

  "box.control-too-large": () => checkBox(undefined, { encode: (text) => text.padEnd(65_536) }),
  "box.missing-field": () => checkBox((box) => delete box.tray[0].tile[0].dups),
  "box.bad-value": () => checkBox((box) => (box.tray[0].tile[0].dups = "0")),
  "box.name-too-long": () => checkBox((box) => (box.author = "a".repeat(26))),
  "box.unsafe-text": () => checkBox((box) => (box.author = "O'Test")),
  "box.missing-tray": () => checkBox((box) => box.tray.pop()),
  "box.unknown-tray-type": () => checkBox((box) => (box.tray[1].type = "token")),
  "box.tray-order": () => checkBox((box) => box.tray.push(...box.tray.splice(1, 1))),
  "box.picture-missing": () => checkBox((box) => (box.tray[1].imgLoc = "images/18T-A1/Absent.png")),
  "box.picture-elsewhere": () => checkBox((box) => (box.board.imgLoc = "images/18T-A0/Map.png")),
  "box.picture-format": async () =>
    checkBox(undefined, { pictures: { "Map.png": await sharp(PICTURE).tiff().toBuffer() } }),
  "box.picture-damaged": () => checkBox(undefined, { pictures: { "Map.png": PICTURE.subarray(0, 120) } }),
  "box.cell-off-sheet": () => checkBox((box) => box.tray[2].token.push({ flip: false })),
  "box.encoding": () => checkBox(undefined, { encode: (text) => `\uFEFF${text}` }),
  "box.layout": () => file(zip(renamed(boxFiles(), (name) => name.replace("board18-18T-A1/", "")))),
  "box.cell-blank": () => checkBox((box) => (box.tray[0].tile[1].rots = 2)),
  "box.cell-clipped": async () =>
    checkBox(undefined, { pictures: { "Tiles.png": await tileSheet([3, 1], { height: 390 }) } }),
  "box.step-below-size": () => checkBox((box) => (box.tray[0].xSize = 130)),
  "box.tile-spill": async () => {
    const backdrop =
      '<rect x="11" y="30" width="8" height="90" fill="gold"/><rect x="121" y="30" width="8" height="90" fill="gold"/>';
    return checkBox(undefined, { pictures: { "Tiles.png": await tileSheet([3, 1], { backdrop }) } });
  },
  "box.cell-askew": () => checkBox((box) => (box.tray[1].yStart = 17)),
  "box.grid-askew": () => checkSources({ settings: "Map yStart,70" }),
  "box.too-few-rotations": () => checkSources({ rows: "Track,tile,9,straight.svg,2,,1" }),
  "box.bad-row": () => checkSources({ rows: "Track,tile,9,straight.svg,two" }),
  "box.no-grid": () => checkSources({ files: { "Map.png": PICTURE } }),
  "box.linked-picture": () => checkSources({ files: { "disc.svg": '<svg><image href="a.png"/></svg>' } }),
  "box.grid-off-picture": () => checkBox((box) => (box.board.xStart = 500)),
  "box.orientation": () => checkBox((box) => (box.board.orientation = "F")),
  "box.tile-pitch": () => checkBox((box) => Object.assign(box.board, { xStep: 35, yStep: 61 })),
  "box.opaque-tiles": async () =>
    checkBox(undefined, {
      pictures: {
        "Tiles.png": await tileSheet([3, 1], { backdrop: '<rect width="260" height="410" fill="white"/>' }),
      },
    }),
  "box.flip": () => checkBox((box) => (box.tray[1].token[0].flip = "true")),
  "box.unusual-rots": async () =>
    checkBox((box) => (box.tray[0].tile[0].rots = 4), {
      pictures: { "Tiles.png": await tileSheet([4, 1], { height: 540 }) },
    }),
  "box.empty-tray": () => checkBox((box) => (box.tray[1].token = [])),
  "box.missing-label": () => checkBox((box) => delete box.tray[0].tName),
  "box.awkward-name": () => checkBox((box) => (box.author = "This & that")),
  "box.link-not-http": () => checkBox((box) => (box.links = [{ link_name: "Rules", link_url: "rules.pdf" }])),
  "box.undeclared-cell": () => checkBox((box) => box.tray[0].tile.pop()),
  "box.fraction": () => checkBox((box) => (box.market.xStep = 50.5)),
  "box.quoted-number": () => checkBox((box) => (box.market.xStep = "50")),
  "box.unknown-key": () => checkBox((box) => (box.comment = "")),
  "box.unused-file": () => checkBox(undefined, { pictures: { "Spare.png": PICTURE } }),
  "box.bad-project": () => file(zip({ ...boxFiles(), "board18-18T-A1/muster.json": "[]" })),
  "box.id-mismatch": () => checkBox((box) => (box.version = "A2")),

  "sheet.unsupported": () => checkSheets({ "old.xls": Buffer.from("d0cf11e0a1b11ae1", "hex") }),
  "sheet.damaged": () => rows('A,,1\n"B,,2'),
  "sheet.too-large": within("sheetCells", 1000, () => rows(",".repeat(LIMITS.sheetCells))),
  "sheet.encoding": () => checkSheets({ "units.csv": Buffer.from("Unit,Points\nPiqu\xe9,1", "latin1") }),
  "sheet.no-header": [
    () => checkFile("a.csv", Buffer.from("Name,Cost\nA,1")),
    ["sheet.no-header", "sheet.skipped"],
  ],
  "sheet.unnamed": () => checkSheets({ "game.csv": "Setting,Value\nAuthor,Ann" }, { fileName: "Units.zip" }),
  "sheet.skipped": () => checkSheets({ "notes.csv": "Bring,dice" }),
  "sheet.lone-quote": () => rows('A,,1,"\nB,,2,6"'),
  "sheet.hidden-column": () => hiding({ beside: '<cols><col min="3" max="3" hidden="1"/></cols>' }),
  "sheet.hidden-row": () => hiding({ marks: { 2: 'hidden="1"' } }),
  "sheet.struck-out": () => cells("A", 1, { v: 4, struck: true }),
  "sheet.conflicting-setting": () => checkSheets({ "more.csv": "Name,Other\nUnit,Points\nA,1" }),
  "sheet.other-folder": () => checkSheets({ "old/draft.csv": "Unit,Points\nDragon,99" }),
  "sheet.similar-categories": () => checkSheets({ "more.csv": "Unit,Category,Points\nA,Cores,1" }),
  "sheet.contradiction": () =>
    checkSheets({ "rules.csv": "What,Rule,Value\nCore,at least,3\nCore,at most,2" }),
  "sheet.named-after-file": () => checkFile("a.csv", Buffer.from(UNITS_CSV)),
  "sheet.repeated-column": () => checkSheets({ "units.csv": "Unit,Points,points\nA,1,2" }),
  "sheet.doubtful-column": () => checkSheets({ "units.csv": "Unit,Points,Per modle\nA,1,2" }),
  "sheet.public-column": () => checkSheets({ "units.csv": "Unit,Points,Notes\nA,1,Too cheap" }),
  "upload.not-newest": hosted(
    async ({ publish }) => (await publish({ revision: 20 })) && publish({ revision: 3 }),
  ),
  "upload.new-game": hosted(({ upload }) => upload(Buffer.from(`Name,Game\nRevision,2\n${UNITS_CSV}`))),
  "sheet.stray-cell": () => checkSheets({ "units.csv": "Unit,Points,\nA,1,ask" }),
  "sheet.shifted-row": () => rows("A,,0,5,6"),
  "sheet.misplaced-row": () => rows(",Spears,1\nA,,1"),
  "sheet.doubtful-row": () => rows("HEROES\nA,,1"),
  "sheet.bad-number": () => rows("A,,ten"),
  "sheet.ambiguous-number": () => rows("A,,1.500"),
  "sheet.date": () => cells("A", 1, { v: 46024, format: 14 }),
  "sheet.like-a-date": () => rows("A,,1,02-Jan"),
  "sheet.no-value": () => cells("A", { f: "1+1" }),
  "sheet.unknown-name": () => checkSheets({ "rules.csv": "What,Rule,Value\nMilita,at most,1" }),
  "sheet.unknown-setting": () => checkSheets({ "game.csv": "Setting,Value\nName,Game\nRevison,2" }),
  "sheet.bad-rule": () => checkSheets({ "rules.csv": "What,Rule,Value\nMilitia,no more than,1" }),
  "sheet.bad-row": () => checkSheets({ "terms.csv": "Term,Text,Link\nSwift,Runs.,example.org" }),
  "sheet.similar-factions": () =>
    checkSheets({ "units.csv": "Unit,Faction,Points\nA,Reavers,1\nB,Reaver,1" }),
  "ruleset.repeated-name": () => checkSheets({ "terms.csv": "Term,Text\nSwift,Runs.\nswift,Flies." }),
  "ruleset.bad-faction": () => checkSheets({ "factions.csv": "Faction,Based on\nRed,Blue\nBlue,Red" }),
  "ruleset.unknown-term": () =>
    checkSheets({ "units.csv": "Unit,Points,Special rules\nA,1,Swift\nB,1,Swift (2)" }),
  "ruleset.bad-change": () => checkSheets({ "changes.csv": "What,Change,To\nSpears,Category,Rare" }),
  "ruleset.bad-sum": () =>
    checkSheets({
      "units.csv": "Unit,Points,Move\nA,1,two",
      "rules.csv": "What,Rule,Value\nA,at most,3 Move",
    }),
  "ruleset.doubtful-rule": () => checkSheets({ "changes.csv": "What,Change,To\nMilitia,Move,+2" }),
  "ruleset.file-unused": () => checkRuleset({ files: { "notes.txt": "Secret" } }),
  "ruleset.bad-project": () => project({ tests: [{ army: "a.twa", point: 1 }] }),
  "ruleset.bad-game-file": () =>
    checkRuleset({ files: gameFile({ rule: "requires", what: { army: true }, other: { units: ["x"] } }) }),
  "ruleset.test-failed": () => project({ tests: [{ army: "a.twa", points: 1 }] }),
  async "ruleset.tests-incomplete"() {
    const { tests, ruleset } = (await project({ tests: [{ army: "a.twa" }] })).contents;
    const findings = new Findings();
    vi.spyOn(performance, "now").mockReturnValueOnce(-LIMITS.testMilliseconds);
    await checkTests(tests, ruleset, nodeRunner, findings);
    vi.restoreAllMocks();
    return { report: { findings: findings.list() } };
  },
  "report.strict": [
    hosted(({ publish }) => publish({ info: "<autor/>", files: { "muster.json": '{"strict":true}' } })),
    ["report.strict", "xml.unknown-element"],
  ],

  "upload.unknown-publisher": hosted(async (stack) =>
    directUpload(stack, await stack.put("inbox/nobody/game.twr", await tarGz(rulesetFiles()))),
  ),
  "upload.key-withdrawn": hosted(async ({ addPublisher, call, request, put, ingest }) => {
    const { id, fields: form } = await call("POST", "/v1/uploads", {
      key: await addPublisher("gone"),
      json: { filename: "a" },
    });
    await sleep(2);
    await request("DELETE", "/v1/publishers/gone/key", { key: ADMIN_KEY });
    await sleep(2);
    await ingest(await put(form.key, await tarGz(rulesetFiles())));
    return call("GET", `/v1/uploads/${id}`);
  }),
  "upload.unaddressable": hosted(({ upload }) => {
    const files = boxFiles((box) => (box.version = "latest"), {
      encode: (text) => text.replaceAll("18T-A1", "18T-latest"),
    });
    return upload(zip(renamed(files, (name) => name.replaceAll("18T-A1", "18T-latest"))));
  }),
  "upload.form-used": hosted(async (stack) =>
    directUpload(stack, await stack.put(`inbox/admin/${(await stack.publish()).id}`, Buffer.from("more"))),
  ),
  "upload.name-alike": hosted(
    async ({ publish, addPublisher }) =>
      (await publish()) && publish({ uid: "GAME" }, await addPublisher("other")),
  ),
  "upload.revision-reserved": hosted(({ publish }) => publish({ revision: 10 ** 15 })),
  "upload.box-playtest": hosted(({ upload }) => upload(zip(boxFiles()), ADMIN_KEY, { playtest: true })),
  "upload.gone": hosted((stack) =>
    directUpload(stack, arrivalMessage({ key: "inbox/admin/game.twr", size: 1, versionId: "deleted" })),
  ),
  "upload.not-owner": hosted(
    async ({ publish, addPublisher }) =>
      (await publish()) && publish({ revision: 2 }, await addPublisher("other")),
  ),
  "upload.revision-taken": hosted(async ({ publish }) => (await publish()) && publish({ name: "Changed" })),
  "upload.revision-spent": hosted(
    async ({ publish, request }) =>
      (await publish()) && (await request("DELETE", "/v1/rulesets/game/1", { key: ADMIN_KEY })) && publish(),
  ),
  "upload.duplicate": hosted(async ({ publish }) => (await publish()) && publish()),
  "upload.restored": [
    hosted(async (stack) => (await stack.publish()) && (await stack.damage("manifest")) && stack.publish()),
    ["upload.duplicate", "upload.restored"],
  ],
  "upload.download-lost": [
    hosted(
      async (stack) =>
        (await stack.publish()) &&
        (await stack.damage("download")) &&
        stack.upload(await tarGz({ ".DS_Store": "", ...rulesetFiles() })),
    ),
    ["upload.download-lost", "upload.duplicate"],
  ],
  "upload.not-compared": hosted(
    async (stack) =>
      (await stack.publish()) && (await stack.damage("ruleset")) && stack.publish({ revision: 2 }),
  ),
  "upload.failed": hosted(async ({ send, call, services }) => {
    const { id, message } = await send(Buffer.from("any"));
    await createDeadLetterHandler(services)(sqsEvent(message));
    return call("GET", `/v1/uploads/${id}`);
  }),
};

test("every code has a case", () => {
  expect(Object.keys(CASES).sort()).toEqual([...CODES].sort());
});

test("the inputs that the cases start from have no finding", async () => {
  expect(readArmy("army.twa", Buffer.from(twa())).findings.list()).toEqual([]);
  for (const { report } of [await checkRuleset(), await checkBox(), await judge()])
    expect(report.findings).toEqual([]);
});

describe("one defect gives one finding", () => {
  test.each(Object.entries(CASES))("%s", async (code, entry) => {
    const [make, expected] = Array.isArray(entry) ? entry : [entry, [code]];
    const { report } = await make();
    expect(codesOf(report)).toEqual(expected);
    const finding = report.findings.find((each) => each.code === code);
    expect(finding.message).not.toMatch(/undefined|\[object|NaN|^$/);
    const { text = "", start = 0, length = 0 } = finding.excerpt ?? {};
    const seen = [finding.severity, placeOf(finding), finding.path, text.slice(start, start + length)]
      .filter(Boolean)
      .join(" ");
    expect(seen).toEqual(EXPECTED[code]);
  });
});
