// What a new revision of a game with factions does to saved armies.

import { afterAll, expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { warsArmy, warsFiles } from "#test/sheets.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";

const stacks = await startStacks();
afterAll(stacks.stop);
const stack = await stacks.stack();
await stack.upload(zip(warsFiles()));
const links = {};
for (const faction of ["caravan-guild", "ash-pilgrims", "dune-reavers"])
  links[faction] = await stack.call("POST", "/v1/armies", { body: warsArmy(faction, faction) });

const WITHOUT_REAVERS = [
  ["Factions.csv", /^Dune Reavers.*\n/m, ""],
  ["Factions.csv", ",Dune Reavers,", ",,"],
  ["Units.csv", /Dune Reavers/g, "Caravan Guild"],
  ["Rules.csv", "Dune Reavers", ""],
];

const withdrawn = (unit, from) => `The unit "${unit}" is no longer offered to ${from}.`;

// Each case has its edits, the changes that break armies, and each army that changes, with its new standing.
test.each([
  ["nothing changes", [], [], []],
  [
    "a faction is removed",
    WITHOUT_REAVERS,
    ['The faction "Dune Reavers" is removed; its id was "dune-reavers".'],
    [["dune-reavers", undefined, false]],
  ],
  [
    "a change is for one faction",
    [["Changes.csv", /$/, "Drovers,Per model,5,,Ash Pilgrims\n"]],
    [],
    [["ash-pilgrims", 211, true]],
  ],
  [
    "a rule is for one faction",
    [["Rules.csv", /$/, "Outriders,at most,0,,Ash Pilgrims,\n"]],
    [],
    [["ash-pilgrims", 191, false]],
  ],
  [
    "a rule is for a faction that another is based on",
    [["Rules.csv", /$/, "Quartermaster,at least,1,,Caravan Guild,\n"]],
    [],
    [
      ["ash-pilgrims", 191, false],
      ["caravan-guild", 176, false],
    ],
  ],
  [
    "a unit is withdrawn",
    [["Units.csv", "Outriders,,,,,Caravan Guild", "Outriders,,,,,Ash Pilgrims"]],
    [withdrawn("Outriders", '"Caravan Guild" and "Dune Reavers"')],
    [["caravan-guild", 176, false]],
  ],
  [
    "a unit is left to allies",
    [["Units.csv", "Outriders,,,,,Caravan Guild", "Outriders,,,,,Dune Reavers"]],
    [withdrawn("Outriders", '"Ash Pilgrims"')],
    [["ash-pilgrims", 191, false]],
  ],
  [
    "an option is withdrawn",
    [["Units.csv", ",,,Slings,,,,,,1", ",,,Slings,,Ash Pilgrims,,,,1"]],
    ['The option "Slings" of the unit "Drovers" is no longer offered to "Caravan Guild" and "Dune Reavers".'],
    [],
  ],
  [
    "an ally is dropped",
    [["Factions.csv", ",Dune Reavers,", ",,"]],
    ["Reaver Chief", "Raiders", "Sand Skiffs", "Jackal Pack", "Glass Scorpion"].map((unit) =>
      withdrawn(unit, '"Caravan Guild"'),
    ),
    [],
  ],
  [
    "a leader may no longer join its unit",
    [["Units.csv", '"Raiders, Sand Skiffs"', "Sand Skiffs"]],
    [],
    [["dune-reavers", 175, false]],
  ],
  [
    "a change is for a joined unit",
    [["Changes.csv", /$/, "Drovers,Points,,+7,joined: Caravan Master\n"]],
    [],
    [["caravan-guild", 183, true]],
  ],
])("%s", async (_, edits, breaking, armies) => {
  const { report } = await stack.upload(zip(warsFiles(2, ...edits)), ADMIN_KEY, { dryRun: true });
  expect(report.changes.items.flatMap((change) => (change.breaking ? change.message : []))).toEqual(breaking);
  expect(report.impact.checked).toBe(3);
  expect(report.impact.armies.map(({ name, after }) => [name, after.points, after.valid]).sort()).toEqual(
    armies,
  );
});

test("a short link keeps its faction and its joins, also once the faction is gone", async () => {
  await stack.upload(zip(warsFiles(2, ...WITHOUT_REAVERS)));
  const { url } = links["dune-reavers"];
  const kept = { valid: true, army: { faction: "dune-reavers", units: [{ joins: 1 }, {}] } };
  expect(await stack.call("GET", `${url}?format=json`)).toMatchObject(kept);
  const body = await (await stack.request("GET", `${url}?format=twa`)).text();
  const again = await stack.call("POST", "/v1/armies", { body });
  expect(await stack.call("GET", `${again.url}?format=json`)).toMatchObject(kept);
});
