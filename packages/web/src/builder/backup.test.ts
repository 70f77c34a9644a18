import { expect, test } from "vitest";
import { armyOf, gameOf, newDevice } from "#test/device.ts";
import { setLimit } from "#test/limits.ts";
import { backupText, restoreFrom } from "./backup.ts";
import { passFor, writePass } from "./passes.ts";
import { linkOf } from "./private-link.ts";
import { allStored, readStored, savedNow, writePart, writeStored } from "./saved.ts";

const army = armyOf(await gameOf(), "captain", "guard");
const LINK = { secret: `army_${"0".repeat(32)}`, version: 3 };
const PASS = { id: "entry", token: "token" };

const save = (id, name) => writeStored(id, JSON.stringify(savedNow({ ...army, name })));
const restore = (text) => restoreFrom(new Blob([text]));
const countsOf = ({ counts }) => Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));

function backup() {
  newDevice();
  save("a", "Host");
  writePart("link", "a", { ...LINK, madeFor: "cup" });
  writePass("cup", PASS);
  return backupText();
}

test("another browser gets the army, its link and the entry, and a repeat adds nothing", async () => {
  const text = backup();
  newDevice();
  expect(countsOf(await restore(text))).toEqual({ added: 1, entries: 1 });
  expect([readStored("a").saved.army, linkOf("a"), passFor("cup")]).toEqual([army, LINK, PASS]);
  const stored = { ...localStorage };
  expect([countsOf(await restore(text)), { ...localStorage }]).toEqual([{ same: 1 }, stored]);
});

test("an army that has changed since is kept, with its link, and the backup's goes beside it once", async () => {
  const text = backup();
  save("a", "Changed");
  expect([countsOf(await restore(text)), countsOf(await restore(text))]).toEqual([
    { beside: 1 },
    { same: 1 },
  ]);
  const armies = allStored().map(({ id, saved }) => [saved.army.name, id === "a", linkOf(id)?.secret]);
  expect(armies.sort()).toEqual([
    ["Changed", true, LINK.secret],
    ["Host", false, undefined],
  ]);
});

test("another token for the tournament is kept, and the backup's is given as an address", async () => {
  const text = backup();
  writePass("cup", { id: "other", token: "own" });
  expect((await restore(text)).otherEntries).toEqual(["/t/cup#entry=entry&token=token"]);
  expect(passFor("cup").token).toBe("own");
});

test("what is damaged is counted, and the rest is restored", async () => {
  backup();
  writeStored("cut", "{");
  writeStored("twins", JSON.stringify(savedNow({ ...army, units: [army.units[0], army.units[0]] })));
  writePass("../cup", PASS);
  const text = backupText();
  newDevice();
  expect(countsOf(await restore(text))).toEqual({ added: 1, entries: 1, damaged: 3 });
});

test("with little room, the tokens come first", async () => {
  const text = backup();
  newDevice().room = 100;
  expect(countsOf(await restore(text))).toEqual({ entries: 1, noRoom: 1 });
});

test.each([
  ["is not a backup", () => JSON.stringify(army)],
  ["was cut short", (text) => text.slice(0, -9)],
  ["from a later Muster", (text) => text.replace('"version":1', '"version":2')],
  ["is larger than", (text) => text, "backupBytes"],
  ["has more than 0 armies", (text) => text, "backupArmies"],
])("a refusal says %j, and nothing is restored", async (words, change, limit) => {
  const text = change(backup());
  newDevice();
  if (limit) setLimit(limit, 0);
  await expect(restore(text)).rejects.toThrow(words);
  expect(Object.keys(localStorage)).toEqual([]);
});
