import { existsSync } from "node:fs";
import { parse } from "node:path";
import type { ArmyOptions } from "#core/host/armies.ts";
import { ARMY_TOO_LARGE, listForOpponent, readArmy, readSelection, unreadArmy } from "#core/host/armies.ts";
import {
  FORMAT_NAMES,
  FORMATS,
  type FormatName,
  type Paper,
  SWITCH_NAMES,
  type SwitchName,
  standalone,
  switchFault,
} from "#core/host/markup.ts";
import { tryRenderArmy } from "#core/host/scripts.ts";
import { loadUmpire } from "../armies.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { readInput } from "../input.ts";
import { printReport, refuseSpreadsheet, refuseToReplace, writeOutput } from "../output.ts";
import { print, type Syntax } from "../terminal.ts";

const SYNTAXES: Partial<Record<FormatName, Syntax>> = { json: "json", twa: "markup", html: "markup" };

const BINARY: readonly FormatName[] = ["pdf", "cards", "png"];

export interface RenderFlags extends ArmyOptions, Partial<Record<SwitchName, "true" | "false" | false>> {
  readonly ruleset: string;
  readonly format?: FormatName;
  readonly paper?: Paper;
  readonly forOpponent?: boolean;
  readonly output?: string;
}

/** "army.cards.pdf" ends as two formats do, and is the one with the longer ending. */
function formatOf(output = ""): FormatName | undefined {
  return FORMAT_NAMES.filter((name) => output.toLowerCase().endsWith(`.${FORMATS[name].extension}`)).sort(
    (a, b) => FORMATS[b].extension.length - FORMATS[a].extension.length,
  )[0];
}

/** For what a terminal cannot show. */
function fileFor(path: string, format: FormatName): string {
  const name = `${path === "-" ? "army" : parse(path).name}.${FORMATS[format].extension}`;
  if (existsSync(name)) throw new UsageError(`${name} is there already. Name a file with -o.`);
  process.stderr.write(`Writing ${name}\n`);
  return name;
}

export async function render(path: string, flags: RenderFlags): Promise<ExitStatus> {
  const format = flags.format ?? formatOf(flags.output) ?? "html";
  const switches = Object.fromEntries(
    SWITCH_NAMES.flatMap((name) => (flags[name] === undefined ? [] : [[name, flags[name] === "true"]])),
  );
  const fault = switchFault(format, switches);
  if (fault) throw new UsageError(fault);
  const output =
    flags.output || (BINARY.includes(format) && process.stdout.isTTY ? fileFor(path, format) : undefined);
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

  const media =
    checked.army && (format === "html" || BINARY.includes(format)) ? await umpire.media() : new Map();
  const { content, report } = checked.army
    ? await tryRenderArmy(checked, format, { ...standalone(media, flags.paper), ...switches })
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
