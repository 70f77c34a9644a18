// Which uploads the files of one drop are. Every file is in one of them, or is named as not sent.

import { append, archiveFormat, isSheetRole } from "#core/browser.ts";
import { type GivenFile, pathsOf } from "../files/given.ts";
import { isSheet, markAmong, openingOf } from "../files/recognise.ts";
import { fileParcel, folderParcel, type Parcel } from "./parcels.ts";

/** One reading, or a question and its answers. */
export interface Readings {
  readonly question?: string;
  readonly readings: readonly { readonly label: string; readonly parcels: readonly Parcel[] }[];
}

/** By their names, these sheets go with another and are no game themselves. */
const COMPANION: RegExp = /(^|\/)#|(^|[/ _-])(rules|game|settings)\.\w+$/i;

/** A workbook is a zip too. */
async function archivesAmong(files: readonly GivenFile[]): Promise<GivenFile[]> {
  const archives: GivenFile[] = [];
  for (const given of files)
    if (!given.path.includes("/") && !isSheet(given.path) && archiveFormat(await openingOf(given.file)))
      archives.push(given);
  return archives;
}

function foldersAmong(files: readonly GivenFile[]): Map<string, GivenFile[]> {
  const folders = new Map<string, GivenFile[]>();
  for (const { path, file } of files) {
    const [folder = "", ...inside] = path.split("/");
    if (inside.length > 0) append(folders, folder, { path: inside.join("/"), file });
  }
  return folders;
}

async function parcelsOfFolder(name: string, inside: readonly GivenFile[]): Promise<Parcel[]> {
  const isGame = markAmong(pathsOf(inside)) || pathsOf(inside).some(isSheet);
  const archives = isGame ? [] : await archivesAmong(inside);
  if (archives.length === 0) return [folderParcel(name, inside)];
  const unsent = pathsOf(inside.filter((given) => !archives.includes(given)));
  return archives.map(({ file }, index) => ({ ...fileParcel(file), unsent: index === 0 ? unsent : [] }));
}

async function eachByItself(files: readonly GivenFile[]): Promise<Parcel[]> {
  const parcels = files.flatMap(({ path, file }) => (path.includes("/") ? [] : fileParcel(file)));
  for (const [name, inside] of foldersAmong(files)) parcels.push(...(await parcelsOfFolder(name, inside)));
  return parcels;
}

export async function readingsOf(files: readonly GivenFile[]): Promise<Readings> {
  const only = (parcels: readonly Parcel[]): Readings => ({ readings: [{ label: "", parcels }] });
  const archives = await archivesAmong(files);
  const mark = markAmong(pathsOf(files));
  if (mark && !mark.path.includes("/")) {
    const own = files.filter((given) => !archives.includes(given));
    const game = folderParcel("ruleset", own);
    if (archives.length === 0) return only([game]);
    return {
      question: `Beside the ${mark.kind}'s own files lies “${pathsOf(archives).join("”, “")}”. It may be an earlier packing, or something else to publish.`,
      readings: [
        {
          label: `Only the ${mark.kind}`,
          parcels: [{ ...game, unsent: [...game.unsent, ...pathsOf(archives)] }],
        },
        { label: "Each by itself", parcels: [game, ...(await eachByItself(archives))] },
      ],
    };
  }
  // A game in CSV has a file for each sheet, and any sheet may have pictures and scripts beside it.
  const marked = [...foldersAmong(files)]
    .filter(([, inside]) => markAmong(pathsOf(inside)))
    .map(([name]) => `${name}/`);
  const isApart = (given: GivenFile): boolean =>
    archives.includes(given) || marked.some((name) => given.path.startsWith(name));
  const loose = files.filter((given) => !isApart(given));
  const sheets = pathsOf(loose).filter(isSheet);
  const games = sheets.filter((path) => !COMPANION.test(path));
  const names = sheets.flatMap((path) => (path.includes("/") ? [] : path.replace(/\.\w+$/, "")));
  const name = names.find((each) => !isSheetRole(each)) ?? names[0];
  const isWorkbookGame = (path: string): boolean => /^[^/]*\.xls[xm]$/i.test(path) && games.includes(path);
  if (name === undefined || loose.length === 1 || pathsOf(loose).every(isWorkbookGame))
    return only(await eachByItself(files));
  const together = [folderParcel(name, loose), ...(await eachByItself(files.filter(isApart)))];
  if (games.length <= 1) return only(together);
  // Rules, settings and pictures could belong to any of them.
  const areAlone = games.length === loose.length;
  return {
    question: `Are “${games.slice(0, 5).join("”, “")}”${sheets.length > Math.min(5, games.length) ? " and the other sheets" : ""} parts of one game, or a game each?${areAlone ? "" : " If a game each, drop each with its own files."}`,
    readings: [
      { label: "One game", parcels: together },
      ...(areAlone ? [{ label: "A game each", parcels: await eachByItself(files) }] : []),
    ],
  };
}
