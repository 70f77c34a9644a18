import { afterAll, expect, test, vi } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { setLimit } from "#test/limits.ts";
import { twa } from "#test/rulesets.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { RecordType } from "../stores/format.ts";
import { signedTable } from "../stores/signed-stores.ts";

const { stack: newStack, stop } = await startStacks(signedTable);
afterAll(stop);

const NAMES = { a: "Zulu", b: "war 10", c: "War 9", d: "Épée", e: "apple" };
const IN_ORDER = ["apple", "Épée", "War 9", "war 10", "Zulu"];

async function stocked() {
  const stack = await newStack();
  for (const [uid, name] of Object.entries(NAMES))
    await stack.publish({ uid, name, info: `<author>By ${uid}${uid}${uid}</author>` });
  const names = async (path) => {
    const { items, next } = await stack.call("GET", path);
    return [...items.map(({ name }) => name), ...(next ? await names(next) : [])];
  };
  return { ...stack, names };
}

const pageText = async ({ request }, path) =>
  (await request("GET", path, { headers: { accept: "text/html" } })).text();

test("the catalogue is in natural order of the name shown, and is searched, across pages", async () => {
  const { names, request } = await stocked();
  expect(await names("/v1/rulesets?limit=2")).toEqual(IN_ORDER);
  expect(await names("/v1/rulesets?limit=1&q=WAR")).toEqual(["War 9", "war 10"]);
  expect(await names("/v1/rulesets?q=epee")).toEqual(["Épée"]);
  expect(await names("/v1/rulesets?q=bbb+war")).toEqual(["war 10"]);
  expect((await request("GET", `/v1/rulesets?q=${"x".repeat(201)}`)).status).toBe(400);
});

test("the order follows the newest revision, as revisions come and go", async () => {
  const { names, publish, request } = await stocked();
  await publish({ uid: "a", revision: 3, name: "Aardvark" });
  await publish({ uid: "a", revision: 2, name: "Middle" });
  expect((await names("/v1/rulesets"))[0]).toBe("Aardvark");
  await request("DELETE", "/v1/rulesets/a/3", { key: ADMIN_KEY });
  expect((await names("/v1/rulesets"))[2]).toBe("Middle");
});

test("names that an earlier release stored are sorted too, and looked up only once", async () => {
  const { names, table, services } = await stocked();
  for (const name of Object.keys(NAMES))
    await table.put(new RecordType("name"), { pk: "names#ruleset", sk: name }, { name });
  expect(await names("/v1/rulesets?limit=2")).toEqual(IN_ORDER);
  const reads = vi.spyOn(services.catalogue, "revisions");
  expect([await names("/v1/rulesets?q=zulu"), reads.mock.calls.length]).toEqual([["Zulu"], 0]);
});

test("a catalogue past the limit on names is listed whole, in runs", async () => {
  const { names } = await stocked();
  setLimit("catalogueNames", 3);
  expect(await names("/v1/rulesets?limit=1")).toEqual(["War 9", "war 10", "Zulu", "apple", "Épée"]);
  expect(await names("/v1/rulesets?q=apple")).toEqual(["apple"]);
});

test.each([
  [{}, "&revision=7", "Check against revision 1"],
  [{}, "&ruleset=game&validator=Nope", "Check with the default scripts"],
  [{}, "&ruleset=other", "Check against the ruleset that it names"],
  [{ uid: "absent" }, "", "See the hosted rulesets"],
])("the page of a refused army %j%s offers a way on that works: %s", async (army, query, label) => {
  const stack = await newStack();
  for (const uid of ["game", "other"]) await stack.publish({ uid });
  const page = await pageText(stack, `/v1/armies/render?twa=${encodeArmy(Buffer.from(twa(army)))}${query}`);
  const [, url, said] = /class="button" href="([^"]+)">([^<]+)/.exec(page);
  expect([said, (await stack.request("GET", url.replaceAll("&amp;", "&"))).status]).toEqual([label, 200]);
  expect(page).not.toContain("--ruleset");
});

test("each maker's box of one game is listed, and any version is found", async () => {
  const stack = await newStack();
  const ann = await stack.addPublisher("ann");
  for (const [version, author, key] of [
    ["AN1", "Ann Maker", ann],
    ["AN2", "Ann Maker", ann],
    ["ZZ1", "Another", ADMIN_KEY],
  ])
    await stack.upload(zip(boxFiles((box) => Object.assign(box, { version, author }))), key);
  const versions = async (path) => {
    const { items, next } = await stack.call("GET", path);
    return [...items.map(({ version }) => version), ...(next ? await versions(next) : [])].sort();
  };
  expect(
    await Promise.all(["limit=1", "q=maker", "q=an1"].map((query) => versions(`/v1/boxes?${query}`))),
  ).toEqual([["AN2", "ZZ1"], ["AN2"], ["AN1"]]);
});

test("a report has its errors first, and says so where a higher revision is what players get", async () => {
  const stack = await newStack();
  const faulty = boxFiles((box) => {
    box.board.comment = "";
    box.tray[2].token.push({ flip: false });
  });
  const page = await pageText(stack, `/uploads/${(await stack.upload(zip(faulty))).id}`);
  expect(page.match(/(?<=<li class=")(error|notice)/g)).toEqual(["error", "notice"]);
  await stack.publish({ revision: 20 });
  expect(await pageText(stack, `/uploads/${(await stack.publish({ revision: 3 })).id}`)).toContain(
    '"lead warning">As things stood at this upload: Revision 20 is published too, so players still get that one',
  );
});
