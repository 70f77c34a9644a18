import { type Input, listEntries } from "../archive/open.ts";
import { Findings } from "../findings/findings.ts";
import { type Fault, faultOf } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import { makeReport, type Report } from "../report/report.ts";
import { readArmy } from "./army/read.ts";
import type { ArmyReading } from "./army/selection.ts";
import { unreadArmy } from "./army/within-limits.ts";

/** Checks one army of a batch, giving its script at most so many milliseconds. */
export type BatchJudge = (reading: ArmyReading, scriptMilliseconds: number) => Promise<Report>;

export interface BatchOptions<Kept> {
  readonly judge: BatchJudge;
  /** What is kept of each report. All the reports of a batch together can take gigabytes. */
  readonly keep: (report: Report, index: number) => Kept;
  readonly milliseconds: number;
}

export type Batch<Kept> =
  { readonly kept: readonly Kept[] } | { readonly refusal: Report; readonly tooMany: boolean };

/** What a script that is cut off costs beyond its own time, in starting Lua again. */
const RESTART_MS: number = 15;
const LEAST_SHARE_MS: number = 10;

/**
 * One report for each file of an archive, within `milliseconds`. Every army first gets an equal share of the
 * time, so that slow ones cannot starve those after them; what is left goes to those that needed more.
 */
export async function checkBatch<Kept>(
  source: string,
  archive: Input,
  { judge, keep, milliseconds }: BatchOptions<Kept>,
): Promise<Batch<Kept>> {
  const deadline = performance.now() + milliseconds;
  const findings = new Findings();
  const entries = (await listEntries(archive, findings))?.entries;
  if (entries && entries.length > LIMITS.batchArmies) {
    findings.add("archive.too-many-entries", { cause: "batch", files: entries.length });
    findings.stopHere();
  }
  if (!entries || findings.hasErrors)
    return { refusal: makeReport("unknown", source, findings), tooMany: entries !== undefined };

  const reportOn = (entry: (typeof entries)[number], share: number): Promise<Report> => {
    const { name } = entry;
    const unread = (fault: Fault): Promise<Report> => judge(unreadArmy(name, fault), 0);
    if (performance.now() > deadline) return unread(faultOf("script.out-of-time", {}));
    if (entry.type === "broken") return unread(entry.fault);
    if (entry.type === "link") return unread(faultOf("archive.link", {}));
    const allowed = Math.min(LIMITS.scriptMilliseconds, Math.max(LEAST_SHARE_MS, Math.floor(share)));
    return judge(readArmy(name, entry.bytes), allowed);
  };
  const kept: Kept[] = [];
  const cutShort: boolean[] = [];
  const check = async (entry: (typeof entries)[number], index: number, share: number): Promise<void> => {
    const report = await reportOn(entry, share);
    kept[index] = keep(report, index);
    cutShort[index] = report.findings.some(({ code }) => code === "script.out-of-time");
  };
  for (const [index, entry] of entries.entries()) {
    const share = (0.75 * (deadline - performance.now())) / (entries.length - index) - RESTART_MS;
    await check(entry, index, share);
  }
  // Shares grow in steps, so that armies that were merely unlucky are done before runaways use up the time.
  for (const share of [LIMITS.scriptMilliseconds / 10, LIMITS.scriptMilliseconds]) {
    for (const [index, entry] of entries.entries())
      if (cutShort[index] && performance.now() + share < deadline) await check(entry, index, share);
  }
  return { kept };
}
