import { expect, test, vi } from "vitest";
import { armyOf, gameOf, newDevice } from "#test/device.ts";
import { setLimit } from "#test/limits.ts";
import { removeUnit } from "./army.ts";
import { idsWith, partMemory } from "./saved.ts";
import { keepSteps, recallSteps } from "./steps.ts";

const army = armyOf(await gameOf(), "captain", "guard", "guard");
const named = (...names) => names.map((name) => ({ ...army, name }));
const timeline = { past: [removeUnit(army, 2), ...named("B", "C")], present: army, future: named("D", "E") };

test("steps come back in their order, and what they share is stored once", () => {
  newDevice();
  keepSteps("a", timeline);
  expect(recallSteps("a", army)).toEqual({ past: timeline.past, future: timeline.future });
  expect(localStorage.getItem("muster.steps.a").match(/Captain/g)).toHaveLength(1);
});

test("they are dropped if the army has changed without them, or if they cannot be read", () => {
  newDevice();
  keepSteps("a", timeline);
  expect(recallSteps("a", { ...army, size: 1 })).toBeUndefined();
  const memory = partMemory("steps", "a");
  const kept = memory.recall();
  for (const damage of [{ version: 2 }, { pieces: ["{"] }]) {
    memory.keep({ ...kept, ...damage });
    expect(recallSteps("a", army)).toBeUndefined();
  }
});

test("past the limit of their number, the nearest are kept", () => {
  newDevice();
  setLimit("keptSteps", 3);
  keepSteps("a", timeline);
  expect(recallSteps("a", army)).toEqual({ past: named("B", "C"), future: named("D") });
});

test("none is kept beyond one that is too large, so that Undo never leaps", () => {
  newDevice();
  setLimit("keptStepsCharacters", 3000);
  keepSteps("a", { past: named("A", "B".repeat(3000), "C"), present: army, future: [] });
  expect(recallSteps("a", army).past).toEqual(named("C"));
});

test("only the armies that were last changed have any", () => {
  newDevice();
  setLimit("armiesWithSteps", 2);
  for (const [time, id] of ["a", "b", "a", "c"].entries()) {
    const clock = vi.spyOn(Date, "now").mockReturnValue(time);
    keepSteps(id, timeline);
    clock.mockRestore();
  }
  expect(idsWith("steps").sort()).toEqual(["a", "c"]);
});
