import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { eachChoice, forFaction, playableFactions } from "#core/host/models.ts";
import { zip } from "#test/archives.ts";
import { ROOT } from "#test/command.ts";
import { shareOf } from "#test/quick.ts";
import { startStacks } from "#test/stack.ts";
import { createRenderApp } from "../armies/app.ts";
import { cutKey } from "./cuts.ts";
import { Rulesets } from "./rulesets.ts";
import { signedTable } from "./signed-stores.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);
const { services, upload, lose } = await stacks.stack();

// Ember Road has every feature, and terms that no unit uses make it large.
const folder = join(ROOT, "examples/sheets");
const sheets = readdirSync(folder).filter((name) => name.endsWith(".csv"));
const files = Object.fromEntries(sheets.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
for (let term = 0; term < 600; term++) files["Glossary.csv"] += `Spare ${term},${"word ".repeat(200)}\n`;
const { uid } = (await upload(await zip(files))).report.manifest;
const [revision] = await services.rulesets.revisions(uid);
const whole = await services.rulesets.load(revision);
const factions = playableFactions(whole);

/** What an instance answers, and which rulesets it read for that. One that is not fresh holds the whole. */
async function render(army, query, isFresh = true) {
  const read = [];
  const get = (key) => {
    read.push(key === revision.assets.ruleset.key ? "whole" : "cut");
    return services.assets.get(key);
  };
  const rulesets = isFresh ? new Rulesets(services.catalogue, { get }) : services.rulesets;
  const response = await createRenderApp({ ...services, rulesets }).request(`/v1/armies/render?${query}`, {
    method: "POST",
    body: JSON.stringify({ ruleset: { uid }, ...army }),
  });
  return { status: response.status, body: await response.text(), read };
}

function anyUnit({ uid, options }) {
  const uids = ["unknown"];
  eachChoice(options, (choice) => choice.kind === "option" && uids.push(choice.uid));
  const taken = fc.subarray(uids).map((some) => some.map((uid) => ({ uid })));
  return fc.record({ uid: fc.constant(uid), count: fc.integer({ min: 1, max: 12 }), options: taken });
}

test("a fresh instance reads only its army's faction, and answers as it would from the whole", async () => {
  const armies = factions.map((faction) =>
    fc.record({
      faction: fc.constant(faction.id),
      units: fc.array(fc.oneof(...forFaction(whole, faction).units.map(anyUnit)), { maxLength: 12 }),
    }),
  );
  const queries = fc.constantFrom("format=json", "format=html", "format=markdown", "for=opponent");
  await fc.assert(
    fc.asyncProperty(fc.oneof(...armies), queries, async (army, query) => {
      const { body } = await render(army, query, false);
      expect(await render(army, query)).toEqual({ status: 200, body, read: ["cut"] });
    }),
    { seed: 1, numRuns: shareOf(200) },
  );
});

test("the whole is read for a unit of another faction, and for a faction that is unnamed or unknown", async () => {
  const units = whole.units.map(({ uid }) => ({ uid }));
  const faction = factions.find((each) => forFaction(whole, each).units.length < units.length).id;
  for (const [army, read] of [
    [{ faction, units }, ["cut", "whole"]],
    [{ units }, ["whole"]],
    [{ faction: "nobody", units }, ["cut", "whole"]],
  ]) {
    const { body } = await render(army, "format=json", false);
    expect(await render(army, "format=json")).toEqual({ status: 200, body, read });
  }
});

test("a cut that is damaged or lost costs only time", async () => {
  const army = { faction: factions[0].id, units: [] };
  const key = cutKey(revision.assets.ruleset, army.faction);
  const expected = { ...(await render(army, "format=json")), read: ["cut", "whole"] };
  const bytes = Uint8Array.from(await services.assets.get(key));
  bytes[bytes.length >> 1] ^= 1;
  await services.assets.put(key, bytes, "application/gzip");
  expect(await render(army, "format=json")).toEqual(expected);
  await lose(key);
  expect(await render(army, "format=json")).toEqual(expected);
});
