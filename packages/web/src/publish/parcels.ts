import { gzipSync, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { isBesideContent, LIMITS } from "#core/browser.ts";
import { assertWithin, bytesOf, type GivenFile, pathsOf, totalSize } from "../files/given.ts";
import { markAmong } from "../files/recognise.ts";

/** One upload. A folder is packed only when its turn comes. */
export interface Parcel {
  readonly name: string;
  readonly pack: () => Promise<Blob>;
  /** The files that were given with it, and are not in it. */
  readonly unsent: readonly string[];
}

/** One fixed time, the earliest that a zip can state in every zone, so that the same files give the same bytes. */
const PACKED_AT: Date = new Date("1980-01-02T00:00:00Z");

export function fileParcel(file: File): Parcel {
  return { name: file.name, pack: async () => file, unsent: [] };
}

/** Packs as the programs that load them expect: a ruleset as a tar.gz, and a box as a zip. */
export function folderParcel(folderName: string, all: readonly GivenFile[]): Parcel {
  const files = all.filter(({ path }) => !isBesideContent(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
  const mark = markAmong(pathsOf(files));
  // BOARD18 wants a folder around a control file that has none.
  const isBare = mark?.kind === "box" && !mark.path.includes("/");
  const boxFolder = isBare ? `board18-${mark.path.slice(0, -".json".length)}` : undefined;
  const isRuleset = mark?.kind === "ruleset";
  const pack = async (): Promise<Blob> => {
    assertWithin("The folder", totalSize(files), LIMITS.unpackedBytes);
    const entries: [string, Uint8Array][] = [];
    for (const { path, file } of files)
      entries.push([boxFolder ? `${boxFolder}/${path}` : path, await bytesOf(file)]);
    if (!isRuleset) return new Blob([zipSync(Object.fromEntries(entries), { mtime: PACKED_AT, level: 1 })]);
    const tar = await packTar(
      entries.map(([name, body]) => ({ header: { name, size: body.length, mtime: PACKED_AT }, body })),
    );
    return new Blob([gzipSync(tar, { mtime: 0 })]);
  };
  const unsent = pathsOf(all).filter(isBesideContent);
  return { name: isRuleset ? `${folderName}.twr` : `${boxFolder ?? folderName}.zip`, pack, unsent };
}
