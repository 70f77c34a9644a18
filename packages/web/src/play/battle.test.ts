import { expect, test, vi } from "vitest";
import { newDevice } from "#test/device.ts";
import { setLimit } from "#test/limits.ts";
import { savedNow, writeStored } from "../builder/saved.ts";
import { Battle } from "./battle.ts";
import { allRecords } from "./records.ts";

const wounded = (losses) => ({ ...losses, wounds: losses.wounds + 1 });
const linkTo = (name) => ({ uid: "game", name, twa: name, address: `/build/game#twa=${name}` });
const stateOf = (army) => new Battle("game", army).state.value;

function shown(army, time = 1) {
  const [battle, clock] = [new Battle("game", army), vi.spyOn(Date, "now").mockReturnValue(time)];
  battle.show();
  clock.mockRestore();
  return battle;
}

function withArmies() {
  const device = newDevice();
  for (const [name, uid] of Object.entries({ mine: "game", spare: "game", foreign: "other" }))
    writeStored(name, JSON.stringify(savedNow({ name, ruleset: { uid }, units: [] })));
  return device;
}

test("two tabs add to each other's counts", () => {
  withArmies();
  for (const tab of [shown("mine"), shown("mine")]) {
    tab.count("guard", wounded);
    tab.score("round", 1);
  }
  expect(stateOf("mine")).toMatchObject({
    units: { guard: { wounds: 2, models: 0 } },
    scoreboard: { round: 3, mine: 0, theirs: 0 },
  });
});

test("an army faces the last link of its game, and they have one score but their own losses", () => {
  withArmies();
  const [mine, , theirs] = [shown("mine", 1), shown(linkTo("Earlier"), 2), shown(linkTo("Foe"), 3)];
  mine.score("mine", 2);
  theirs.score("theirs", 5);
  theirs.count("guard", wounded);
  const sides = [stateOf("mine"), stateOf(linkTo("Foe"))];
  expect(sides[0].others.map(({ name }) => name)).toEqual(["Foe", "Earlier", "spare"]);
  expect(sides.map(({ facing, scoreboard, units }) => [facing.name, scoreboard, Object.keys(units)])).toEqual(
    [
      ["Foe", { round: 1, mine: 2, theirs: 5 }, []],
      ["mine", { round: 1, mine: 2, theirs: 5 }, ["guard"]],
    ],
  );
});

test("a new game clears both sides, and no third", () => {
  withArmies();
  const battles = [shown("spare", 1), shown("mine", 2), shown(linkTo("Foe"), 3)];
  for (const battle of battles) {
    battle.count("guard", wounded);
    battle.score("round", 1);
  }
  battles[2].restart();
  expect(
    ["spare", "mine", linkTo("Foe")].map(stateOf).map(({ units, scoreboard }) => [units, scoreboard.round]),
  ).toEqual([
    [{ guard: { wounds: 1, models: 0 } }, 2],
    [{}, 1],
    [{}, 1],
  ]);
});

test("counts that storage refuses last as long as the page, and are saved once there is room", () => {
  const device = withArmies();
  const battle = shown("mine");
  device.fill();
  battle.count("guard", wounded);
  expect(battle.state.value).toMatchObject({ isUnsaved: true, units: { guard: { wounds: 1 } } });
  device.room = 10_000;
  battle.count("guard", wounded);
  expect([battle.state.value.isUnsaved, stateOf("mine").units.guard.wounds]).toEqual([false, 2]);
});

test("the oldest links make way, a link can be forgotten, and a saved army's game stays", () => {
  withArmies();
  setLimit("playedLinks", 2);
  const mine = shown("mine", 1);
  for (const [at, name] of ["A", "B", "C"].entries()) shown(linkTo(name), 2 + at);
  const kept = () => allRecords().map(({ id, link }) => link?.name ?? id);
  expect(kept()).toEqual(["C", "B", "mine"]);
  mine.forget(stateOf("mine").facing);
  expect([kept(), mine.state.value.facing.name]).toEqual([["B", "mine"], "B"]);
});
