import type { Findings } from "../../findings/findings.ts";
import type { Args } from "../../findings/words.ts";
import { nameKey } from "../../text/names.ts";
import { type Spot, whereIs } from "../../text/source.ts";
import { valueSpot } from "../../xml/element.ts";
import type { Part, Unit } from "./model.ts";
import { partOf } from "./naming.ts";
import { UID } from "./read-info.ts";
import type { Origins } from "./read-units.ts";

/** As a sword may be, for each hand. An army tells the two apart by their groups. */
function isOfferedAgain(first: Part, second: Part): boolean {
  return first.kind === second.kind && nameKey(first.name) === nameKey(second.name);
}

export function checkUids(units: readonly Unit[], origins: Origins, findings: Findings): void {
  const uidSpot = (part: Part): Spot | undefined => {
    const element = origins.get(part);
    const uid = element?.children.find((child) => child.name === "uid");
    return uid ? valueSpot(uid) : element;
  };
  const reportTwins = (
    code: "ruleset.duplicate-uid" | "ruleset.repeated-option-uid",
    first: Part,
    second: Part,
  ): void => {
    const args = (there = uidSpot(first)): Args<typeof code> => ({
      part: partOf(second),
      first: partOf(first),
      where: there && whereIs(there),
    });
    findings.add(code, args, () => uidSpot(second));
  };
  const visit = (
    siblings: readonly Part[],
    inUnit: Map<string, Part> | undefined,
    above: readonly Part[],
  ): void => {
    const beside = new Map<string, Part>();
    for (const part of siblings) {
      const twin = beside.get(part.uid);
      const namesake = inUnit?.get(part.uid);
      if (twin) reportTwins("ruleset.duplicate-uid", twin, part);
      else if (namesake && (above.includes(namesake) || !isOfferedAgain(namesake, part)))
        reportTwins("ruleset.repeated-option-uid", namesake, part);
      if (part.uid && !twin) beside.set(part.uid, part);
      if (part.uid && !namesake) inUnit?.set(part.uid, part);
      if (part.uid && !UID.test(part.uid))
        findings.add("ruleset.unusual-uid", { uid: part.uid }, () => uidSpot(part));
      if (part.options.length > 0) visit(part.options, inUnit ?? new Map(), [...above, part]);
    }
  };
  visit(units, undefined, []);
}
