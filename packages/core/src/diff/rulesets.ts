import type { Findings } from "../findings/findings.ts";
import { choicesByUid, unitsByUid } from "../ruleset/lookup.ts";
import type { Choice, Ruleset, Unit } from "../ruleset/model.ts";
import { nameOf } from "../ruleset/naming.ts";
import { quote } from "../text/wording.ts";
import { type Change, type Changes, collectChanges } from "./changes.ts";

type Part = Unit | Choice;

/** Parts are matched by uid, just as a saved army finds them. What is under an added or removed part is not listed. */
export function diffRulesets(before: Ruleset, after: Ruleset): Changes {
  const changes: Change[] = [];
  const matched = new Set<Part>();
  const note = (
    type: Change["type"],
    part: Part,
    unit: Unit | undefined,
    what: string,
    values?: Pick<Change, "before" | "after">,
  ): void => {
    const message = `The ${nameOf(part)}${unit ? ` of the ${nameOf(unit)}` : ""} ${what}.`;
    changes.push({
      type,
      subject: part.kind,
      message,
      breaking: type === "removed",
      uid: part.uid,
      unit: unit?.uid,
      ...values,
    });
  };

  const compare = (
    parts: readonly Part[],
    successors: ReadonlyMap<string, Part>,
    unit: Unit | undefined,
  ): void => {
    for (const part of parts) {
      const next = successors.get(part.uid);
      if (!part.uid) compare(part.options, successors, unit);
      else if (next?.kind !== part.kind) {
        note("removed", part, unit, `is removed; its uid was ${quote(part.uid)}`);
        // A group's options may live on without it.
        if (part.kind === "group")
          compare(
            part.options.filter(({ uid }) => successors.has(uid)),
            successors,
            unit,
          );
      } else {
        matched.add(next);
        const prices = pricesOf(part, next);
        if (prices)
          note("repriced", next, unit, `is repriced: ${prices.text}`, {
            before: prices.before,
            after: prices.after,
          });
        const others = otherChanges(part, next);
        if (others) note("changed", next, unit, `changes its ${others}`);
        compare(part.options, choicesByUid(next.options), next.kind === "unit" ? next : unit);
      }
    }
  };
  const findAdded = (parts: readonly Part[], unit: Unit | undefined): void => {
    for (const part of parts) {
      if (part.uid && !matched.has(part)) note("added", part, unit, "is added");
      else findAdded(part.options, part.kind === "unit" ? part : unit);
    }
  };
  compare(before.units, unitsByUid(after), undefined);
  findAdded(after.units, undefined);
  return collectChanges(before.revision, after.revision, changes);
}

function pricesOf(part: Part, next: Part): (Pick<Change, "before" | "after"> & { text: string }) | undefined {
  if (part.kind === "group" || next.kind === "group") return undefined;
  const changed = (["baseCost", "costPerUnit"] as const).filter((key) => part[key] !== next[key]);
  if (changed.length === 0) return undefined;
  return {
    text: changed.map((key) => `${key} from ${part[key]} to ${next[key]}`).join(", "),
    before: { baseCost: part.baseCost, costPerUnit: part.costPerUnit },
    after: { baseCost: next.baseCost, costPerUnit: next.costPerUnit },
  };
}

function otherChanges(part: Part, next: Part): string {
  const [was, is] = [part, next].map((version): Record<string, unknown> => ({ ...version }));
  const shown = (value: unknown): string =>
    typeof value === "string" ? quote(value) : String(value ?? "unbounded");
  return ["name", "minCount", "maxCount", "minCost", "maxCost"]
    .filter((key) => was?.[key] !== is?.[key])
    .map((key) => `${key} from ${shown(was?.[key])} to ${shown(is?.[key])}`)
    .join(", ");
}

export function warnOfRemovedUids({ from, items }: Changes, findings: Findings): void {
  for (const { type, uid, message } of items) {
    if (type === "removed" && uid)
      findings.add("ruleset.uid-removed", `${message} This breaks armies saved with it in revision ${from}.`);
  }
}
