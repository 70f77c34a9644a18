import { checkArmy } from "#core/army/check.ts";
import { decodeArmy } from "#core/army/in-url.ts";
import type { ArmyReading } from "#core/army/read.ts";
import type { BoxManifest } from "#core/box/manifest.ts";
import type { Contents } from "#core/contents.ts";
import { diffBoxes } from "#core/diff/boxes.ts";
import { firstChanges } from "#core/diff/changes.ts";
import { diffRulesets, warnOfRemovedUids } from "#core/diff/rulesets.ts";
import type { Findings } from "#core/findings/findings.ts";
import {
  type AffectedArmy,
  type Impact,
  isBoxManifest,
  type ReportDetails,
  type Standing,
} from "#core/report/report.ts";
import type { Ruleset } from "#core/ruleset/model.ts";
import { clip } from "#core/text/wording.ts";
import { getJson } from "../stores/assets.ts";
import type { Blobs } from "../stores/blobs.ts";
import { type Address, Catalogue, compareVersions, type Revision } from "../stores/catalogue.ts";
import { type Link, Links } from "../stores/links.ts";
import type { Rulesets } from "../stores/rulesets.ts";
import type { Table } from "../stores/table.ts";

const CHANGES_LISTED: number = 1000;
const RECENT_LINKS: number = 100;
const IMPACT_MS: number = 15_000;

export interface HostStores {
  readonly table: Table;
  readonly assets: Blobs;
  readonly rulesets: Rulesets;
}

/** What a new revision changes against the one before it, and which recent armies it would touch. */
export async function compareWithHosted(
  stores: HostStores,
  address: Address,
  { manifest, ruleset }: Contents,
  findings: Findings,
): Promise<ReportDetails> {
  const hosted = await new Catalogue(stores.table).revisions(address.kind, address.name);
  const older = hosted.filter(({ version }) => compareVersions(version, address.version) < 0);
  const [previous] = older;
  if (!previous) return {};
  if (isBoxManifest(manifest)) {
    return {
      changes: firstChanges(
        diffBoxes(await getJson<BoxManifest>(stores.assets, previous.assets.manifest), manifest),
        CHANGES_LISTED,
      ),
    };
  }
  if (!ruleset) return {};
  const changes = diffRulesets(await stores.rulesets.load(previous), ruleset);
  warnOfRemovedUids(changes, findings);
  return { changes: firstChanges(changes, CHANGES_LISTED), impact: await impactOf(stores, ruleset, older) };
}

/** Each army is judged by the revision that its link is pinned to, and again by the new one. */
async function impactOf(
  { table, rulesets }: HostStores,
  ruleset: Ruleset,
  older: readonly Revision[],
): Promise<Impact> {
  const links = new Links(table);
  const deadline = performance.now() + IMPACT_MS;
  const armies: AffectedArmy[] = [];
  let checked = 0;
  for (const id of await links.recent(ruleset.uid, RECENT_LINKS)) {
    if (performance.now() > deadline) break;
    const link = await links.get(id);
    const pinned = older.find(({ version }) => version === String(link?.revision));
    if (!link || !pinned) continue;
    const reading = decodeArmy(id, link.twa);
    const { name, ...before } = await standingOf(reading, link, await rulesets.load(pinned));
    const { name: _name, ...after } = await standingOf(reading, link, ruleset);
    checked += 1;
    if (before.points !== after.points || before.valid !== after.valid)
      armies.push({ id, name, before, after });
  }
  return { checked, armies };
}

async function standingOf(
  reading: ArmyReading,
  { size, validator }: Link,
  ruleset: Ruleset,
): Promise<Standing & { name: string }> {
  const { report, army } = await checkArmy(reading, ruleset, { size, validator });
  return {
    name: clip(army?.name ?? "", 200),
    revision: ruleset.revision,
    points: army?.points ?? 0,
    valid: report.valid,
  };
}
