import { extname } from "node:path";
import type { ArmyOptions } from "#core/host/armies.ts";
import { ARMY_TOO_LARGE, listForOpponent, readArmy, readSelection, unreadArmy } from "#core/host/armies.ts";
import { FORMAT_NAMES, FORMATS, type FormatName, type Paper, standalone } from "#core/host/markup.ts";
import { tryRenderArmy } from "#core/host/scripts.ts";
import { loadUmpire } from "../armies.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { readInput } from "../input.ts";
import { printReport, refuseSpreadsheet, refuseToReplace, writeOutput } from "../output.ts";
import { print, type Syntax } from "../terminal.ts";

const SYNTAXES: Partial<Record<FormatName, Syntax>> = { json: "json", twa: "markup", html: "markup" };

export interface RenderFlags extends ArmyOptions {
  readonly ruleset: string;
  readonly format?: FormatName;
  readonly paper?: Paper;
  readonly forOpponent?: boolean;
  readonly output?: string;
}

export async function render(path: string, flags: RenderFlags): Promise<ExitStatus> {
  const { output, paper } = flags;
  const format =
    flags.format ??
    FORMAT_NAMES.find((name) => extname(output ?? "").toLowerCase() === `.${FORMATS[name].extension}`) ??
    "html";
  if (format === "pdf" && !output && process.stdout.isTTY)
    throw new UsageError("A PDF cannot be shown in a terminal. Name a file with -o.");
  if (output) refuseSpreadsheet(output);
  if (output && (format !== "twa" || flags.forOpponent)) refuseToReplace(path, output);
  const input = await readInput(path);
  if (Array.isArray(input)) throw new UsageError(`${path} is a folder, not an army.`);
  const umpire = await loadUmpire(flags.ruleset, flags);
  const whole = await umpire.judge(
    input instanceof Uint8Array ? readArmy(path, input) : unreadArmy(path, ARMY_TOO_LARGE),
  );
  const checked =
    flags.forOpponent && whole.army ? await umpire.judge(readSelection(listForOpponent(whole.army))) : whole;

  const media = checked.army && (format === "html" || format === "pdf") ? await umpire.media() : new Map();
  const { content, report } = checked.army
    ? await tryRenderArmy(checked, format, standalone(media, paper))
    : {
        ...checked,
        content: format === "json" && !flags.forOpponent ? `${JSON.stringify(checked.report)}\n` : undefined,
      };
  if (content !== undefined && output) await writeOutput(output, content);
  else if (typeof content === "string") print(content, SYNTAXES[format]);
  else if (content !== undefined) process.stdout.write(content);
  else if (checked.army)
    throw new UsageError(report.findings.map(({ message, hint }) => `${message} ${hint}`).join(" "));
  // The verdict that matters to whoever runs this is that of their own list.
  const own = checked === whole ? report : whole.report;
  if (output || !checked.army) printReport(own, process.stderr);
  return own.valid ? EXIT.valid : EXIT.notValid;
}
