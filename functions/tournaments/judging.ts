// The worker. Every step can be repeated, and only a conditional write stores a verdict.

import pLimit from "p-limit";
import { clip } from "#core/host/basics.ts";
import { labelOf } from "#core/host/markup.ts";
import { briefFinding } from "#core/host/reports.ts";
import { nodeRunner } from "#core/host/scripts.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { consume, type QueueHandler } from "../runtime/consume.ts";
import type { Services } from "../runtime/services.ts";
import type { StoredEntry, Verdict } from "../stores/entries.ts";
import type { Queue } from "../stores/queue.ts";
import type { StoredTournament } from "../stores/tournaments.ts";
import { announce } from "../webhooks/announce.ts";
import { type JudgeJob, readJudgeJob, sendJob } from "./job.ts";
import { rulesetOf, tournamentUrl, underTerms, verdictOf } from "./lists.ts";

/** The waits before each further try of a list whose validator ran out of time, in seconds. */
const RETRIES: readonly number[] = [5, 30, 120, 600];
const KEPT_FINDINGS: number = 20;
const SENT_AT_ONCE: number = 16;

export interface JudgeServices extends Services {
  readonly judgeQueue: Queue;
  readonly webhookQueue: Queue;
}

export function createJudgeHandler(services: JudgeServices): QueueHandler {
  return consume(services.telemetry, (body) => follow(services, readJudgeJob(body)));
}

async function follow(services: JudgeServices, job: JudgeJob): Promise<void> {
  const { tournaments, entries, judgeQueue } = services;
  const tournament = await tournaments.get(job.tournament);
  if (!tournament) {
    await entries.removeAll(job.tournament);
    return tournaments.removeIfDeleted(job.tournament);
  }
  if (!job.entry) {
    const waiting = (await entries.all(tournament.id)).filter((entry) => !verdictOf(entry, tournament));
    await pLimit(SENT_AT_ONCE).map(waiting, ({ id }) =>
      sendJob(judgeQueue, { tournament: tournament.id, entry: id }),
    );
    return;
  }
  if (job.leftovers) await entries.tidy(tournament.id, job.entry, job.leftovers);
  const entry = await entries.get(tournament.id, job.entry);
  if (!entry) return;
  // Before its first verdict is stored, so that no crash can lose it.
  if (!entry.verdict) await tell(services, tournament, entry, "entry.received", entry.handedInAt, "pending");
  const verdict = await verdictAfter(services, tournament, entry, job.try ?? 1);
  if (verdict && (verdict.status !== "undetermined" || verdict.try === 1))
    await tell(services, tournament, entry, "entry.judged", verdict.judgedAt, verdict.status);
}

/** The verdict that stands after this try. Nothing if another job has overtaken it. */
async function verdictAfter(
  services: JudgeServices,
  tournament: StoredTournament,
  entry: StoredEntry,
  turn: number,
): Promise<Verdict | undefined> {
  const { entries, judgeQueue, telemetry } = services;
  const standing = verdictOf(entry, tournament);
  if (standing && (standing.status !== "undetermined" || standing.try >= turn)) return standing;
  const twa = await entries.listOf(entry);
  if (twa === undefined) return undefined;
  const verdict = await reached(services, tournament, twa, (standing?.try ?? 0) + 1);
  const wait = verdict.status === "undetermined" ? RETRIES[verdict.try - 1] : undefined;
  if (wait)
    await sendJob(judgeQueue, { tournament: tournament.id, entry: entry.id, try: verdict.try + 1 }, wait);
  if (!(await entries.judge(entry, verdict))) return undefined;
  telemetry.info(`Entry ${verdict.status}`, { entryId: entry.id, try: verdict.try });
  if (!wait) telemetry.count(verdict.status === "undetermined" ? "EntryUndetermined" : "EntryJudged");
  return verdict;
}

async function reached(
  services: Services,
  tournament: StoredTournament,
  twa: string,
  turn: number,
): Promise<Verdict> {
  let ranOutOfTime = false;
  const { report } = await underTerms(twa, tournament, await rulesetOf(services, tournament), async (job) => {
    const run = await nodeRunner(job);
    ranOutOfTime = run.failure?.cause === "time";
    return run;
  });
  const { army, findings, summary } = report;
  const kept = findings.slice(0, KEPT_FINDINGS).map(briefFinding);
  return {
    status: ranOutOfTime ? "undetermined" : report.valid ? "valid" : "invalid",
    round: tournament.round,
    try: turn,
    judgedAt: new Date().toISOString(),
    armyName: army && clip(army.name, 200),
    points: army?.points,
    // An id that the ruleset lacks is whatever the player wrote, and no faction.
    ...(army?.factionName && { faction: army.faction, factionName: clip(army.factionName, 200) }),
    units: army && clip(army.units.map((unit) => clip(labelOf(unit), 200)).join(", "), 2000),
    findings: kept,
    moreFindings: Math.max(0, summary.errors + summary.warnings + summary.notices - kept.length),
  };
}

/** It tells no more than a stranger may see. */
function tell(
  services: JudgeServices,
  tournament: StoredTournament,
  { id, player, handedInAt }: StoredEntry,
  type: ApiBody<"EntryEvent">["type"],
  timestamp: string,
  status: ApiBody<"Entry">["status"],
): Promise<void> {
  const url = tournamentUrl(services.publicUrl, tournament);
  const data = {
    tournamentId: tournament.id,
    tournament: tournament.name,
    entryId: id,
    player,
    status,
    handedInAt,
    url,
  };
  return announce(services, tournament.publisher, { type, timestamp, data });
}
