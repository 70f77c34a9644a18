// A spreadsheet as a ruleset: its sheets are compiled to plain files, and those are checked as any others are.

import { cleanPath } from "../../archive/clean-path.ts";
import { FileTree } from "../../archive/file-tree.ts";
import { baseName, folderOf } from "../../archive/paths.ts";
import { Findings } from "../../findings/findings.ts";
import { Halt } from "../../findings/words.ts";
import { foreignBook, LOCK_FILE, SHEET_FILE } from "../../sheet/tables.ts";
import { isWorkbook } from "../../sheet/workbook.ts";
import type { Spot } from "../../text/source.ts";
import type { XmlElement } from "../../xml/element.ts";
import { madeElement, writeXml } from "../../xml/write.ts";
import { looksLikeArmy } from "../army/read.ts";
import { checkOpened, INFO_FILE, type RulesetContents } from "../check-ruleset.ts";
import { readProject } from "../project.ts";
import { GAME_FILE, readGame } from "../ruleset/read-game.ts";
import { csvDelimiter, readBook, type Sheet } from "./book.ts";
import { categoriesOf } from "./categories.ts";
import { checkParts } from "./check-parts.ts";
import { checkContradictions } from "./contradictions.ts";
import { gameOf, hasRebates, type SheetGame } from "./game.ts";
import { type Details, infoOf, MEDIA_FOLDER, UNITS_FILE } from "./info-xml.ts";
import { PartsReader, type SheetPart } from "./parts.ts";
import { isAutoRevision, isPointless, readSettings } from "./settings.ts";
import { UnitsWriter } from "./units-xml.ts";

const NAMESPACE: string = "armycalc";

export interface SheetOptions extends Details {
  /** Of the file or the folder. */
  readonly fileName: string;
  readonly withTrial: boolean;
}

/** Something that is not known to be a ruleset or a box: its bytes if it is a file, and its files if it has any. */
export interface Unknown {
  readonly bytes?: Uint8Array;
  readonly tree?: FileTree;
}

/** Nothing, and no finding, if it holds no spreadsheet that was meant as a ruleset. */
export async function checkSheets(
  { bytes, tree }: Unknown,
  options: SheetOptions,
  findings: Findings,
): Promise<{ contents?: RulesetContents } | undefined> {
  const { fileName } = options;
  const isAlone =
    bytes !== undefined &&
    (tree
      ? isWorkbook(tree) || foreignBook(tree) !== undefined
      : SHEET_FILE.test(fileName) || csvDelimiter(bytes) !== undefined);
  const given = isAlone ? new FileTree([[fileName, bytes]]) : tree?.unwrapped();
  if (!given) return undefined;
  const own = new Findings();
  const project = readProject(given, own);
  const isSheet = (path: string): boolean => isAlone || SHEET_FILE.test(path);
  const files = [...project.tree.files].filter(([path]) => !LOCK_FILE.test(path));
  const books = files.filter(([path]) => isSheet(path));
  if (books.length === 0) return undefined;
  const sheets = await readBook(new FileTree(books), own, isAlone ? tree : undefined);
  const first = sheets.find(({ kind }) => kind === "units");
  // A list of players, say, beside their armies.
  if (
    !first &&
    !isAlone &&
    files.some(([path, content]) => !project.paths.includes(path) && looksLikeArmy(content))
  )
    return undefined;
  findings.absorb(own);
  if (!first || findings.summary().stopped) {
    if (!findings.hasErrors) findings.add("sheet.no-header", {}, { file: books[0]?.[0] ?? fileName });
    return {};
  }
  checkFolders(sheets, project.included, findings);
  findings.medium = "sheets";
  try {
    const others = given.with(files.filter(([path]) => !isSheet(path)));
    const compiled = await compile(sheets, first.table.at(first.header.index, 0), others, options, findings);
    const contents = await checkOpened({ project, ...compiled }, options.withTrial, findings);
    const size = compiled.isSized ? contents?.ruleset.defaultArmySize : undefined;
    if (contents && !findings.hasErrors)
      checkContradictions(compiled.game.rules, contents.ruleset, size, findings);
    const units = compiled.made.get(UNITS_FILE);
    return {
      contents: contents && {
        ...contents,
        sheets: {
          files,
          isAuto: compiled.isAuto,
          cellOf: (uid, unit) => elementOf(unit ? elementOf(units, unit) : units, uid),
        },
      },
    };
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    findings.raise(error.fault);
    return {};
  }
}

