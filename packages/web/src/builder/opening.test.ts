import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { encodeArmy } from "#core/browser.ts";
import { armyOf, FACTION_FILES, gameOf, hosting, newDevice } from "#test/device.ts";
import { ADMIN_KEY } from "#test/stack.ts";
import { tournamentOn } from "#test/tournaments.ts";
import { opened } from "./opening.ts";
import { savedNow, writeStored } from "./saved.ts";

const army = armyOf(await gameOf(), "captain");

function open(hash, asked = {}) {
  newDevice();
  writeStored("a", JSON.stringify(savedNow(army, 50)));
  location.hash = hash;
  return opened({ uid: "game", revision: 2, isPinned: false, ...asked });
}

test("a saved army stays on its revision while that is hosted, and else says that it moves", async () => {
  const { request } = await hosting({}, {});
  const kept = await open("army=a");
  expect([kept.id, kept.army, kept.notices]).toEqual(["a", army, []]);
  await request("DELETE", "/v1/rulesets/game/1", { key: ADMIN_KEY });
  expect(await open("army=a")).toMatchObject({
    army: { ruleset: { revision: 2 }, units: [{ item: { uid: "captain" } }] },
    notices: [expect.stringMatching(/^Revision 1 is no longer hosted.*It cost 50 pts before/)],
  });
});

test("an address that this browser lacks gives a new army, and says so", async () => {
  await hosting({}, {});
  expect(await open("army=b")).toMatchObject({
    army: { ruleset: { revision: 2 }, units: [] },
    notices: [expect.stringContaining("not saved in this browser")],
  });
});

test("a link opens as a copy, which never takes a saved army's place", async () => {
  await hosting({}, {});
  // The page names the script that reads armies.
  const path = fileURLToPath(new URL("../army-reader.ts", import.meta.url));
  vi.stubGlobal("document", { querySelector: () => ({ dataset: { path } }) });
  const given = { name: "Lent", ruleset: { uid: "game", revision: 1 }, units: [{ uid: "guard", count: 7 }] };
  const copy = await open(`twa=${encodeArmy(Buffer.from(JSON.stringify(given)))}&size=300&as=a`);
  expect(copy.id).not.toBe("a");
  expect(copy.army).toMatchObject({
    name: "Lent",
    size: 300,
    units: [{ item: { name: "Guard", count: 7 } }],
  });
});

test("an army for a tournament takes its revision and its size", async () => {
  const { id } = await tournamentOn(await hosting({}, {}));
  expect((await open(`army=a&tournament=${id}`)).army).toMatchObject({
    size: 100,
    ruleset: { revision: 2 },
    tournament: { id, name: "Cup" },
  });
});

test("a faction is asked for only if the address names none", async () => {
  await hosting(FACTION_FILES);
  const asked = { revision: 1, choose: vi.fn(async () => "reavers") };
  const [named, chosen] = [await open("faction=guild", asked), await open("", asked)];
  expect([named.army.faction.name, chosen.army.faction.name]).toEqual(["Guild", "Reavers"]);
  expect(asked.choose).toHaveBeenCalledOnce();
});
