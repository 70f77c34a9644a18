// Offers that set off a change.

import { expect, test } from "vitest";
import { evaluate, offersOf, unitOffer } from "#core/browser.ts";
import { checkSheets } from "#test/sheets.ts";

const { ruleset } = (
  await checkSheets({
    "units.csv": `Name,Game
Unit,Group,Option,Category,Points,Max,Pack,Slots
Reeve,,,Heroes,40,1,1,
,Mount,,,,1,,
,Mount,Horse,,10,1,,
,Mount,Mule,,5,1,,
,,Lance,,4,1,,1
,,Satchel,,1,1,,1
Quartermaster,,,Staff,20,1,,
Militia,,,Core,30,1,,
,,Spears,,8,1,,`,
    "changes.csv": `What,Change,To,By,When
Lance,Points,,+6,Horse
Reeve,Pack,,+1,Satchel
Satchel,Points,3,,Satchel
Spears,Points,0,,Quartermaster`,
    "rules.csv": `What,Rule,Value,Per
Heroes,at most,58 points,
"Lance, Satchel",at most in the same unit,1 Slots,Pack`,
  })
).contents;

const item = (uid, ...options) => ({ uid, options: options.map((each) => ({ uid: each })) });
const armyOf = (...units) => evaluate({ size: 500, units }, ruleset);
const offersFor = (army) =>
  Object.fromEntries(
    offersOf(army, army.units[0])
      .flatMap((offer) => offer.offers ?? offer)
      .map((offer) => [offer.uid, offer]),
  );

test("an option tells what it does to other prices, and the rule that this would break", () => {
  expect(offersFor(armyOf(item("reeve", "lance"))).horse).toMatchObject({
    points: 10,
    knockOn: 6,
    closed: "Heroes would be 60 points; at most 58.",
  });
  expect(offersFor(armyOf(item("reeve"))).horse).toMatchObject({ knockOn: 0, closed: undefined });
});

test("an option that takes the place of another tells of the changes that end with that", () => {
  expect(offersFor(armyOf(item("reeve", "horse", "lance"))).mule).toMatchObject({
    points: 5,
    knockOn: -6,
    closed: undefined,
  });
});

test("an option that makes room for itself is not closed, and has the price that it will have", () => {
  expect(offersFor(armyOf(item("reeve", "lance"))).satchel).toMatchObject({ points: 3, closed: undefined });
});

test("a unit tells what it does to the prices of others", () => {
  const army = armyOf(item("militia", "spears"), item("militia", "spears"));
  const quartermaster = ruleset.units.find(({ uid }) => uid === "quartermaster");
  expect(unitOffer(army, quartermaster)).toMatchObject({ points: 20, knockOn: -16 });
});

test("what an offer says is what taking it does, whatever is taken already", () => {
  const all = ["horse", "lance", "satchel"];
  const sets = all.reduce((some, uid) => some.flatMap((set) => [set, [...set, uid]]), [[]]);
  for (const taken of sets) {
    const before = armyOf(item("reeve", ...taken));
    for (const uid of all.filter((each) => !taken.includes(each))) {
      const [offer, after] = [offersFor(before)[uid], armyOf(item("reeve", ...taken, uid))];
      expect(offer.points + offer.knockOn).toBe(after.points - before.points);
      expect(offer.closed !== undefined).toBe(after.findings.hasErrors);
    }
  }
});
