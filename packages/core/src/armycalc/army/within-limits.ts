// The limits on an army's size, which hold in whatever form it comes.

import { Findings } from "../../findings/findings.ts";
import { type Fault, faultOf } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import type { ArmyReading, Draft } from "./selection.ts";

export const ARMY_TOO_LARGE: Fault = faultOf("army.too-large", { cause: "bytes" });

type DraftReader = (source: string, bytes: Uint8Array, findings: Findings) => Draft | undefined;

export function readWithinLimits(
  read: DraftReader,
  source: string,
  bytes: Uint8Array,
  findings: Findings = new Findings(),
): ArmyReading {
  if (bytes.length > LIMITS.armyBytes) return unreadArmy(source, ARMY_TOO_LARGE);
  const draft = read(source, bytes, findings);
  if (!draft) findings.stopHere();
  else if (draft.units.length > LIMITS.armyUnits)
    return unreadArmy(source, faultOf("army.too-large", { cause: "units", units: draft.units.length }));
  return { source, findings, draft };
}

/** A reading that failed before there was any army to read. */
export function unreadArmy(source: string, fault: Fault): ArmyReading {
  const findings = Findings.of({ ...fault, place: { file: source } });
  if (fault.code !== "army.unreadable") findings.stopHere();
  return { source, findings };
}
