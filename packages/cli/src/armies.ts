import type { ArmyOptions, ArmyReading, CheckedArmy, Found } from "#core/host/armies.ts";
import { chooseScripts, judge } from "#core/host/armies.ts";
import { KINDS } from "#core/host/files.ts";
import type { Media } from "#core/host/models.ts";
import { Findings, isKind } from "#core/host/reports.ts";
import { nodeRunner } from "#core/host/scripts.ts";
import { download, hostedRulebook, isUrl, type Rulebook } from "./client/hosted.ts";
import { UsageError } from "./exit.ts";
import { checkInput, readInput } from "./input.ts";
import { printReport } from "./output.ts";

/** The ruleset of `--ruleset`, ready to judge armies by the command's other flags. */
export interface Umpire {
  media(): Promise<Media>;
  judge(reading: ArmyReading): Promise<CheckedArmy>;
}

/** Nothing, and its report, if it has errors. */
async function rulebookAt(path: string): Promise<Rulebook | undefined> {
  const hosted = isUrl(path) && (await hostedRulebook(path));
  if (hosted) return hosted;
  const input = isUrl(path) ? await download(path) : await readInput(path);
  const { report, contents } = await checkInput(path, input, { trial: false });
  const { kind } = report;
  if (isKind(kind) && kind !== "ruleset")
    throw new UsageError(`${path} is a ${KINDS[kind].words.noun}, not a ruleset.`);
  if (report.valid && contents?.ruleset)
    return { ruleset: contents.ruleset, media: async () => contents.media };
  printReport(report, process.stderr);
  return undefined;
}

export async function loadUmpire(path: string, { validator, display, size }: ArmyOptions): Promise<Umpire> {
  const { ruleset, media = async (): Promise<Media> => new Map() } = (await rulebookAt(path)) ?? {};
  const findings = new Findings();
  if (ruleset && !chooseScripts(ruleset, { validator, display }, findings))
    throw new UsageError(
      findings
        .list()
        .map(({ message }) => message)
        .join(" "),
    );
  const found: Found = ruleset ? { ruleset } : { lack: { cause: "broken", path } };
  return {
    media,
    judge: (reading) => judge(reading, found, { validator, display, size }, nodeRunner),
  };
}
