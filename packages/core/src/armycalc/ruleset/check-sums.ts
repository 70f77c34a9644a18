// A rule that adds up a stat would pass over a value that is no number, and so pass an army that breaks it.

import type { Findings } from "../../findings/findings.ts";
import type { Selector } from "./game-schema.ts";
import type { GameOfUnits } from "./model.ts";
import { numberOfStat, statText } from "./profiles.ts";
import type { GamePlaces } from "./read-game.ts";
import { anyOf, eachPart, finderIn } from "./selectors.ts";

interface StatSum {
  readonly at: number;
  readonly what: Selector;
  readonly stat: string;
}

export function checkSums(ruleset: GameOfUnits, placeOf: GamePlaces, findings: Findings): void {
  const sums = (ruleset.rules ?? []).flatMap((rule, at) =>
    "other" in rule
      ? []
      : [rule, rule.forEach].flatMap((sum): StatSum[] =>
          sum?.stat ? [{ at, what: sum.what, stat: sum.stat }] : [],
        ),
  );
  if (sums.length === 0) return;
  const [sumsOf, found, faulty] = [finderIn(sums, ({ what }) => what), new Set<StatSum>(), new Set<string>()];
  for (const unit of ruleset.units)
    eachPart(unit, (part, keys) => {
      if (part.kind === "group") return;
      for (const sum of sumsOf(keys)) {
        const [{ at, stat }, { name }] = [sum, part];
        const text = statText(ruleset, part, stat);
        if (text) found.add(sum);
        if (!text || numberOfStat(text) !== undefined || faulty.has(`${stat} ${name}`)) continue;
        faulty.add(`${stat} ${name}`);
        findings.add("ruleset.bad-sum", { name, stat, text }, () => placeOf(["rules", at, "stat"]));
      }
    });
  for (const { at, what, stat } of sums.filter((sum) => !found.has(sum)))
    findings.add(
      "ruleset.doubtful-rule",
      { cause: "none", name: anyOf(what), stat },
      placeOf(["rules", at, "stat"]),
    );
}
