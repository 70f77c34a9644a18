import { decodeArmy, judge } from "#core/host/armies.ts";
import { clip, LIMITS } from "#core/host/basics.ts";
import type { Ruleset } from "#core/host/models.ts";
import type { AffectedArmy, Code, Findings, Impact, Report, Standing } from "#core/host/reports.ts";
import { nodeRunner } from "#core/host/scripts.ts";
import type { Services } from "../runtime/services.ts";
import type { Revision } from "../stores/catalogue.ts";
import { unloadable } from "./unloadable.ts";

const MOST_REASONS: number = 5;
/** These come or go with any new revision. */
const OF_THE_REVISION: readonly Code[] = ["army.other-revision", "army.md5-mismatch", "report.capped"];
/** With no faction, an army is priced without its faction's changes. */
const PRICED_IN_PART: readonly Code[] = ["army.unknown-uid", "army.unknown-faction", "army.no-faction"];

/** Each army is judged by the revision that its link is pinned to, and again by the new one. */
export async function impactOf(
  { links, rulesets, telemetry }: Services,
  ruleset: Ruleset,
  older: readonly Revision[],
  findings: Findings,
): Promise<Impact> {
  const lost = new Set<Revision>();
  const deadline = performance.now() + LIMITS.impactMilliseconds;
  const armies: AffectedArmy[] = [];
  let checked = 0;
  const { ids, more } = await links.recent(ruleset.uid, LIMITS.impactLinksCounted);
  for (const id of ids.slice(0, LIMITS.impactLinks)) {
    if (performance.now() > deadline) break;
    const link = await links.get(id);
    const pinned = older.find(({ version }) => version === String(link?.revision));
    if (!link || link.takenDownAt || !pinned || lost.has(pinned)) continue;
    const linked = await rulesets.load(pinned).catch(unloadable(pinned, "armies", telemetry, findings));
    if (!linked) {
      lost.add(pinned);
      continue;
    }
    const reading = decodeArmy(id, link.twa);
    const terms = { size: link.size, validator: link.validator };
    const before = await judge(reading, { ruleset: linked }, terms, nodeRunner);
    const after = await judge(reading, { ruleset }, terms, nodeRunner);
    checked += 1;
    const army = {
      id,
      name: clip(before.army?.name ?? reading.draft?.name ?? "", 200),
      before: standingOf(before.report, linked),
      after: standingOf(after.report, ruleset),
      reasons: [
        ...saidOnlyIn(after.report, before.report, "New"),
        ...saidOnlyIn(before.report, after.report, "Gone"),
      ].slice(0, MOST_REASONS),
    };
    if (
      army.before.points !== army.after.points ||
      army.before.valid !== army.after.valid ||
      army.reasons.length > 0
    )
      armies.push(army);
  }
  return { checked, total: ids.length, ...(more && { more }), armies };
}

function standingOf({ army, valid, findings }: Report, { revision }: Ruleset): Standing {
  const isWhole = !findings.some(({ code }) => PRICED_IN_PART.includes(code));
  return { revision, points: isWhole ? army?.points : undefined, valid };
}

function saidOnlyIn(report: Report, other: Report, label: string): string[] {
  const known = new Set(other.findings.map(({ message }) => message));
  return report.findings
    .filter(({ code, message }) => !known.has(message) && !OF_THE_REVISION.includes(code))
    .map(({ severity, message }) => `${label} ${severity}: ${clip(message, 300)}`);
}
