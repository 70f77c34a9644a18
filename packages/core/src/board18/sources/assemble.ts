// A folder of sources as a box: its sheets and its control file are made, and then checked as any others are.

import type { FileTree } from "../../archive/file-tree.ts";
import { Findings } from "../../findings/findings.ts";
import type { Project } from "../../report/project-file.ts";
import { whereIs } from "../../text/source.ts";
import { type BoxContents, checkBox } from "../check.ts";
import { hexSize } from "../check-geometry.ts";
import { ownIdOf } from "../ids.ts";
import { readBoxProject } from "../project.ts";
import { type PieceSheet, pieceSheetsIn } from "./find-sheet.ts";
import { NAME_SETTINGS, REVISES_SETTING } from "./headings.ts";
import { type LaidSheet, layOut } from "./lay-out.ts";
import { MadeControl, placed } from "./made-control.ts";
import { type PieceSize, readPieces, type SourceTray } from "./read-pieces.ts";
import { readBoxSettings } from "./read-settings.ts";
import { Studio } from "./studio.ts";
import { makeSurface } from "./surfaces.ts";

/** With no map to go by, the pieces are still drawn, so that their faults show in the same pass. */
const USUAL_HEX: PieceSize = [100, 116];

/** Nothing, and no finding, if it has no sheet of pieces. */
export async function assembleBox(
  given: FileTree,
  findings: Findings,
): Promise<{ contents?: BoxContents } | undefined> {
  const own = new Findings();
  const project = readBoxProject(given.unwrapped(), own);
  const [sheet, second] = await pieceSheetsIn(project.tree, findings);
  if (!sheet) return undefined;
  findings.absorb(own);
  findings.medium = "sheets";
  if (!second) return { contents: await assemble(sheet, project, findings) };
  const where = whereIs(sheet.table.at(sheet.header.index, 0));
  findings.add("box.bad-row", { cause: "second", where }, second.table.at(second.header.index, 0));
  return {};
}

/** BOARD18 puts the name in a URL as it is. */
function sheetName(tray: SourceTray | undefined, index: number): string {
  return `${index}-${tray?.name.text.replace(/[^A-Za-z\d]+/g, "").slice(0, 30)}.png`;
}

function trayObject({ name, type, pieces }: SourceTray, imgLoc: string, { grid, sides }: LaidSheet): object {
  const list = pieces.map(({ name, supply, at }, index) =>
    placed(
      { name, dups: supply, ...(type === "tile" ? { rots: sides[index] } : { flip: sides[index] === 2 }) },
      (key) => at(key === "rots" && pieces[index]?.rotations ? "rotations" : "picture"),
    ),
  );
  return placed(
    { type, tName: name.text, imgLoc, ...grid, [type === "tile" ? "tile" : "token"]: list },
    () => name,
  );
}

async function assemble(
  sheet: PieceSheet,
  project: Project,
  findings: Findings,
): Promise<BoxContents | undefined> {
  const { tree, included } = project;
  const header = sheet.table.at(sheet.header.index, 0);
  const settings = readBoxSettings(sheet, findings);
  const [bname = "", version = "", author = ""] = Object.values(NAME_SETTINGS).map(
    (setting) =>
      settings.values.get(setting)?.text ??
      findings.refuse("box.bad-row", { cause: "setting", setting }, header),
  );
  const trays = readPieces(sheet, findings);
  const studio = new Studio(tree, findings);
  const board = await makeSurface("board", settings, header, studio);
  const market = await makeSurface("market", settings, header, studio);
  const sheets: (LaidSheet | undefined)[] = [];
  for (const tray of trays) sheets.push(await layOut(tray, board ? hexSize(board.grid) : USUAL_HEX, studio));
  // With any of these errors, the box would lack something that its sources have.
  if (!board || !market || findings.hasErrors || !sheets.every((laid) => laid !== undefined))
    return undefined;

  for (const path of tree.paths)
    if (path !== sheet.table.path && !studio.used.has(path) && !included.has(path))
      findings.add("box.unused-file", { cause: "unlisted", path }, { file: path });
  const id = ownIdOf({ bname, version }, "");
  const imgLoc = (name: string): string => `images/${id}/${name}`;
  const orientation = board.grid.xStep > board.grid.yStep ? "F" : "P";
  const links = settings.links.map(([name, url]) =>
    placed({ link_name: name.text, link_url: url.text }, (key) => (key === "link_name" ? name : url)),
  );
  const control = new MadeControl(
    placed(
      {
        bname,
        version,
        author,
        board: placed({ imgLoc: imgLoc(board.name), orientation, ...board.grid }, board.at),
        market: placed({ imgLoc: imgLoc(market.name), ...market.grid }, market.at),
        tray: sheets.flatMap((laid, index) =>
          trays[index] ? trayObject(trays[index], imgLoc(sheetName(trays[index], index)), laid) : [],
        ),
        ...(links.length > 0 && { links }),
      },
      (key) => settings.values.get((NAME_SETTINGS as Record<string, string>)[key] ?? "") ?? header,
    ),
  );
  const made = tree.with([
    ...[...tree.files].filter(([path]) => included.has(path) && path !== sheet.table.path),
    ...[board, market].map(({ name, bytes }) => [`${id}/${name}`, bytes] as const),
    ...sheets.map(({ bytes }, index) => [`${id}/${sheetName(trays[index], index)}`, bytes] as const),
    [`${id}.json`, Buffer.from(control.text)],
  ]);
  const contents = await checkBox({ tree: made, container: "folder" }, `${id}.json`, findings, {
    control,
    project,
  });
  return contents && { ...contents, medium: "sheets", revises: settings.values.get(REVISES_SETTING)?.text };
}
