import { expect, test } from "vitest";
import { renderArmy, standalone } from "#core/index.ts";
import { judge } from "#test/rulesets.ts";
import { holds, picksOf, trees, unitsOf } from "./generated.ts";

test("points equal a plain second statement of the rule", () =>
  holds(150, trees, async (tree) => {
    const sum = (parts, n) =>
      parts.reduce(
        (total, part) => total + (part.isGroup ? sum(part.inner, n) : part.count * one(part, n)),
        0,
      );
    const one = (part, n) => part.base + n * part.perModel + sum(part.inner, n);
    const expected = tree.map((part) => one(part, part.models));
    const { report } = await judge({ units: picksOf(tree) }, { units: unitsOf(tree) });
    expect(report.army.units.map(({ points }) => points)).toEqual(expected.map((value) => value / 100 + 0));
    expect(report.army.points).toBe(expected.reduce((a, b) => a + b) / 100 + 0);
  }));

test("an army written as .twa or as JSON reads back the same", () =>
  holds(40, trees, async (tree) => {
    const settings = { units: unitsOf(tree) };
    const first = await judge({ units: picksOf(tree) }, settings);
    for (const format of ["twa", "json"]) {
      const again = await judge(await renderArmy(first, format, standalone(new Map())), settings);
      expect(again.report.army).toEqual(first.report.army);
    }
  }));
