import { afterAll, expect, test } from "vitest";
import { tarGz } from "#test/archives.ts";
import { unit } from "#test/rulesets.ts";
import { startStacks } from "#test/stack.ts";
import { signedTable } from "../stores/signed-stores.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);
const { publish, upload, call, request } = await stacks.stack();
const category = (...names) =>
  `<categories>${names.map((name) => `<category>${name}</category>`).join("")}</categories>`;
const levies = Array.from({ length: 40 }, (_, index) => unit(`levy${index}`, category("Levy")));
await publish({
  units: levies.toSpliced(1, 0, unit("żółw", category("Beasts", "Slow"))).join(""),
  validator: "return",
});
const excerpt = async (query) => {
  const { units, total } = await call("GET", `/v1/rulesets/game/1/excerpt?${query}`);
  return [units.map(({ uid }) => uid), total];
};

test("an outline has the validators and the categories, and no units", async () => {
  expect(await call("GET", "/v1/rulesets/game/latest/outline")).toMatchObject({
    ruleset: { uid: "game", units: [], validators: [{ source: "return" }] },
    categories: ["Levy", "Beasts", "Slow"],
  });
});

test("an excerpt gives units by uid, by category, by words, and in pages", async () => {
  expect(await excerpt("unit=levy3&unit=none&unit=levy3")).toEqual([["levy3"], 1]);
  expect(await excerpt("category=Slow")).toEqual([["żółw"], 1]);
  expect(await excerpt("q=beast+zo")).toEqual([["żółw"], 1]);
  expect((await excerpt(""))[0]).toHaveLength(30);
  expect(await excerpt("from=39")).toEqual([["levy39", "żółw"], 41]);
  expect((await request("GET", "/v1/rulesets/game/1/excerpt?from=-1")).status).toBe(400);
});

test("a faction's part has its units and its allies', and no rule of another's", async () => {
  await upload(
    await tarGz({
      "Game.csv": "Setting,Value\nName,Split\nId,split\nRevision,1\n",
      "Factions.csv": "Faction,Allies\nNorth,East\nEast,\nSouth,\n",
      "Units.csv": "Unit,Faction,Points\nJarl,North,1\nKhan,East,1\nEmir,South,1\n",
      "Rules.csv": "What,Rule,Value,Faction\nJarl,at most,1,North\nEmir,at most,1,South\n",
    }),
  );
  expect(await call("GET", "/v1/rulesets/split/1/units?faction=north")).toMatchObject({
    units: [{ uid: "jarl" }, { uid: "khan" }],
    rules: [{ factions: ["north"] }],
  });
  expect((await request("GET", "/v1/rulesets/split/1/units?faction=west")).status).toBe(404);
});

test("the whole glossary has the terms that no unit uses", async () => {
  await upload(
    await tarGz({
      "Game.csv": "Setting,Value\nName,Wordy\nId,wordy\nRevision,1\n",
      "Units.csv": "Unit,Points\nJarl,1\n",
      "Glossary.csv": "Term,Text\nBrace,Strikes first.\n",
    }),
  );
  expect(await call("GET", "/v1/rulesets/wordy/1/glossary")).toMatchObject({
    glossary: [{ term: "Brace", text: "Strikes first." }],
  });
  expect(await call("GET", "/v1/rulesets/game/1/glossary")).toEqual({});
});

test("a builder is served only for what is hosted", async () => {
  const statuses = [];
  for (const path of ["/build", "/build/game", "/build/game/1", "/build/game/2", "/build/other"])
    statuses.push((await request("GET", path)).status);
  expect(statuses).toEqual([200, 200, 200, 404, 404]);
});
