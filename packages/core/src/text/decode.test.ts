import { expect, test } from "vitest";
import { checkFile } from "#core/index.ts";
import { checkBox } from "#test/boxes.ts";
import { checkRuleset, judge, rulesetFiles, twa } from "#test/rulesets.ts";
import { checkSheets } from "#test/sheets.ts";

const bytes = (text) => Buffer.from(text, "latin1");
const wide = (text) => Buffer.from(text, "utf16le");
const info = (edit) => checkRuleset({ files: { "info.xml": edit(rulesetFiles()["info.xml"]) } });
const declaring = (encoding, name) =>
  info((xml) => bytes(xml.replace("utf-8", encoding).replace("Game", name)));
const csv = (content) => checkFile("game.csv", content);

test.each([
  ["a CSV in cp1250", () => csv(bytes("Unit,Points\r\nA,1\r\nLu\xe8i\x9atn\xedci,10")), "sheet.encoding", 3],
  ["a CSV with no name", () => checkFile("upload", bytes("Unit;Points\nPiqu\xe9;1")), "sheet.encoding", 2],
  [
    "a CSV that only begins as UTF-8",
    () => csv(bytes("\xef\xbb\xbfUnit,Points\n\xc3\xa9,1\n\xe9,1")),
    "sheet.encoding",
    3,
  ],
  ["unmarked UTF-16", () => csv(wide("Unit,Points\nA,1")), "sheet.encoding", 1],
  [
    "rules in unmarked UTF-16",
    () => checkSheets({ "r.csv": wide("What,Rule,Value\nCore,at most,1") }),
    "sheet.encoding",
    1,
  ],
  ["XML in unmarked UTF-16", () => info(wide), "text.undeclared-encoding", 1],
  ["XML that is not what it declares", () => declaring("shift_jis", "\x81 "), "text.undeclared-encoding", 5],
  ["a script", () => checkRuleset({ validator: bytes("\n-- \xe9") }), "ruleset.script-encoding", 2],
  [
    "muster.json",
    () => checkRuleset({ files: { "muster.json": bytes('{\n"ignore":["\xe9"]}') } }),
    "text.undeclared-encoding",
    2,
  ],
  [
    "a control file",
    () => checkBox(undefined, { encode: (json) => bytes(json.replace("The", "Th\xe9")) }),
    "text.undeclared-encoding",
    4,
  ],
  ["an army", () => judge(bytes(twa({ name: "\xe9" }))), "text.undeclared-encoding", 4],
  ["an army in JSON", () => judge(bytes('{"units":[],\n"name":"\xe9"}')), "text.undeclared-encoding", 2],
  ["an army in a fence", () => judge(bytes(`Voil\xe0\n~~~\n${twa()}\n~~~`)), "text.undeclared-encoding", 1],
])("%s is not guessed at: one error gives its line and the cure", async (_what, check, code, line) => {
  expect((await check()).report.findings).toMatchObject([
    { code, line, severity: "error", hint: expect.stringContaining("UTF-8") },
  ]);
});

test.each([
  ["windows-1250", "Lu\xe8i\x9atn\xedci", "Lučištníci"],
  ["windows-1252", "Reeve\x92s \x80", "Reeve’s €"],
])("XML that declares %s is read so", async (encoding, written, name) => {
  expect((await declaring(encoding, written)).report).toMatchObject({ findings: [], manifest: { name } });
});

test("a stray NUL in UTF-8 is named as the cause", async () => {
  expect((await csv(bytes("Unit,Points\nA\0,1"))).report.findings).toMatchObject([
    { line: 2, message: expect.stringContaining("NUL") },
  ]);
});
