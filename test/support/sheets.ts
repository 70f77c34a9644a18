import { readdirSync, readFileSync } from "node:fs";
import { checkArmy, checkFile, readArmy } from "#core/index.ts";
import { folder, zip } from "./archives.ts";

export const UNITS_CSV = `Unit,Option,Category,Points,Per model,Min,Max,Move
Militia,,Core,10,4,5,20,6
,Spears,,,0.5,,,
,Drummer,,5,,,2,
`;

export const sheetFiles = (files = {}) => ({
  "game.csv": "Setting,Value\nName,Game\n",
  "units.csv": UNITS_CSV,
  ...files,
});
export const checkSheets = (files = {}, options = {}) =>
  checkFile("game", folder(sheetFiles(files)), options);

/** The sheets of the whole example game. Each edit is a file's name, a text or a pattern in it, and its replacement. */
export function warsFiles(revision = 1, ...edits) {
  const root = new URL("../../examples/sheets/", import.meta.url);
  const names = readdirSync(root).filter((name) => name.endsWith(".csv"));
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(new URL(name, root), "utf8")]));
  for (const [name, old, next] of [["Game.csv", "Revision,1", `Revision,${revision}`], ...edits])
    files[name] = files[name].replace(old, next);
  return files;
}

const WARS_UNITS = {
  "caravan-guild": [
    { uid: "caravan-master", joins: 1, options: [{ uid: "staff" }] },
    { uid: "drovers", count: 20 },
    { uid: "outriders", count: 3 },
  ],
  "ash-pilgrims": [
    { uid: "ember-seer", joins: 1, options: [{ uid: "kindle" }] },
    { uid: "drovers", count: 20, options: [{ uid: "ash-marked" }] },
    { uid: "outriders", count: 3 },
  ],
  "dune-reavers": [
    { uid: "reaver-chief", joins: 1, options: [{ uid: "sabre" }] },
    { uid: "raiders", count: 20 },
  ],
};

/** A valid army of that game, whose leader has joined a unit. */
export const warsArmy = (faction, name = "Host") =>
  JSON.stringify({
    name,
    size: 300,
    ruleset: { uid: "ember-road-wars", revision: 1 },
    faction,
    units: WARS_UNITS[faction],
  });

export async function judgeBySheets(files, army, options) {
  const { report, contents } = await checkSheets(files, { trial: false });
  if (!report.valid) throw new Error(`The fixture is broken: ${report.findings[0].message}`);
  return (
    await checkArmy(
      readArmy("army", Buffer.from(JSON.stringify({ ruleset: { uid: "game", revision: 1 }, ...army }))),
      contents.ruleset,
      options,
    )
  ).report;
}

export const places = ({ report }) =>
  report.findings.map(({ code, sheet, cell }) => `${code} ${sheet}!${cell}`);

const runXml = (run) => `<r>${run.struck ? "<rPr><strike/></rPr>" : "<rPr/>"}<t>${run.struck ?? run}</t></r>`;

/**
 * A workbook of one sheet. A cell is text, a number, or { v, f, t, vm } as the format has them, with a `format`, and
 * `struck` if it is; or { runs }, each of which is text or { struck }. `marks` are the attributes of rows, by number.
 */
export function workbook(rows, { merges = [], marks = {}, beside = "", book = "", parts = {} } = {}) {
  const styles = [{}];
  const cellXml = (value, reference) => {
    if (value === undefined) return "";
    const cell = typeof value === "object" ? value : { v: value };
    const { v, f, t, vm, runs } = cell;
    const head = `<c r="${reference}" s="${cell.format || cell.struck ? styles.push(cell) - 1 : 0}"`;
    if (runs || (typeof v === "string" && !f && !t))
      return `${head} t="inlineStr"><is>${runs?.map(runXml).join("") ?? `<t>${v}</t>`}</is></c>`;
    return `${head}${t ? ` t="${t}"` : ""}${vm ? ` vm="${vm}"` : ""}>${f ? `<f>${f}</f>` : ""}${v === undefined ? "" : `<v>${v}</v>`}</c>`;
  };
  const data = rows.map(
    (row, index) =>
      `<row r="${index + 1}" ${marks[index + 1] ?? ""}>${row.map((value, column) => cellXml(value, String.fromCharCode(65 + column) + (index + 1))).join("")}</row>`,
  );
  const formats = styles.map(({ format }, at) =>
    typeof format === "string" ? `<numFmt numFmtId="${164 + at}" formatCode='${format}'/>` : "",
  );
  const xfs = styles.map(
    ({ format = 0, struck = false }, at) =>
      `<xf numFmtId="${typeof format === "string" ? 164 + at : format}" fontId="${Number(struck)}"/>`,
  );
  const files = {
    "xl/workbook.xml": `<workbook><sheets><sheet name="Army list" r:id="a"/></sheets>${book}</workbook>`,
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="a" Type="x/worksheet" Target="a.xml"/><Relationship Id="b" Type="x/styles" Target="/xl/b.xml"/></Relationships>',
    "xl/a.xml": `<worksheet>${beside}<sheetData>${data.join("")}</sheetData><mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join("")}</mergeCells></worksheet>`,
    "xl/b.xml": `<styleSheet><numFmts>${formats.join("")}</numFmts><fonts><font><strike val="false"/></font><font><strike/></font></fonts><cellXfs>${xfs.join("")}</cellXfs></styleSheet>`,
  };
  return zip(typeof parts === "function" ? parts(files) : { ...files, ...parts });
}

/** A game without points, whose one faction is based on one that is not played. */
export const POINTLESS_FILES = {
  "game.csv": "Setting,Value\nName,Game\nArmy size,none\n",
  "factions.csv": "Faction,Based on,Playable\nConcord,,no\nBastion,Concord,\n",
  "units.csv": "Unit,Option,Faction,Max\nSquad,,Concord,5 or 10\n,Rifle,,models - 1\nMarshal,,,\n,Banner,,\n",
  "changes.csv": "What,Change,To,When,And\nRifle,Max,2,Bastion,Marshal\n",
};
