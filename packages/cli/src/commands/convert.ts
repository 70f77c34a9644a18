import { existsSync } from "node:fs";
import { extname, resolve, sep } from "node:path";
import { listed, oneLine, quote } from "#core/host/basics.ts";
import { type CheckOptions, pack, toWorkbook } from "#core/host/files.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { checkInput, readInput } from "../input.ts";
import { printReport, refuseToReplace, writeOutput } from "../output.ts";
import { complain } from "../terminal.ts";

export type ConvertFlags = NonNullable<CheckOptions["details"]> & {
  readonly output: string;
  readonly force?: true;
};

export async function convert(
  path: string,
  { output, force, ...details }: ConvertFlags,
): Promise<ExitStatus> {
  const form = (["twr", "xlsx", "zip"] as const).find((each) => extname(output).toLowerCase() === `.${each}`);
  if (!form) throw new UsageError("The output must end in .twr, .xlsx or .zip.");
  refuseToReplace(path, output);
  // A workbook is where an author works.
  if (form !== "twr" && !force && existsSync(output))
    throw new UsageError(`${output} is already there. Name another file, or replace it with --force.`);
  const { report, contents } = await checkInput(
    path,
    await readInput(path, form === "twr" ? output : undefined),
    {
      details,
      trial: form === "twr",
    },
  );
  if (contents && !contents.ruleset) throw new UsageError(`${path} is a game box, which has no spreadsheet.`);
  if (form === "twr" && contents && !contents.sheets && Object.keys(details).length > 0)
    throw new UsageError(
      "--uid, --revision and --name need a spreadsheet on one side. Change them in info.xml.",
    );
  if (form !== "twr" && contents?.sheets && resolve(output).startsWith(resolve(path) + sep))
    throw new UsageError(
      `The output would replace or double the spreadsheet in ${path}. Write it to another folder.`,
    );
  printReport(report, process.stderr);
  if (!contents || !report.valid) return EXIT.notValid;
  if (form === "twr")
    await writeOutput(
      output,
      contents.sheets && contents.original ? contents.original : await pack(contents),
    );
  else {
    const { bytes, leftOut, differences } = await toWorkbook(contents, form, details);
    await writeOutput(output, bytes);
    if (leftOut.length > 0)
      complain(
        `Left out: ${listed(leftOut, quote)}.${form === "xlsx" ? " A workbook holds no pictures or scripts; convert to a .zip to keep them." : ""}`,
      );
    if (contents.sheets) complain("Your own notes, formulas and formats are not carried over.");
    for (const difference of differences.slice(0, 10))
      complain(`Converted back, it would differ: ${difference}`);
  }
  process.stdout.write(`${oneLine(output)}\n`);
  return EXIT.valid;
}