/** A sheet in another folder than the game's may be a part of it, or an old draft. */
function checkFolders(sheets: readonly Sheet[], included: ReadonlySet<string>, findings: Findings): void {
  const loose = sheets.filter(({ kind, table }) => kind === "units" && !included.has(table.path));
  const [home] = loose.map(({ table }) => folderOf(table.path)).sort((a, b) => a.length - b.length);
  for (const { table, header } of loose)
    if (folderOf(table.path) !== home)
      findings.add("sheet.other-folder", { path: table.path }, table.at(header.index, 0));
}

async function compile(
  sheets: readonly Sheet[],
  at: Spot,
  others: FileTree,
  options: SheetOptions,
  findings: Findings,
): Promise<{
  tree: FileTree;
  made: Map<string, XmlElement>;
  game: SheetGame;
  isSized: boolean;
  isAuto: boolean;
}> {
  const settings = readSettings(sheets, findings);
  const parts = new PartsReader(!isPointless(settings), findings);
  for (const sheet of sheets) if (sheet.kind === "units") parts.read(sheet);
  const categories = categoriesOf(parts.units);
  const elements = new UnitsWriter(parts.lists, categories, hasRebates(sheets), findings).elementsOf(
    parts.units,
  );
  checkParts(parts, findings);
  const units = madeElement("units", at, elements, { version: "2.0" });
  const game = gameOf(sheets, parts, categories, await readGame(others, findings), findings);
  // A browser adds the number to a file that it has downloaded before.
  const title =
    options.fileName
      .replace(/\.(\w{3,4}|tar\.gz)$/, "")
      .replace(/ \(\d+\)$/, "")
      .replace(/[\p{Cc}\p{Cs}]/gu, "")
      .trim() || "Game";
  const isInParts = sheets.some(({ table }) => table.at(0, 0).source.path !== at.source.path);
  const root = infoOf(
    { settings, details: options, title, isInParts, stats: parts.stats, tree: others, at },
    findings,
  );
  const made = new Map([
    [INFO_FILE, root],
    [UNITS_FILE, units],
  ]);
  const tree = others.with([
    ...withPicturesInMedia(others, parts.units),
    ...(game.bytes ? [[others.find(GAME_FILE)?.path ?? GAME_FILE, game.bytes] as const] : []),
    ...[...made].map(([path, element]) => [path, writeXml(element, NAMESPACE)] as const),
  ]);
  const isAuto = options.revision === undefined && isAutoRevision(settings);
  return { tree, made, game, isAuto, isSized: settings.has("armySize") };
}

/** A picture may lie anywhere beside a sheet, but in a ruleset it lies in the media folder. */
function withPicturesInMedia(tree: FileTree, units: readonly SheetPart[]): Map<string, Uint8Array> {
  const files = new Map(tree.files);
  const byName = new Map(tree.paths.toReversed().map((path) => [baseName(path).toLowerCase(), path]));
  for (const name of new Set(units.flatMap(({ cells }) => cleanPath(cells.picture?.text ?? "..") ?? []))) {
    const wanted = `${MEDIA_FOLDER}/${name}`;
    if (tree.find(wanted) || (name.startsWith(`${MEDIA_FOLDER}/`) && tree.find(name))) continue;
    const file = tree.find(name) ?? tree.find(byName.get(baseName(name).toLowerCase()) ?? "");
    if (!file) continue;
    files.delete(file.path);
    files.set(wanted, file.bytes);
  }
  return files;
}

/** The element with this uid, at any depth. */
function elementOf(holder: XmlElement | undefined, uid: string): XmlElement | undefined {
  for (const child of holder?.children ?? []) {
    if (child.name === "uid" && child.text === uid) return holder;
    if (holder?.name === "units" && child.children[0]?.text !== uid) continue;
    const found = elementOf(child, uid);
    if (found) return found;
  }
  return undefined;
}
