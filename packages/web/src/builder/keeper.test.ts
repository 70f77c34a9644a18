import { expect, test, vi } from "vitest";
import { benchOf, hosting, newDevice } from "#test/device.ts";
import { Keeper, UNSAVED } from "./keeper.ts";
import { allStored, announceStored, deleteStored, readStored } from "./saved.ts";

const savedNames = () =>
  allStored()
    .map(({ saved }) => saved.army.name)
    .sort();

async function openTab() {
  const [bench, notices] = [await benchOf({ units: [{ uid: "captain" }] }), []];
  const { state } = new Keeper("a", readStored("a")?.text, bench, (notice) => notices.push(notice));
  return { bench, state, notices, rename: (name) => bench.edit({ ...bench.army.value, name }) };
}

async function openTabs() {
  const device = newDevice();
  await hosting({});
  return [await openTab(), await openTab(), device];
}

test("an army is saved from its first change, with its points", async () => {
  const [tab] = await openTabs();
  expect([tab.state.value, savedNames()]).toEqual(["new", []]);
  tab.rename("One");
  expect([tab.state.value, savedNames(), readStored("a").saved.points]).toEqual(["saved", ["One"], 50]);
});

test("another tab's change is taken over, as a step that can be undone", async () => {
  const [one, other] = await openTabs();
  one.rename("One");
  announceStored();
  await vi.waitFor(() => expect(other.notices).toEqual([expect.stringContaining("changed in another tab")]));
  expect(other.bench.army.value.name).toBe("One");
  other.bench.undo();
  expect(savedNames()).toEqual(["Host"]);
});

test("two changes at once are both kept", async () => {
  const [one, other] = await openTabs();
  one.rename("One");
  other.rename("Other");
  expect([savedNames(), readStored("a").saved.army.name]).toEqual([["One", "Other"], "Other"]);
  expect(other.notices).toEqual([expect.stringContaining("at the same time")]);
});

test("what storage refuses is kept with the tab, until there is room", async () => {
  const [tab, , device] = await openTabs();
  device.fill();
  tab.rename("One");
  expect([tab.state.value, UNSAVED.recall().saved.army.name]).toEqual(["refused", "One"]);
  device.room = 10_000;
  tab.rename("Two");
  expect([tab.state.value, UNSAVED.recall(), savedNames()]).toEqual(["saved", undefined, ["Two"]]);
});

test("an army that is deleted elsewhere says so, and a change brings it back", async () => {
  const [tab] = await openTabs();
  tab.rename("One");
  deleteStored("a");
  announceStored();
  expect(tab.state.value).toBe("deleted");
  tab.rename("Two");
  expect(savedNames()).toEqual(["Two"]);
});
