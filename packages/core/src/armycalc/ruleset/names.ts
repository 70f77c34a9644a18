// One thing has one name, and one name has one spelling.

import type { Findings } from "../../findings/findings.ts";
import { lookAlikes, oddLetterOf } from "../../text/look-alikes.ts";
import { speller } from "../../text/names.ts";
import { type Spot, whereIs } from "../../text/source.ts";
import { valueSpot, wholeText, type XmlElement } from "../../xml/element.ts";
import type { Part, Unit } from "./model.ts";

/** `named` gives where each name of one kind of thing first stands. */
export function checkLookAlikes(kind: string, named: ReadonlyMap<string, Spot>, findings: Findings): void {
  for (const [name, earlier] of lookAlikes(named.keys())) {
    const there = named.get(earlier);
    findings.add(
      "ruleset.look-alike",
      () => ({ kind, name, where: there && whereIs(there), ...oddLetterOf(name, earlier) }),
      named.get(name),
    );
  }
}

/** The units with each category once, and in one spelling. The new ones join `origins`. */
export function withOneSpelling(
  units: readonly Unit[],
  origins: Map<Part, XmlElement>,
  findings: Findings,
): Unit[] {
  const spelt = speller(units.flatMap(({ categories }) => categories));
  const places = new Map<string, Spot>();
  const respelt = units.map((unit) => {
    const element = origins.get(unit);
    if (element && !unit.categories.every((name) => places.has(name)))
      for (const list of element.children.filter(({ name }) => name === "categories"))
        for (const category of list.children)
          if (!places.has(wholeText(category))) places.set(wholeText(category), valueSpot(category));
    const categories = [...new Set(unit.categories.map(spelt))];
    if (unit.categories.every((name, index) => name === categories[index])) return unit;
    const mended = { ...unit, categories };
    if (element) origins.set(mended, element);
    return mended;
  });
  for (const [name, at] of places)
    if (spelt(name) !== name) findings.add("ruleset.category-spelling", { name, read: spelt(name) }, at);
  checkLookAlikes("category", new Map([...places].filter(([name]) => spelt(name) === name)), findings);
  return respelt;
}
