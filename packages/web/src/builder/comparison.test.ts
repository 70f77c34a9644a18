import { expect, test } from "vitest";
import { benchOf, FACTION_FILES, hosting, UNITS } from "#test/device.ts";
import { compared } from "./comparison.ts";

const CAPTAIN = { uid: "captain", options: [{ uid: "sabre" }, { uid: "ring" }] };
const messagesOf = (findings) => findings.map(({ message }) => message);

async function preview(revisions, selection, faction = selection.faction) {
  await hosting(...revisions);
  const bench = await benchOf(selection);
  return compared(bench, bench.army.value, revisions.length, faction);
}
const revised = (old, next, selection = {}) =>
  preview([{}, { "units.csv": UNITS.replace(old, next) }], { units: [CAPTAIN], ...selection });

test.each([
  ["Horn,,5", "Horn,,6", []],
  [
    "Sabre,,10",
    "Sabre,,12",
    ["Captain goes from 75 pts to 77 pts.", "In Captain, Sabre goes from 10 pts to 12 pts."],
  ],
  [
    "Leaders,50",
    "Heroes,40",
    [
      "Captain moves from Leaders to Heroes.",
      "Captain goes from 75 pts to 65 pts.",
      "Without options, Captain goes from 50 pts to 40 pts.",
    ],
  ],
  [",Charms,Ring", ",,Ring", ["In Captain, Ring is offered in another place, and is still taken."]],
  ["Guard,", ",,Map,,,,1,1,,,\nGuard,", ["Captain gains Map."]],
  [
    "Captain,",
    "Major,",
    ["Captain is not in that revision. It stays in your list, unpriced, until you remove it."],
  ],
])("a revision with %j as %j", async (old, next, changes) => {
  expect((await revised(old, next)).changes).toEqual(changes);
});

test("it tells which findings come and which go", async () => {
  const { changes, raised, mended } = await revised(",Charms,Ring,,15,,,,,,\n", "", { size: 70 });
  expect(changes).toContain("Captain can no longer take Ring.");
  expect([messagesOf(raised), mended.map(({ code }) => code)]).toEqual([
    ["Revision 2 has no Ring for Captain."],
    ["army.over-size"],
  ]);
});

test("a unit that another faction lacks is named", async () => {
  const selection = { faction: "pilgrims", units: [{ uid: "drovers" }, { uid: "walkers" }] };
  const { changes, after } = await preview([FACTION_FILES], selection, "guild");
  expect([after.army.faction.name, changes]).toEqual([
    "Guild",
    ["Walkers is no longer offered. It stays in your list until you remove it."],
  ]);
});

test("a revision that lacks the army's faction asks for another", async () => {
  const renamed = Object.entries(FACTION_FILES).map(([name, text]) => [
    name,
    text.replaceAll("Guild", "League"),
  ]);
  const selection = { faction: "guild", units: [{ uid: "drovers" }] };
  expect(await preview([FACTION_FILES, Object.fromEntries(renamed)], selection)).toMatchObject({
    kind: "question",
    ruleset: { revision: 2 },
    selection,
  });
});
