import { expect, test } from "vitest";
import { armyOf, gameOf, newDevice } from "#test/device.ts";
import { allStored, deleteStored, readStored, savedNow, writePart, writeStored } from "./saved.ts";

const army = armyOf(await gameOf(), "guard");
const textAt = (savedAt, more = {}) => JSON.stringify({ ...savedNow(army, 45), savedAt, ...more });

test("armies are listed with the latest first, and what cannot be read is listed as it is", () => {
  newDevice();
  const texts = { old: textAt(1), cut: "{", later: textAt(3, { version: 2 }), new: textAt(2) };
  for (const [id, text] of Object.entries(texts)) writeStored(id, text);
  writePart("news", "old", "No army");
  expect(allStored().map(({ id, text, saved }) => [id, text, saved?.army])).toEqual([
    ["new", texts.new, army],
    ["old", texts.old, army],
    ["cut", texts.cut, undefined],
    ["later", texts.later, undefined],
  ]);
});

test("in a full browser steps make way, then verdicts, and nothing else does", () => {
  const device = newDevice();
  for (const part of ["verdict", "steps", "link", "play"]) writePart(part, "a", "x".repeat(8));
  device.fill();
  const partsAfter = (id) => [
    writeStored(id, "x".repeat(10)),
    ...Object.keys(localStorage).flatMap((key) => /^muster\.(\w+)\.a$/.exec(key)?.[1] ?? []),
  ];
  expect(["b", "c", "d"].map(partsAfter)).toEqual([
    [true, "verdict", "link", "play"],
    [true, "link", "play"],
    [false, "link", "play"],
  ]);
});

test("deleting takes all that is beside an army, and gives back what an undo must restore", () => {
  newDevice();
  for (const id of ["a", "b"]) writeStored(id, textAt(1));
  for (const part of ["steps", "verdict", "link", "play"]) writePart(part, "a", `Its ${part}`);
  expect(deleteStored("a")).toEqual([
    ["link", "Its link"],
    ["play", "Its play"],
  ]);
  expect(Object.keys(localStorage)).toEqual(["muster.army.b"]);
});

test("where storage is forbidden, nothing throws", () => {
  newDevice().isForbidden = true;
  expect([writeStored("a", textAt(1)), readStored("a"), allStored(), deleteStored("a")]).toEqual([
    false,
    undefined,
    undefined,
    [],
  ]);
});
