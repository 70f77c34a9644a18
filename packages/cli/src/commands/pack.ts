import { oneLine } from "#core/host/basics.ts";
import { pack as packContents } from "#core/host/files.ts";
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

export async function pack(path: string, { output }: { readonly output?: string }): Promise<ExitStatus> {
  const { report, contents } = await checkInput(path, await readInput(path, output), { trial: false });
  const isFromSheets = contents?.ruleset && contents.sheets;
  // With any error in a sheet, too, the packed file would lack something that the input has.
  if (!contents || (isFromSheets && !report.valid) || wouldLoseFiles(report)) {
    printReport(report, process.stderr);
    return EXIT.notValid;
  }

  const target = output ?? contents.fileName;
  // An archive may be packed again in place, if that is asked for. A spreadsheet would be lost, and so would an unused file.
  if (!output || isFromSheets || unusedIn(report).length > 0) refuseToReplace(path, target);
  refuseSpreadsheet(target);
  const packed = await packContents(contents);
  await writeOutput(target, packed);
  // What is reported is the file that was written, so faults that packing mended do not show.
  const after = await checkInput(target, packed);
  printReport(
    isFromSheets && after.report.valid ? report : withNotices(after.report, unusedIn(report)),
    process.stderr,
  );
  process.stdout.write(`${oneLine(target)}\n`);
  return after.report.valid ? EXIT.valid : EXIT.notValid;
}
