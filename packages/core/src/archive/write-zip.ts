import { type Zippable, zipSync } from "fflate";

/** Unpacking makes deeper folders unasked, and entries for all could outnumber what a zip can hold. */
const FOLDER_LEVELS: number = 5;

/** A reproducible zip, with an entry for each folder down to `folderLevels`. */
export function writeZip(
  files: readonly (readonly [string, Uint8Array])[],
  folderLevels: number = FOLDER_LEVELS,
): Uint8Array {
  // Zip times are local, so a local date gives the same bytes in every time zone.
  const mtime = new Date(2000, 0, 1, 12);
  const unixMode = (mode: number): { os: number; attrs: number } => ({ os: 3, attrs: mode * 0x10000 });
  const entries: Zippable = Object.create(null);
  for (const [name, bytes] of files) {
    const folders = name.split("/", folderLevels + 1).slice(0, -1);
    for (const depth of folders.keys())
      entries[folders.slice(0, depth + 1).join("/")] ??= [{}, unixMode(0o40755)];
    const alreadyCompressed = /\.(png|jpe?g|gif|webp)$/i.test(name);
    entries[name] = [bytes, { ...unixMode(0o100644), level: alreadyCompressed ? 0 : 6 }];
  }
  return zipSync(entries, { mtime });
}
