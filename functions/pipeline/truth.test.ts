import { afterAll, describe, expect, test } from "vitest";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { lowerLimit } from "#test/limits.ts";
import { shareOf } from "#test/quick.ts";
import { codesOf, costs, group, option, rulesetFiles, takeUnit, twa, UNITS, unit } from "#test/rulesets.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { signedTable } from "../stores/signed-stores.ts";
import { bodyOf } from "../webhooks/chat.ts";

const { stack: newStack, stop } = await startStacks(signedTable);
afterAll(stop);

const pageOf = async (stack, path) => (await stack.request("GET", path)).text();
const box = (names) => zip(boxFiles((control) => Object.assign(control, names)));

describe('"no changes"', () => {
  test.each([
    ["the same files", {}, "no changes"],
    ["a changed validator", { validator: "local b" }, "1 changed"],
    ["a changed comment", { units: `${UNITS}<!-- A note -->` }, "1 changed"],
  ])("after %s, the page and the chat message say the same", async (_, change, summary) => {
    const stack = await newStack();
    await stack.publish({ validator: "local a" });
    await stack.addWebhook();
    const { id } = await stack.publish({ validator: "local a", revision: 2, ...change });
    expect(await pageOf(stack, `/uploads/${id}`)).toContain(`<small>${summary}</small>`);
    expect(bodyOf(stack.queuedJobs()[0].event, "slack")).toContain(`Since 1: ${summary}.`);
  });

  test("is not said against a revision that was stored without the digests of its files", async () => {
    const stack = await newStack();
    await stack.publish();
    const { catalogue } = stack.services;
    const first = await catalogue.revision({ kind: "ruleset", name: "game", version: "1" });
    await catalogue.relink(first, { ...first.assets, files: undefined });
    const { id } = await stack.publish({ revision: 2 });
    expect(await pageOf(stack, `/uploads/${id}`)).toContain("the files were not compared");
  });

  test("a box is compared with its own publisher's version before", async () => {
    const stack = await newStack();
    const ann = await stack.addPublisher("ann");
    await stack.upload(box({ version: "A1" }));
    expect((await stack.upload(box({ version: "B1" }), ann)).report.changes).toBeUndefined();
    expect((await stack.upload(box({ version: "C1" }))).report.changes).toMatchObject({
      from: "A1",
      sameFiles: true,
    });
  });
});

describe("the armies that a revision touches", () => {
  test("with no link, none is said to be unchanged", async () => {
    const stack = await newStack();
    await stack.publish();
    const page = await pageOf(stack, `/uploads/${(await stack.publish({ revision: 2 })).id}`);
    expect([page.includes("No army was tried"), page.includes("would change")]).toEqual([true, false]);
  });

  test("it says how many of how many were tried", async () => {
    const stack = await newStack();
    await stack.publish();
    const most = shareOf(100);
    lowerLimit("impactLinks", most);
    for (let size = 0; size < most + 3; size++)
      await stack.call("POST", "/v1/armies", { body: twa({ size: 100 + size }) });
    const { id, report } = await stack.publish({ revision: 2 });
    expect(report.impact).toEqual({ checked: most, total: most + 3, armies: [] });
    expect(await pageOf(stack, `/uploads/${id}`)).toMatch(
      new RegExp(`tried: ${most} of ${most + 3} .* Of those, none would change`),
    );
  });

  test("a new finding is a change, with its reason, and what cannot be priced has no points", async () => {
    const stack = await newStack();
    await stack.publish({ validator: "local a" });
    await stack.call("POST", "/v1/armies", { body: twa({ name: "Warned" }) });
    await stack.call("POST", "/v1/armies?validator=Rules", { body: twa({ name: "Orphan" }) });
    const listed = "<validators><default>new.lua</default></validators>";
    const { id, report } = await stack.publish({
      revision: 2,
      listed,
      files: { "new.lua": 'twWarning("Too few.")' },
    });
    expect(report.impact.armies.map(({ name, after, reasons }) => [name, after, reasons]).sort()).toEqual([
      ["Orphan", { revision: 2, valid: false }, [expect.stringContaining('no validator called "Rules"')]],
      ["Warned", { revision: 2, points: 25, valid: true }, ["New warning: Too few."]],
    ]);
    expect(await pageOf(stack, `/uploads/${id}`)).toMatch(/Revision 2: cannot be priced/);
    const forAnyone = await pageOf(stack, "/rulesets/game/2/report");
    expect(forAnyone).toContain("Changes since revision 1");
    for (const secret of [id, ...report.impact.armies.map((army) => army.id)])
      expect(forAnyone).not.toContain(secret);
  });
});

