import { afterAll, expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { pdfPages } from "#test/pdf.ts";
import { POINTLESS_FILES, warsArmy, warsFiles } from "#test/sheets.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { inHours, tournamentOn } from "#test/tournaments.ts";
import { SCHEMAS } from "../contract/schemas.ts";

const stacks = await startStacks();
afterAll(stacks.stop);
const WARS = { ruleset: "ember-road-wars", size: 300 };
const ALL = "caravan-guild, ash-pilgrims, dune-reavers";

async function started(terms = {}) {
  const stack = await stacks.stack();
  await stack.upload(zip(warsFiles()));
  await stack.addWebhook({ events: ["entry.received", "entry.judged"] });
  const cup = await tournamentOn(stack, { ...WARS, ...terms });
  const ann = await cup.enter("Ann", warsArmy("caravan-guild"));
  const bob = await cup.enter("Bob", warsArmy("ash-pilgrims"));
  const statuses = async () => (await cup.entries()).map(({ status }) => status);
  await cup.settle();
  return { ...stack, ...cup, ann, bob, statuses };
}

test("only the allowed factions are valid, and a change has every list judged again", async () => {
  const cup = await started({ factions: ["dune-reavers", "caravan-guild", "dune-reavers"] });
  expect(SCHEMAS.Tournament.parse(await cup.call("GET", cup.path))).toMatchObject({
    factions: ["caravan-guild", "dune-reavers"],
    factionNames: ["Caravan Guild", "Dune Reavers"],
  });
  expect(await cup.entries()).toMatchObject([
    { status: "valid", faction: "caravan-guild", factionName: "Caravan Guild" },
    { status: "invalid", faction: "ash-pilgrims", findings: [{ code: "army.faction-barred" }] },
  ]);
  await cup.call("PUT", `${cup.path}/entries/${cup.bob.id}/acceptance`, {
    key: ADMIN_KEY,
    json: { note: "Agreed" },
  });
  for (const harmless of [{ name: "Cup II" }, { factions: ["dune-reavers", "caravan-guild"] }]) {
    expect((await cup.change(harmless)).factionNames).toHaveLength(2);
    expect(await cup.entries()).toMatchObject([{ status: "valid" }, { status: "invalid", accepted: true }]);
  }

  const { version } = await cup.change({ factions: ["ash-pilgrims"] });
  expect(await cup.statuses()).toEqual(["pending", "pending"]);
  await cup.settle();
  expect(await cup.entries()).toMatchObject([{ status: "invalid" }, { status: "valid", wasAccepted: true }]);

  expect((await cup.change({ factions: null, version: version - 1 })).status).toBe(409);
  expect(JSON.stringify(await cup.change({ factions: null, version }))).not.toMatch(/faction/);
  await cup.settle();
  expect(await cup.statuses()).toEqual(["valid", "valid"]);
});

test("wrong factions are refused with the right ones, also on moving to a revision that lacks one", async () => {
  const cup = await started({ factions: ["ash-pilgrims"] });
  const make = (terms) =>
    cup.call("POST", "/v1/tournaments", {
      key: ADMIN_KEY,
      json: { ...WARS, name: "Cup", closesAt: inHours(1), ...terms },
    });
  const refusal = (pattern) => ({ status: 422, detail: expect.stringMatching(pattern) });
  for (const ask of [make, cup.change]) {
    expect(await ask({ factions: [] })).toMatchObject(refusal(`At least one.*${ALL}`));
    expect(await ask({ factions: ["Dune Reavers"] })).toMatchObject(refusal(`"Dune Reavers".*${ALL}`));
  }
  await cup.publish();
  expect(await make({ ruleset: "game", factions: ["orcs"] })).toMatchObject(refusal("has no factions"));

  const renaming = ["Factions", "Units", "Rules", "Changes"].map((name) => [
    `${name}.csv`,
    /Ash Pilgrims/g,
    "Zealots",
  ]);
  await cup.upload(zip(warsFiles(2, ...renaming)));
  expect(await cup.change({ revision: 2 })).toMatchObject(refusal(/revision 2.*"ash-pilgrims".*zealots/));
  expect(await cup.change({ revision: 2, factions: ["zealots"] })).toMatchObject({
    factionNames: ["Zealots"],
  });
  await cup.settle();
  const [, bob] = await cup.entries();
  expect([bob.status, bob.faction, bob.findings[0].code]).toEqual([
    "invalid",
    undefined,
    "army.unknown-faction",
  ]);
});

test("an entry's faction is as secret as its list, and then shows in each form", async () => {
  const cup = await started();
  const [entries, own] = [`${cup.path}/entries`, `${cup.path}/entries/${cup.bob.id}`];
  const paths = [
    entries,
    `${entries}?armies=false`,
    `${entries}?format=csv`,
    own,
    `${own}?format=html`,
    `/t/${cup.id}/lists`,
  ];
  const text = async (path, key?) => (await cup.request("GET", path, { key })).text();
  for (const key of [undefined, cup.ann.token])
    for (const path of [...paths, cup.path, `/t/${cup.id}`])
      expect(await text(path, key), path).not.toMatch(/pilgrims/i);
  expect(JSON.stringify(cup.queuedJobs())).not.toMatch(/pilgrims/i);
  for (const key of [cup.bob.token, ADMIN_KEY])
    expect(JSON.parse(await text(own, key)).factionName).toBe("Ash Pilgrims");

  await cup.call("POST", `${cup.path}/reveal`, { key: ADMIN_KEY });
  for (const path of paths) expect(await text(path), path).toContain("Ash Pilgrims");
  const rows = (await text(`${entries}?format=csv`)).trim().split("\r\n");
  expect(rows.map((row) => row.split(",").at(-1))).toEqual(["faction", "Caravan Guild", "Ash Pilgrims"]);
  const pdf = await (await cup.request("GET", `${entries}?format=pdf`)).arrayBuffer();
  expect((await pdfPages(new Uint8Array(pdf))).join()).toMatch(/Ann.*Caravan Guild.*Bob.*Ash Pilgrims/s);
});

test("a game without points takes a limit of 0, and only its played factions can be allowed", async () => {
  const stack = await stacks.stack();
  await stack.upload(zip(POINTLESS_FILES));
  const cup = await tournamentOn(stack, { size: 0, factions: ["bastion"] });
  await cup.enter("Ann", JSON.stringify({ ruleset: { uid: "game" }, units: [{ uid: "marshal" }] }));
  await cup.settle();
  expect(await cup.entries()).toMatchObject([{ status: "valid", faction: "bastion" }]);
  expect((await cup.change({ factions: ["concord"] })).status).toBe(422);
});
