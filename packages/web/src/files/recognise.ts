// A guess at what was given, good enough to choose a zone and a packing. The server's check is the one that counts.

import { archiveFormat, isLitter, LIMITS, looksLikeArmy } from "#core/browser.ts";
import { bytesOf, type GivenFile, pathsOf } from "./given.ts";
import { namesInZip } from "./zip.ts";

export type Purpose = "check" | "publish";

/** The file that shows a folder to be a ruleset or a box. */
export interface Mark {
  readonly kind: "ruleset" | "box";
  readonly path: string;
}

const OPENING_BYTES: number = 4096;

/** The outermost info.xml, or control file with a folder of its own name. */
export function markAmong(paths: readonly string[]): Mark | undefined {
  const folders = new Set(paths.map((path) => path.toLowerCase().replace(/\/[^/]*$/, "/")));
  const marks = paths.flatMap((path): Mark[] => {
    if (/(^|\/)info\.xml$/i.test(path)) return [{ kind: "ruleset", path }];
    const isControl = /\.json$/i.test(path) && folders.has(path.toLowerCase().replace(/\.json$/, "/"));
    return isControl ? [{ kind: "box", path }] : [];
  });
  return marks.sort((a, b) => a.path.split("/").length - b.path.split("/").length)[0];
}

export function isSheet(path: string): boolean {
  return /\.(csv|tsv|xls[xm])$/i.test(path) && !/(^|\/)~\$/.test(path);
}

export function openingOf(file: File): Promise<Uint8Array> {
  return bytesOf(file.slice(0, OPENING_BYTES));
}

/** What the files are for. Nothing if that is not plain, or if they differ. */
export async function purposeOf(files: readonly GivenFile[]): Promise<Purpose | undefined> {
  if (markAmong(pathsOf(files))) return "publish";
  // The armies beside a muster.json are its tests.
  if (files.some(({ path }) => /(^|\/)muster\.json$/i.test(path))) return "publish";
  const purposes = new Set<Purpose | undefined>();
  for (const { file } of files.slice(0, LIMITS.batchArmies)) purposes.add(await purposeOfOne(file));
  purposes.delete(undefined);
  if (purposes.size === 0 && files.some(({ path }) => isSheet(path))) return "publish";
  return purposes.size === 1 ? [...purposes][0] : undefined;
}

async function purposeOfOne(file: File): Promise<Purpose | undefined> {
  // A list of players may lie beside their armies.
  if (isSheet(file.name)) return undefined;
  const opening = await openingOf(file);
  const format = archiveFormat(opening);
  if (!format) return looksLikeArmy(opening) ? "check" : undefined;
  if (format === "gzip" || format === "tar") return "publish";
  if (format !== "zip" || file.size > LIMITS.uploadBytes) return undefined;
  const names = namesInZip(await bytesOf(file)).filter((name) => !isLitter(name));
  if (markAmong(names)) return "publish";
  if (names.some((name) => /\.twa$/i.test(name))) return "check";
  if (names.some(isSheet)) return "publish";
  return names.length === 1 && names.some((name) => /\.twr$/i.test(name)) ? "publish" : undefined;
}