describe("a name that could be taken for another publisher's", () => {
  test("is refused for a ruleset, though its own publisher may use it", async () => {
    const stack = await newStack();
    await stack.publish({ uid: "my_game" });
    expect(
      codesOf((await stack.publish({ uid: "MY_game" }, await stack.addPublisher("ann"))).report),
    ).toEqual(["upload.name-alike"]);
    expect((await stack.publish({ uid: "My_game" })).status).toBe("published");
  });

  test.each([
    [{ bname: "18 t", version: "B1" }, "rejected"],
    [{ bname: "18T", version: "a 1" }, "rejected"],
    [{ bname: "18T", version: "B1" }, "published"],
  ])("beside the box 18T A1, another's %j is %s", async (names, status) => {
    const stack = await newStack();
    await stack.upload(box({}));
    expect((await stack.upload(box(names), await stack.addPublisher("ann"))).status).toBe(status);
  });
});

test("the report of a revision that was unpublished says so, and no longer leads to it", async () => {
  const stack = await newStack();
  const { id } = await stack.publish();
  await stack.request("DELETE", "/v1/rulesets/game/1", { key: ADMIN_KEY });
  const page = await pageOf(stack, `/uploads/${id}`);
  expect([/verdict \w+">(\w+)/.exec(page)[1], page.includes("Open the ruleset")]).toEqual([
    "Unpublished",
    false,
  ]);
  expect((await stack.call("GET", "/v1/uploads", { key: ADMIN_KEY })).items[0].unpublishedAt).toMatch(/^20/);
});

test("a second file through one form is not published, and the form's own report leads to it", async () => {
  const stack = await newStack();
  const { id } = await stack.publish();
  await stack.ingest(await stack.put(`inbox/admin/${id}`, await tarGz(rulesetFiles({ revision: 2 }))));
  const { secondFile } = await stack.call("GET", `/v1/uploads/${id}`);
  expect(codesOf((await stack.call("GET", `/v1/uploads/${secondFile}`)).report)).toEqual([
    "upload.form-used",
  ]);
  expect((await stack.call("GET", "/v1/rulesets/game/latest")).revision).toBe(1);
  expect(await pageOf(stack, `/uploads/${id}`)).toContain(`href="/uploads/${secondFile}"`);
});

test("a ruleset's page gives the least that a unit can cost, and words a group of groups truly", async () => {
  const stack = await newStack();
  const arms = group(
    "arms",
    option("axe", costs(7)) + option("bow", costs(0, 1)),
    'minCount="1" maxCount="1"',
  );
  const items = group("items", group("rings", option("ring")) + option("cup"), 'maxCount="2"');
  await stack.publish({
    units: unit(
      "guard",
      costs(100, 10) + option("drill", costs(10), 'minCount="1"') + arms + items,
      'minCount="5"',
    ),
  });
  const page = await pageOf(stack, "/rulesets/game/1/unit?id=guard");
  for (const said of [
    "from 165 pts",
    "100 pts once, plus 10 pts for each model",
    "take up to 1 of its own options, and from each group",
  ])
    expect(page).toContain(said);
  const { report } = await stack.call(
    "GET",
    `/v1/uploads/${(await stack.publish({ revision: 2, units: unit("a", items) })).id}`,
  );
  expect(codesOf(report)).toContain("ruleset.group-of-groups");
  expect(
    (await stack.call("POST", "/v1/armies/validate", { body: twa({ revision: 2, units: takeUnit("a") }) }))
      .valid,
  ).toBe(true);
});
