import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS, oneLine } from "#core/host/basics.ts";
import { type Contents, compare, KINDS, pack as packContents, underVersion } from "#core/host/files.ts";
import { changesAsText } from "../changes.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { checkInput, checkPath, readInput, wouldLoseFiles } from "../input.ts";
import {
  printReport,
  refuseSpreadsheet,
  refuseToReplace,
  unusedIn,
  withNotices,
  writeOutput,
} from "../output.ts";
import { complain } from "../terminal.ts";

export interface PackFlags {
  readonly output?: string;
  readonly boxVersion?: string;
}

export async function pack(path: string, { output, boxVersion }: PackFlags): Promise<ExitStatus> {
  const { report, contents: given } = await checkInput(path, await readInput(path, output), { trial: false });
  const isFromSheets = given?.medium === "sheets";
  // With any error in a ruleset's sheet, too, the packed file would lack something that the input has.
  if (!given || (given.ruleset && isFromSheets && !report.valid) || wouldLoseFiles(report)) {
    printReport(report, process.stderr);
    return EXIT.notValid;
  }
  const contents = boxVersion === undefined ? given : await renamed(path, given, boxVersion);

  const target = output ?? contents.fileName;
  // An archive may be packed again in place, if that is asked for. A spreadsheet would be lost, and so would an unused file.
  if (!output || isFromSheets || contents !== given || unusedIn(report).length > 0)
    refuseToReplace(path, target);
  refuseSpreadsheet(target);
  const packed = await packContents(contents);
  await writeOutput(target, packed);
  // What is reported is the file that was written, so faults that packing mended do not show.
  const after = await checkInput(target, packed);
  printReport(
    isFromSheets && after.report.valid === report.valid
      ? ({ ...report, manifest: after.report.manifest } as typeof report)
      : withNotices(after.report, unusedIn(report)),
    process.stderr,
  );
  if (contents !== given)
    await tellBreaks([join(dirname(target), given.fileName), join(dirname(path), given.fileName)], contents);
  process.stdout.write(`${oneLine(target)}\n`);
  return after.report.valid ? EXIT.valid : EXIT.notValid;
}

async function renamed(path: string, given: Contents, version: string): Promise<Contents> {
  if (given.kind !== "box") throw new UsageError(`${path} is no box, so --box-version does not apply.`);
  const { report, contents } = await checkInput(path, underVersion(given, version));
  const fault = report.findings.find(({ path, severity }) => path === "/version" && severity === "error");
  if (fault || !contents) throw new UsageError(`--box-version will not do. ${fault?.message ?? ""}`);
  return contents;
}

/** The version before is the zip that the input's own version gives, if that lies beside the output or the input. */
async function tellBreaks(places: readonly string[], after: Contents): Promise<void> {
  const path = places.find((place) => existsSync(place));
  const before = path === undefined ? undefined : (await checkPath(path)).contents;
  if (before?.kind !== after.kind)
    return complain(
      `${places[0]} is not there to compare with. muster diff OLD NEW tells which saved games this version would break.`,
    );
  process.stderr.write(
    `\nAgainst ${oneLine(path ?? "")}:\n${changesAsText(compare(before, after, LIMITS.changesInDiff), KINDS.box.words.saved)}`,
  );
}
