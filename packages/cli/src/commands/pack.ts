import { oneLine } from "#core/host/basics.ts";
import { pack as packContents } from "#core/host/files.ts";
import { asVersion, refuseToReplaceOriginal, tellBreaks } from "../box-versions.ts";
import { EXIT, type ExitStatus } from "../exit.ts";
import { checkInput, readInput, wouldLoseFiles } from "../input.ts";
import {
  printReport,
  refuseSpreadsheet,
  refuseToReplace,
  unusedIn,
  withNotices,
  writeOutput,
} from "../output.ts";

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
  const contents = boxVersion === undefined ? given : await asVersion(path, given, boxVersion);

  const target = output ?? contents.fileName;
  // An archive may be packed again in place, if that is asked for. A spreadsheet would be lost, and so would an unused file.
  if (!output || isFromSheets || contents !== given || unusedIn(report).length > 0)
    refuseToReplace(path, target);
  refuseSpreadsheet(target);
  if (!output) refuseToReplaceOriginal(target, contents);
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
  if (contents !== given) await tellBreaks(path, target, contents);
  process.stdout.write(`${oneLine(target)}\n`);
  return after.report.valid ? EXIT.valid : EXIT.notValid;
}
