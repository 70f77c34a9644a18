import { LIMITS } from "#core/host/basics.ts";
import type { Contents } from "#core/host/files.ts";
import { compare, warnOfRemovedUids } from "#core/host/files.ts";
import type { Findings, ReportDetails } from "#core/host/reports.ts";
import { addressOf, isPlaytestAt, SHELVES } from "../contract/shelves.ts";
import type { Services } from "../runtime/services.ts";
import { compareVersions } from "../stores/catalogue.ts";
import { comparableAt } from "../stores/editions.ts";
import { impactOf } from "./impact.ts";
import { unloadable } from "./unloadable.ts";

/** What a new revision changes against the one before it, and which recent armies it would touch. */
export async function compareWithHosted(
  services: Services,
  publisher: string,
  contents: Contents,
  findings: Findings,
): Promise<ReportDetails> {
  const address = addressOf(contents);
  const hosted = await services.catalogue.revisions(address.kind, address.name);
  const isNumberedInSheet = contents.ruleset && contents.sheets?.isAuto === false && !isPlaytestAt(address);
  if (hosted.length === 0 && isNumberedInSheet && contents.ruleset.revision > 1)
    findings.add("upload.new-game", { name: address.name, version: address.version });
  const [newest] = hosted;
  if (contents.ruleset && newest && compareVersions(newest.version, address.version) > 0)
    findings.add("upload.not-newest", { version: address.version, newest: newest.version });
  const older = hosted.filter(({ version }) => compareVersions(version, address.version) < 0);
  // Where each version has its own owner, another publisher's is another work, and not the one before.
  const previous = older.find(
    (revision) => SHELVES[address.kind].ownedBy === "name" || revision.publisher === publisher,
  );
  const before =
    previous &&
    (await comparableAt(services, previous).catch(
      unloadable(previous, "changes", services.telemetry, findings),
    ));
  if (!before) return {};
  const changes = compare(before, contents, LIMITS.changesInReport);
  // Only a kind that armies are made for has any to touch.
  if (!contents.ruleset) return { changes };
  warnOfRemovedUids(changes, findings, contents.sheets?.cellOf);
  return { changes, impact: await impactOf(services, contents.ruleset, older, findings) };
}
