import { describe, expect, test } from "vitest";
import { armyOf, gameOf, offerOf, takenBy, treeOf } from "#test/device.ts";
import {
  addressOf,
  armyFrom,
  changeItem,
  counting,
  duplicateUnit,
  joinUnit,
  removeUnit,
  replacing,
  resizing,
  selectionFor,
  setting,
  swapUnits,
} from "./army.ts";

const game = await gameOf();
const army = armyOf(game, "captain", "guard");
const led = joinUnit(army, 1, 2);
const listOf = ({ units }) => units.map(({ key, item, joins }) => [key, item.name, joins]);

/** Makes each change to one unit in turn. Gives the unit's points and options. */
function after(position, ...changes) {
  const changed = changes.reduce((before, changeFor) => {
    const tree = treeOf(before, game);
    const unit = tree.units[position];
    return changeItem(before, addressOf(before, unit), changeFor(tree, unit));
  }, army);
  const unit = treeOf(changed, game).units[position];
  return [unit.points, ...takenBy(unit)];
}
const models = (count) => (tree, unit) => resizing(tree, unit, count);
const counted = (name, count) => (tree, unit) => {
  const offer = offerOf(tree, unit, name);
  return counting(unit, offer, offer.taken[0] ?? -1, count);
};

test("a new army has the game's name and size, and a new unit its least size and its defaults", () => {
  expect(army).toMatchObject({
    name: "Host",
    size: 200,
    ruleset: { uid: "game", revision: 1, name: "Game" },
  });
  expect([after(0), after(1)]).toEqual([
    [50, "1 Staff"],
    [45, "5 Pike"],
  ]);
});

describe("units", () => {
  test("a copy follows its unit under a new key, and has joined nothing", () => {
    expect(listOf(duplicateUnit(led, 1))).toEqual([
      [1, "Captain", 2],
      [3, "Captain", undefined],
      [2, "Guard", undefined],
    ]);
  });

  test("removing a host frees its leader", () => {
    expect(listOf(removeUnit(led, 2))).toEqual([[1, "Captain", undefined]]);
  });

  test("a join is written by position, so it follows a swap, and is read back", () => {
    const selection = selectionFor(swapUnits(led, 1, 2));
    expect(selection.units.map(({ joins }) => joins)).toEqual([undefined, 0]);
    expect(listOf(armyFrom(selection, game))).toEqual([
      [1, "Guard", undefined],
      [2, "Captain", 1],
    ]);
  });

  test("an edit of a unit that is gone changes nothing", () => {
    for (const edited of [duplicateUnit(led, 9), swapUnits(led, 1, 9), removeUnit(led, 9)])
      expect(edited).toEqual(led);
  });
});

describe("options", () => {
  test("one for each model follows the unit's size", () => {
    expect(after(1, models(12))).toEqual([108, "12 Pike"]);
  });

  test("in a full group, the default gives way to another, and comes back", () => {
    expect(after(1, models(9), counted("Crossbow", 3))).toEqual([90, "6 Pike", "3 Crossbow"]);
    expect(after(1, models(9), counted("Crossbow", 3), counted("Crossbow", 1))).toEqual([
      84,
      "8 Pike",
      "1 Crossbow",
    ]);
  });

  test("a smaller unit keeps as many as it may", () => {
    expect(after(1, models(9), counted("Crossbow", 3), models(6))).toEqual([60, "4 Pike", "2 Crossbow"]);
  });

  test("one replaces another", () => {
    const sabre = (tree, unit) => replacing([0], offerOf(tree, unit, "Sabre").start);
    expect(after(0, sabre)).toEqual([60, "1 Sabre"]);
  });

  test("a change reaches only its address, and leaves the army that it was made on", () => {
    const twins = duplicateUnit(army, 2);
    const address = addressOf(twins, treeOf(twins, game).units[2].options[0]);
    const notesOf = ({ units }) => units.map(({ item }) => item.options[0].notes);
    expect(address).toEqual({ key: 3, path: [0] });
    expect(notesOf(changeItem(twins, address, setting({ notes: "Ash" })))).toEqual([
      undefined,
      undefined,
      "Ash",
    ]);
    expect(notesOf(twins)).toEqual([undefined, undefined, undefined]);
  });
});
