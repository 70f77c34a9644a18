// What `pack` does for a box that has other versions.

import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { LIMITS, oneLine } from "#core/host/basics.ts";
import { type Contents, compare, KINDS, underVersion } from "#core/host/files.ts";
import { changesAsText } from "./changes.ts";
import { UsageError } from "./exit.ts";
import { checkInput, checkPath } from "./input.ts";
import { complain } from "./terminal.ts";

export async function asVersion(path: string, given: Contents, version: string): Promise<Contents> {
  if (given.kind !== "box") throw new UsageError(`${path} is no box, so --box-version does not apply.`);
  const { report, contents } = await checkInput(path, underVersion(given, version));
  const fault = report.findings.find(({ path, severity }) => path === "/version" && severity === "error");
  if (fault || !contents) throw new UsageError(`--box-version will not do. ${fault?.message ?? ""}`);
  return contents;
}

/** Unpacked sources have the version of the box that they came from, and so its file's name. */
export function refuseToReplaceOriginal(target: string, box: Contents): void {
  if (box.kind === "box" && box.revises === box.manifest.version && existsSync(target))
    throw new UsageError(
      `${target} is the version that these sources were unpacked from. Give a new --box-version, or name a file with -o.`,
    );
}

/** The version before is the newest other zip of this game that lies beside the input or the output. */
export async function tellBreaks(input: string, output: string, after: Contents): Promise<void> {
  const prefix = after.fileName.split("-", 2).join("-");
  const paths = [...new Set([dirname(output), dirname(input)])]
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (name.startsWith(`${prefix}-`) ? join(folder, name) : [])),
    )
    .filter((path) => path.endsWith(".zip") && ![input, output].some((own) => resolve(own) === resolve(path)))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const path of paths) {
    const before = (await checkPath(path)).contents;
    if (before?.kind !== "box" || after.kind !== "box" || before.manifest.bname !== after.manifest.bname)
      continue;
    const changes = changesAsText(compare(before, after, LIMITS.changesInDiff), KINDS.box.words.saved);
    return void process.stderr.write(`\nAgainst ${oneLine(path)}:\n${changes}`);
  }
  complain(
    "No other version's zip lies here. muster diff OLD NEW tells which saved games this one would break.",
  );
}
