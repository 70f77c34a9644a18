// How require finds a file. interface.lua makes the same key of a name.

import { folderOf } from "../../archive/paths.ts";

export const SPEAKS_OF_REQUIRE: RegExp = /\brequire\b/;

export function moduleKey(name: string): string {
  return name
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .replace(/\.lua$/, "")
    .replace(/[/\\]/g, ".")
    .replace(/^\.\./, "");
}

/** Each file by its path from the ruleset's root, or failing that from the folder of the script that is run. */
export function byModuleKey<File extends { readonly path: string }>(
  files: readonly File[],
  scriptPath: string,
): Map<string, File> {
  const folder = folderOf(scriptPath);
  const keyed = (from: string): [string, File][] =>
    files.flatMap((file) =>
      file.path.slice(0, from.length).toLowerCase() === from.toLowerCase()
        ? [[moduleKey(file.path.slice(from.length)), file]]
        : [],
    );
  return new Map([...keyed(folder), ...keyed("")]);
}
