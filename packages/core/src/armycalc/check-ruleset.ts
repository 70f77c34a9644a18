import { cleanPath } from "../archive/clean-path.ts";
import type { FileTree, TreeFile } from "../archive/file-tree.ts";
import type { Archive } from "../archive/open.ts";
import { writeTarGz } from "../archive/tar.ts";
import { Findings } from "../findings/findings.ts";
import { md5, sha256 } from "../hash.ts";
import { nodeRunner } from "../lua/node-runner.ts";
import { Darkroom } from "../media/darkroom.ts";
import { pictureFormat } from "../media/sniff.ts";
import { digestOfText } from "../report/file-changes.ts";
import { withoutIgnored } from "../report/project-file.ts";
import { isDocument, reportOutside } from "../report/published.ts";
import type { Subject } from "../report/subject.ts";
import type { FileDigests, Unpacked } from "../report/unpacked.ts";
import type { XmlElement } from "../xml/element.ts";
import { readXml } from "../xml/read.ts";
import type { CellFinder } from "./diff/rulesets.ts";
import { type ArmyTest, type RulesetProject, readProject } from "./project.ts";
import { checkGame } from "./ruleset/check-game.ts";
import { checkGameNames } from "./ruleset/check-game-names.ts";
import { checkLimits } from "./ruleset/check-limits.ts";
import { checkUids } from "./ruleset/check-uids.ts";
import { RulesetFiles } from "./ruleset/files.ts";
import { rulesetManifest } from "./ruleset/manifest.ts";
import type { Ruleset } from "./ruleset/model.ts";
import { makeThumbnails, UNIT_PICTURES } from "./ruleset/pictures.ts";
import { isXmlWithinLimit, readUnitsFiles } from "./ruleset/read.ts";
import { GAME_FILE, type GameRead, readGame } from "./ruleset/read-game.ts";
import { isSupportedVersion, readInfo } from "./ruleset/read-info.ts";
import { addTraits, canBeApplied } from "./ruleset/traits.ts";
import { ScriptLoader } from "./scripts/load.ts";
import { tryScripts } from "./scripts/trial.ts";
import { checkTests } from "./tests.ts";

export const INFO_FILE: string = "info.xml";

export interface RulesetContents extends Subject<"ruleset">, Unpacked {
  readonly ruleset: Ruleset;
  readonly tests: readonly ArmyTest[];
  /** Those of its files that are info.xml and the units files. */
  readonly xmlFiles: readonly string[];
  /** Present if it was made from spreadsheets. */
  readonly sheets?: {
    /** The files as they were given, less those that are ignored. */
    readonly files: Unpacked["files"];
    readonly cellOf: CellFinder;
    /** Whether it leaves its revision to a host, and is 1 until then. */
    readonly isAuto: boolean;
  };
}

/** A ruleset's files, ready to be checked. */
export interface Opened {
  readonly project: RulesetProject;
  readonly tree: FileTree;
  /** What they came in, unless Muster made some of them. */
  readonly archive?: Archive;
  /** The elements of XML files that Muster made, which know the cells that they came from. */
  readonly made?: ReadonlyMap<string, XmlElement>;
  /** The data of a game file that Muster made. */
  readonly game?: GameRead;
}

/** `root` is the folder of info.xml within the archive. */
export async function checkRuleset(
  archive: Archive,
  root: string,
  withTrial: boolean,
  findings: Findings,
): Promise<RulesetContents | undefined> {
  const project = readProject(archive.tree.under(root), findings);
  reportOutside(archive.tree, root, "ruleset.file-unused", findings);
  const opened = { project, tree: project.tree, archive };
  return checkOpened(opened, withTrial, findings, () => checkPackaging(archive, root, findings));
}

/** `onceKnown` is called when the files prove to be a ruleset in a version that can be read. */
export async function checkOpened(
  opened: Opened,
  withTrial: boolean,
  findings: Findings,
  onceKnown?: () => void,
): Promise<RulesetContents | undefined> {
  // In a step of its own, so that the XML's elements can be freed while scripts run.
  const contents = await readOpened(opened, findings, onceKnown);
  if (!contents || !withTrial) return contents;
  await tryScripts(contents.ruleset, nodeRunner, findings);
  // Against a ruleset that is broken, a test would fail for no fault of its own.
  if (!findings.hasErrors) await checkTests(contents.tests, contents.ruleset, nodeRunner, findings);
  return contents;
}

