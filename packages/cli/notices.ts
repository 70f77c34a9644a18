import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** wasmoon holds a build of it, but not its notice. */
const LUA: string =
  "==== Lua 5.4 (MIT)\n\nCopyright Lua.org, PUC-Rio. The licence is at https://www.lua.org/license.html.";

/** The licences of the packages that these files are from, which must go wherever their code does. */
export function noticesOf(paths: readonly string[]): string {
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [LUA, ...[...folders].sort().map(noticeOf)].join("\n\n");
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8").trim();
  const { name, version, license }: Record<string, string> = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`==== ${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
}
