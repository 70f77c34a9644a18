import type { Findings } from "#core/host/reports.ts";
import { SHELVES } from "../contract/shelves.ts";
import type { Telemetry } from "../runtime/telemetry.ts";
import type { Revision } from "../stores/catalogue.ts";

/** Turns a failure to load an earlier revision into a finding: a lost blob must not hold up all that follows it. */
export function unloadable(
  { kind, name, version }: Revision,
  skipped: "changes" | "armies",
  telemetry: Telemetry,
  findings: Findings,
): (error: unknown) => undefined {
  return (error) => {
    telemetry.error("An earlier revision could not be loaded", error, { name, version });
    findings.add("upload.not-compared", { noun: SHELVES[kind].words.version, version, skipped });
    return undefined;
  };
}