async function readOpened(
  { project, tree, archive, made, game: madeGame }: Opened,
  findings: Findings,
  onceKnown?: () => void,
): Promise<RulesetContents | undefined> {
  const files = new RulesetFiles(tree, findings, made);
  const infoFile = files.open(INFO_FILE, { file: INFO_FILE }, "ruleset.units-file-missing");
  if (!infoFile || !isXmlWithinLimit([infoFile], findings)) return undefined;
  const document = files.readXml(infoFile, { root: "ruleset" });
  if (!document || !isSupportedVersion(document.root, findings)) return undefined;
  onceKnown?.();

  const declared = readInfo(document.root, findings);
  const unitsRead = readUnitsFiles(declared, infoFile, files, findings);
  const { units, origins, complete } = unitsRead;
  checkUids(units, origins, findings);
  const gameRead = madeGame ?? (await readGame(tree, findings));
  if (!canBeApplied(units, gameRead.game))
    return findings.refuse("ruleset.bad-game-file", { cause: "applied" }, gameRead.placeOf(["changes", 0]));
  const { parts: _parts, ...game } = gameRead.game;
  addTraits(units, gameRead.game);
  checkLimits(units, game, origins, findings);
  if (complete && units.length === 0 && !findings.hasErrors)
    findings.add("ruleset.no-units", {}, declared.unitsFiles[0]);

  if (complete) checkGameNames(gameRead, units, findings);
  checkGame(gameRead, { ...game, units, displayFields: declared.info.displayFields }, findings);

  const darkroom = new Darkroom(findings, UNIT_PICTURES);
  const thumbnails = await makeThumbnails(unitsRead, declared.mediaFolder?.text, files, darkroom);

  const loader = new ScriptLoader(files, findings);
  const validators = await loader.load(declared.validators, true);
  const displays = await loader.load(declared.displays);

  const modules = await loader.modules([...validators, ...displays]);
  const gameFile = tree.find(GAME_FILE)?.path ?? GAME_FILE;
  const documents = tree.paths.filter(isDocument);
  for (const path of [gameFile, ...project.paths, ...project.included, ...documents]) files.use(path);
  // What could not be read may be what uses a file. Such a ruleset is never published.
  if (complete) reportUnused(files, findings);

  const used = files.mended(complete);
  const mended = used.map(
    ([path, content]) => [path, path === project.paths[0] ? withoutIgnored(content) : content] as const,
  );
  const isUnchanged = mended.every(([, content], index) => content === used[index]?.[1]);
  const isWhole = archive && !archive.hasLitter && isUnchanged && mended.length === archive.tree.files.size;
  const bytes = (isWhole && archive.bytes) || (await writeTarGz(mended));
  const ruleset: Ruleset = {
    ...declared.info,
    md5: md5(bytes),
    ...(!isWhole && archive?.bytes && { uploadedMd5: md5(archive.bytes) }),
    validators,
    displays,
    ...(modules.length > 0 && { modules }),
    ...game,
    units,
    thumbnails,
  };
  return {
    kind: "ruleset",
    medium: findings.medium,
    manifest: rulesetManifest(ruleset, sha256(bytes)),
    ruleset,
    tests: project.tests,
    xmlFiles: [INFO_FILE, ...declared.unitsFiles.flatMap(({ text }) => cleanPath(text) ?? [])],
    isStrict: project.strict,
    media: darkroom.media,
    files: mended,
    allFiles: files.mended(false),
    digests: () => digestsOf(mended, infoFile),
    original: bytes,
    fileName: `${ruleset.uid.replace(/[^\w-]/g, "_") || "ruleset"}.twr`,
  };
}

function digestsOf(files: Unpacked["files"], info: TreeFile): FileDigests {
  const root = readXml(info.path, info.bytes, { root: "ruleset" }, new Findings())?.root;
  const { offset = 0, text = "" } = root?.children.find(({ name }) => name === "revision") ?? {};
  const whole = root?.source.text ?? "";
  const at = whole.indexOf(text, offset);
  const versionless = digestOfText(whole.slice(0, at) + whole.slice(at + text.length), info.bytes);
  return files.map(([path, bytes]) => [path, bytes === info.bytes ? versionless : sha256(bytes)]);
}

function reportUnused(files: RulesetFiles, findings: Findings): void {
  for (const [file, bytes] of files.tree.files) {
    // A misread name may be the very one that could not be found.
    if (files.isUsed(file) || (files.tree.mayMisread(file) && findings.hasErrors)) continue;
    if (pictureFormat(bytes)) findings.add("ruleset.picture-unused", { path: file }, { file });
    else findings.add("ruleset.file-unused", { cause: "unused", path: file }, { file });
  }
}

function checkPackaging({ container }: Archive, root: string, findings: Findings): void {
  if (container === "tar") findings.add("ruleset.plain-tar", {});
  if (container === "zip") findings.add("ruleset.zip", {});
  if (root) findings.add("ruleset.wrapping-folder", { folder: root }, { file: INFO_FILE });
}
