import type { ArmyReport, Finding, Report } from "#core/browser.ts";
import { Failure } from "../failure.ts";
import { requestJson } from "../request.ts";
import { revisionsOf } from "./hosted.ts";
import type { Submission } from "./submission.ts";
import { posting, type Terms, withQuery } from "./terms.ts";

/** As much of a report as the page shows. An army that could not be priced has only its findings. */
export interface Verdict extends Pick<Report, "source" | "valid" | "findings"> {
  readonly army?: Omit<ArmyReport, "units">;
}

export interface Answer {
  readonly verdicts: readonly Verdict[];
  /** The ruleset that was chosen, or else the one that most of the armies name. */
  readonly uid: string | undefined;
  /** Its newest revision, if it is hosted and that was worth asking. */
  readonly newest: number | undefined;
}

/** A check and its outcome. It is plain data, so that the tab's history can keep it. */
export interface Check {
  readonly submission: Submission;
  readonly terms: Terms;
  readonly answer: Answer;
}

export function hasFinding({ findings }: Verdict, ...codes: Finding["code"][]): boolean {
  return findings.some(({ code }) => codes.includes(code));
}

export async function answerFor(submission: Submission, terms: Terms, signal: AbortSignal): Promise<Answer> {
  const verdicts = await verdictsOn(submission, terms, signal);
  const uid = terms.ruleset || commonest(verdicts);
  const isBehind = verdicts.some((one) => hasFinding(one, "army.newer-revision", "army.ruleset-unavailable"));
  // The verdicts stand without it.
  const revisions = uid && isBehind ? await revisionsOf(uid).catch(() => []) : [];
  return { verdicts, uid, newest: revisions[0]?.revision };
}

async function verdictsOn(
  { name, bytes, isBatch }: Submission,
  terms: Terms,
  signal: AbortSignal,
): Promise<Verdict[]> {
  const init = { ...posting(bytes), signal };
  if (isBatch)
    return (await requestJson<{ items: Report[] }>(withQuery("/v1/armies/batch", terms), init)).items.map(
      shown,
    );
  try {
    return [{ ...shown(await requestJson(withQuery("/v1/armies/validate", terms), init)), source: name }];
  } catch (error) {
    if (!(error instanceof Failure) || error.findings.length === 0) throw error;
    return [{ source: name, valid: false, findings: error.findings }];
  }
}

function shown({ source, valid, findings: all, army }: Report): Verdict {
  // The page says so once, for the whole batch.
  const findings = all.filter(({ code }) => code !== "army.mixed-batch");
  if (!army) return { source, valid, findings };
  const { units: _units, ...head } = army;
  return { source, valid, findings, army: head };
}

/** Nothing if two rulesets tie, since neither is then the batch's. */
function commonest(verdicts: readonly Verdict[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { army } of verdicts)
    if (army) counts.set(army.ruleset.uid, (counts.get(army.ruleset.uid) ?? 0) + 1);
  const [first, second] = [...counts].sort((a, b) => b[1] - a[1]);
  return first?.[1] === second?.[1] ? undefined : first?.[0];
}
