import { basename, join, resolve } from "node:path";
import type { ArmyOptions } from "#core/host/armies.ts";
import { judge, looksLikeArmy, readArmy } from "#core/host/armies.ts";
import { clip, plural } from "#core/host/basics.ts";
import { CSV_HEADER, checkBatch, csvRow } from "#core/host/batches.ts";
import type { Checked, Input } from "#core/host/files.ts";
import { archiveFormat } from "#core/host/files.ts";
import { faultOf, Halt, type Report, strictly, unreadReport } from "#core/host/reports.ts";
import { loadUmpire, type Umpire } from "../armies.ts";
import { isUrl } from "../client/hosted.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { checkInput, readInput } from "../input.ts";
import { printReport, writeOutput } from "../output.ts";
import { type GivenPath, sarifOf } from "../sarif.ts";
import { complain, print, printJson, withProgress } from "../terminal.ts";

const LONGEST_KEPT: number = 2000;

export interface CheckFlags extends ArmyOptions {
  readonly ruleset?: string;
  readonly format: "text" | "json" | "sarif" | "csv";
  readonly strict?: boolean;
  readonly out?: string;
  readonly watch?: boolean;
}

export async function check(paths: string[], flags: CheckFlags): Promise<ExitStatus> {
  if (!flags.watch) return checkAll(paths, flags);
  if (paths.includes("-")) throw new UsageError("--watch cannot watch standard input.");
  const { watching } = await import("../watch.ts");
  const watched = flags.ruleset === undefined || isUrl(flags.ruleset) ? paths : [...paths, flags.ruleset];
  return watching(watched, flags.out, () => checkAll(paths, flags));
}

async function checkAll(paths: string[], flags: CheckFlags): Promise<ExitStatus> {
  const { format, out, strict } = flags;
  const umpire = flags.ruleset === undefined ? undefined : await loadUmpire(flags.ruleset, flags);
  const given: GivenPath[] = [];
  const take = (path: string, report: Report): void => {
    if (format === "text" && given.length > 0 && report.findings.length > 0) process.stdout.write("\n");
    if (format === "text") printReport(report);
    if (format === "json") printJson(report);
    if (format === "csv") process.stdout.write((given.length === 0 ? CSV_HEADER : "") + csvRow(report));
    given.push({ path, report: slimmed(report) });
  };
  const manifestNames = new Set<string>();
  let misused = false;
  for (const [index, path] of paths.entries()) {
    let checked: Checked & { readonly armies?: Input };
    try {
      checked = await withProgress(index, paths.length, path, () => checkOne(path, umpire));
    } catch (error) {
      if (!(error instanceof UsageError) || paths.length === 1) throw error;
      // Among several, it keeps its place in the output.
      checked = { report: unreadReport(path, faultOf("file.cannot-open", { reason: error.message })) };
      if (format !== "text") complain(error.message);
      misused = true;
    }
    const { contents, armies } = checked;
    const report = contents?.isStrict ? strictly(checked.report, "muster.json") : checked.report;
    if (out && contents) {
      for (const [name, bytes] of contents.media) await writeOutput(join(out, name), bytes);
      const name = paths.length === 1 ? "manifest.json" : freeName(basename(resolve(path)), manifestNames);
      await writeOutput(join(out, name), `${JSON.stringify(contents.manifest, null, 2)}\n`);
    }
    const batch =
      umpire &&
      armies &&
      (await checkBatch(path, armies, {
        judge: async (reading) => (await umpire.judge(reading)).report,
        keep: (each) => take(path, each),
        milliseconds: Number.POSITIVE_INFINITY,
      }));
    if (batch && "refusal" in batch) take(path, batch.refusal);
    else if (!batch?.kept.length) take(path, report);
  }

  const reports = given.map(({ report }) => report);
  const passed = reports.filter(({ valid, summary }) => valid && !(strict && summary.warnings > 0));
  if (format === "sarif") print(await sarifOf(given, flags.ruleset), "json");
  if (format === "text" && (reports.length > 1 || (strict && reports[0]?.valid && passed.length === 0))) {
    process.stdout.write(
      `\n${passed.length} of ${plural(reports.length, "file")} passed${strict ? " with --strict, which fails on warnings" : ""}.\n`,
    );
  }
  if (!umpire && reports.some(({ kind }) => kind === "army"))
    throw new UsageError("Checking an army needs --ruleset.");
  return misused ? EXIT.usage : passed.length === reports.length ? EXIT.valid : EXIT.notValid;
}

/** What is still needed of a report once it is printed. The copy lets go of the long text that it was cut from. */
function slimmed({ army: _army, findings, ...report }: Report): Report {
  const cut = findings.map((finding) => ({ ...finding, message: clip(finding.message, LONGEST_KEPT) }));
  return { ...report, findings: structuredClone(cut) };
}

/** With `armies` if it is an archive or a folder that holds neither a ruleset nor a box, and so may be a batch. */
async function checkOne(
  path: string,
  umpire: Umpire | undefined,
): Promise<Checked & { readonly armies?: Input }> {
  const input = await readInput(path);
  if (input instanceof Halt) return checkInput(path, input);
  const bytes = input instanceof Uint8Array ? input : undefined;
  if (!umpire && bytes && looksLikeArmy(bytes))
    return judge(readArmy(path, bytes), { lack: { cause: "none" } }, {}, null);
  if (umpire && bytes && !archiveFormat(bytes) && !/\.[ct]sv$/i.test(path))
    return { report: (await umpire.judge(readArmy(path, bytes))).report };
  const checked = await checkInput(path, input);
  return checked.report.findings.some(({ code }) => code === "archive.unknown-content")
    ? { ...checked, armies: input }
    : checked;
}

function freeName(base: string, taken: Set<string>): string {
  let name = `${base}.manifest.json`;
  for (let copy = 2; taken.has(name); copy++) name = `${base}-${copy}.manifest.json`;
  taken.add(name);
  return name;
}
