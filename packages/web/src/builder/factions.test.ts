import { expect, test } from "vitest";
import { FACTION_FILES, gameOf } from "#test/device.ts";
import { factionsOffered, familiesOf, fitOf, plainFaction } from "./factions.ts";

const ruleset = await gameOf(FACTION_FILES);
const idsOf = (factions) => factions.map(({ id }) => id);
const asked = (uids, { faction, allowed } = {}) => ({
  ruleset,
  selection: { faction, units: uids.map((uid) => ({ uid })) },
  allowed,
});

test("a tournament narrows the offer, unless it allows none that the revision has", () => {
  const offers = [undefined, ["guild", "gone"], ["gone"]].map((allowed) =>
    idsOf(factionsOffered(asked([], { allowed }))),
  );
  expect(offers).toEqual([["pilgrims", "guild", "reavers"], ["guild"], ["pilgrims", "guild", "reavers"]]);
});

test.each([
  ["names one", { faction: "reavers" }, "reavers"],
  ["may have only one", { allowed: ["guild"] }, "guild"],
  ["may have several", {}, undefined],
  ["names one that is gone", { faction: "gone", allowed: ["guild"] }, undefined],
])("the faction of an army that %s", (_, terms, id) => {
  expect(plainFaction(asked([], terms))?.id).toBe(id);
});

test("a faction is listed after the one that it is based on, if that is offered", () => {
  expect(familiesOf(ruleset, ruleset.factions).map(idsOf)).toEqual([["guild", "pilgrims"], ["reavers"]]);
  expect(familiesOf(ruleset, ruleset.factions.toSpliced(1, 1)).map(idsOf)).toEqual([
    ["pilgrims"],
    ["reavers"],
  ]);
});

test.each([
  ["pilgrims", ["drovers", "walkers"], { text: "Has all of this army's units", look: "good" }],
  ["guild", ["drovers", "walkers"], { text: "Lacks 1 of this army's 2 units", look: "warning" }],
  ["guild", ["drovers", "raiders"], { text: "Has 1 of this army's 2 units only as allies", look: "warning" }],
  ["guild", ["gone"], undefined],
])("how %s suits %j", (id, uids, fit) => {
  const faction = ruleset.factions.find((each) => each.id === id);
  expect(fitOf(asked(uids), faction)).toEqual(fit);
});
