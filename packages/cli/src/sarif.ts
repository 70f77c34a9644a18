import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { isLitter } from "#core/host/basics.ts";
import { identify, openArchive } from "#core/host/files.ts";
import type { Report } from "#core/host/reports.ts";
import { Findings, type LocatedReport, reportsAsSarif } from "#core/host/reports.ts";
import { readInput } from "./input.ts";

/** A report with the path that was given for it. For an army of a zip, that is the zip's. */
export interface GivenPath {
  readonly path: string;
  readonly report: Report;
}

/** Where a finding is, and the file to point at if that is no file. */
interface SarifPlace {
  readonly path: string;
  readonly standIn?: string;
}

type Locator = (file: string | undefined) => SarifPlace;

export async function sarifOf(
  checked: readonly GivenPath[],
  rulesetPath: string | undefined,
): Promise<string> {
  const inRuleset = rulesetPath === undefined ? undefined : await locatorOf(rulesetPath);
  const located: LocatedReport[] = [];
  for (const { path, report } of checked) {
    const inInput = await locatorOf(path);
    const locate: Locator = (file) => {
      if (file === undefined || (report.kind === "army" && file === report.source))
        return inInput(report.source === path ? undefined : report.source);
      // Any other file of an army's findings is one of the ruleset's scripts.
      return report.kind === "army" && inRuleset ? inRuleset(file) : inInput(file);
    };
    located.push({
      report,
      pathOf: (file) => fromWorkingFolder(locate(file).path),
      standInFor: (file) => {
        const { standIn } = locate(file);
        return standIn && fromWorkingFolder(standIn);
      },
    });
  }
  return `${JSON.stringify(reportsAsSarif(located), null, 2)}\n`;
}

async function locatorOf(input: string): Promise<Locator> {
  if (!existsSync(input) || !statSync(input).isDirectory())
    return (file) => (file === undefined ? { path: input } : { path: join(input, file), standIn: input });
  const main = await mainFileOf(input);
  const standIn = main ?? (await anyFileOf(input));
  return (file) => {
    if (file === undefined) return { path: input, standIn };
    // Findings name files from the main file's folder, except those made before it is found.
    const path = join(main ? dirname(main) : input, file);
    const found = [path, join(input, file)].find((each) => existsSync(each) && statSync(each).isFile());
    return found ? { path: found } : { path, standIn };
  };
}

/** A folder's info.xml or control file. */
async function mainFileOf(folder: string): Promise<string | undefined> {
  // A folder that cannot be read has a finding that says so.
  const entries = await readInput(folder).catch(() => undefined);
  const unheard = new Findings();
  const archive = Array.isArray(entries) ? await openArchive(entries, unheard) : undefined;
  const identity = archive && identify(archive.tree, unheard);
  return identity && join(folder, identity.path);
}

async function anyFileOf(folder: string): Promise<string | undefined> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const kept = entries.filter(({ name }) => !isLitter(name));
  const file = kept.find((entry) => entry.isFile());
  if (file) return join(folder, file.name);
  for (const entry of kept.filter((each) => each.isDirectory())) {
    const found = await anyFileOf(join(folder, entry.name));
    if (found) return found;
  }
  return undefined;
}

/** That is where code scanning expects a path to start. */
function fromWorkingFolder(path: string): string {
  return relative(".", path).split(sep).join("/") || ".";
}
