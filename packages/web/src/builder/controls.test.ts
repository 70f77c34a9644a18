import { expect, test } from "vitest";
import { evaluate } from "#core/browser.ts";
import { gameOf, offerOf, UNITS } from "#test/device.ts";
import { allowsNone, controlOf, faultsOf, isOneOf, rangeText, roomText, sizeTowards } from "./controls.ts";

const game = await gameOf({
  "units.csv": `${UNITS},,Drum,,1,,1,1,,,
,Mount,,,,,,1,,,
,Mount,Mule,,1,,,,,,
,Mount,Camel,,2,,,,,,
`,
});

/** The offer of that name, to a unit that has taken these. */
function offered(name, uid, taken = {}, count = 1) {
  const options = Object.entries(taken).map(([uid, count]) => ({ uid, count }));
  const tree = evaluate({ units: [{ uid, count, options }] }, game);
  return offerOf(tree, tree.units[0], name);
}

test.each([
  ["Banner", {}, "tick"],
  ["Banner", { banner: 2 }, "counter"],
  ["Horn", {}, "counter"],
  ["Crossbow", {}, "counter"],
  ["Drum", { drum: 1 }, "fixed"],
  ["Drum", { drum: 2 }, "counter"],
])("%s, with %j taken, is a %s", (name, taken, control) => {
  expect(controlOf(offered(name, "guard", taken, 5), false)).toBe(control);
});

test("a group of one has radio buttons, unless it came with two", () => {
  const groups = [{}, { staff: 1 }, { staff: 1, sabre: 1 }].map((taken) =>
    offered("Weapon", "captain", taken),
  );
  expect([...groups, offered("Charms", "captain")].map(isOneOf)).toEqual([true, true, false, false]);
  expect(controlOf(offered("Sabre", "captain"), true)).toBe("radio");
  expect([groups[1], offered("Mount", "guard", { mule: 1 })].map(allowsNone)).toEqual([false, true]);
});

test.each([
  ["Weapon", "captain", {}, "Choose one", ["Take 1 more"]],
  ["Weapon", "captain", { staff: 1, sabre: 1 }, "Take exactly 1", ["1 too many"]],
  ["Mount", "guard", {}, "Choose one or none", []],
  ["Charms", "captain", { ring: 1 }, "10 of 25 pts left", []],
  ["Charms", "captain", { ring: 1, coal: 1 }, "Spend at most 25 pts", ["10 pts too much"]],
  ["Arms", "guard", { pike: 4 }, "Take exactly 6 (1 per model): 2 left", ["Take 2 more"]],
])("%s of a %s with %j says %j", (name, uid, taken, room, faults) => {
  const group = offered(name, uid, taken, uid === "guard" ? 6 : 1);
  expect([roomText(group), faultsOf(group)]).toEqual([room, faults]);
});

test.each([
  [0, null, undefined, "any number"],
  [2, null, undefined, "2 or more"],
  [3, 3, undefined, "exactly 3"],
  [0, 4, undefined, "up to 4"],
  [2, 4, undefined, "2 to 4"],
  [5, 20, [5, 10, 20], "5, 10 or 20"],
])("from %j to %j, in the sizes %j, is %j", (minCount, maxCount, sizes, text) => {
  expect(rangeText({ minCount, maxCount, sizes })).toBe(text);
});

test("a step of the counter leads to the next size that a unit comes in", () => {
  const unit = { sizes: [5, 10, 20] };
  expect([sizeTowards(unit, 5, 6), sizeTowards(unit, 20, 19), sizeTowards({}, 5, 6)]).toEqual([10, 10, 6]);
});
