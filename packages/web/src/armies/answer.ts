import { type ArmyReport, type Finding, groupedBy, type Report } from "#core/browser.ts";
import { call } from "../api.ts";
import { Failure } from "../failure.ts";
import { revisionsOf } from "./hosted.ts";
import type { Submission } from "./submission.ts";
import type { AskedTerms } from "./terms.ts";

/** As much of a report as the page shows. An army that could not be priced has only its findings. */
export interface ShownReport extends Pick<Report, "source" | "valid" | "findings"> {
  readonly army?: Omit<ArmyReport, "units">;
}

export interface Answer {
  readonly verdicts: readonly ShownReport[];
  /** The ruleset that was chosen, or else the one that most of the armies name. */
  readonly uid: string | undefined;
  /** Its newest revision, if it is hosted and that was worth asking. */
  readonly newest: number | undefined;
}

/** A check and its outcome. It is plain data, so that the tab's history can keep it. */
export interface Check {
  readonly submission: Submission;
  readonly terms: AskedTerms;
  readonly answer: Answer;
}

export function hasFinding({ findings }: ShownReport, ...codes: Finding["code"][]): boolean {
  return findings.some(({ code }) => codes.includes(code));
}

export async function answerFor(
  submission: Submission,
  terms: AskedTerms,
  signal: AbortSignal,
): Promise<Answer> {
  const verdicts = await verdictsOn(submission, terms, signal);
  const uid = terms.ruleset || commonest(verdicts);
  const isBehind = verdicts.some((one) => hasFinding(one, "army.newer-revision", "army.ruleset-unavailable"));
  // The verdicts stand without it.
  const revisions = uid && isBehind ? await revisionsOf(uid).catch(() => []) : [];
  return { verdicts, uid, newest: revisions[0] };
}

async function verdictsOn(
  { name, bytes, isBatch }: Submission,
  terms: AskedTerms,
  signal: AbortSignal,
): Promise<ShownReport[]> {
  const given = { query: terms, body: bytes, signal };
  if (isBatch) return (await call("POST /v1/armies/batch", given)).items.map(shown);
  try {
    return [{ ...shown(await call("POST /v1/armies/validate", given)), source: name }];
  } catch (error) {
    if (!(error instanceof Failure) || error.findings.length === 0) throw error;
    return [{ source: name, valid: false, findings: error.findings }];
  }
}

function shown({ source, valid, findings: all, army }: Report): ShownReport {
  // The page says so once, for the whole batch.
  const findings = all.filter(({ code }) => code !== "army.mixed-batch");
  if (!army) return { source, valid, findings };
  const { units: _units, ...head } = army;
  return { source, valid, findings, army: head };
}

/** Nothing if two rulesets tie, since neither is then the batch's. */
function commonest(verdicts: readonly ShownReport[]): string | undefined {
  const uids = verdicts.flatMap(({ army }) => army?.ruleset.uid ?? []);
  const [first, second] = [...groupedBy(uids, String).values()].sort((a, b) => b.length - a.length);
  return first?.length === second?.length ? undefined : first?.[0];
}
