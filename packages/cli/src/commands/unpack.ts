import { join } from "node:path";
import { PIECES_FILE, unpackBox } from "#core/host/files.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { checkPath } from "../input.ts";
import { printReport, unusedIn, writeNewFiles } from "../output.ts";
import { complain, print, shellWord } from "../terminal.ts";

export async function unpack(path: string, { output }: { readonly output: string }): Promise<ExitStatus> {
  const { report, contents } = await checkPath(path, { trial: false });
  if (report.kind === "ruleset")
    throw new UsageError(`${path} is a ruleset. muster convert makes a workbook of it.`);
  const files = contents?.kind === "box" && (await unpackBox(contents));
  if (!files || !report.valid || unusedIn(report).length > 0) printReport(report, process.stderr);
  if (!files) {
    complain("Nothing is unpacked, since the box's pieces cannot all be cut out.");
    return EXIT.notValid;
  }
  await writeNewFiles(new Map([...files].map(([name, bytes]) => [join(output, name), bytes])));
  if (!report.valid)
    complain("The box has errors. Where it lacks a piece's artwork, that piece's picture is empty.");
  print(
    `${join(output, PIECES_FILE)} lists the pieces. When you have changed them:\n  muster pack ${shellWord(output)} --box-version NEW\n`,
  );
  return EXIT.valid;
}
