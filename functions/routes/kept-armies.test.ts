import { afterAll, expect, test } from "vitest";
import { sha256 } from "#core/hash.ts";
import { LIMITS } from "#core/limits.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { ratesOf } from "../contract/rates.ts";

const { stack: newStack, stop } = await startStacks();
afterAll(stop);

const [SECRET, OTHER] = ["a", "b"].map((digit) => `army_${digit.repeat(32)}`);
const admin = { key: ADMIN_KEY };
const entry = { id: "e1", token: "entry_token" };
const named = (name) => ({ name, size: 5, ruleset: { uid: "game", revision: 1 }, units: [] });
const asking =
  (stack, key = SECRET) =>
  (method, json?) =>
    stack.request(method, "/v1/kept-army", { key, json });
const itemsOf = async (stack) => (await stack.call("GET", "/v1/store/items", admin)).items;

test("of two writes on one version one wins, and neither the table nor the log has the secret or the token", async () => {
  const stack = await newStack();
  const ask = asking(stack);
  await ask("POST", { army: named("First"), entry });
  const again = await ask("POST", { army: named("Second") });
  expect(await again.json()).toEqual({ army: named("First"), entry, version: 1 });
  const raced = await Promise.all(
    ["A", "B"].map((name) => ask("PUT", { army: named(name), entry, version: 1 })),
  );
  expect(raced.map(({ status }) => status).sort()).toEqual([200, 409]);
  const read = await ask("GET");
  expect(await read.json()).toEqual(await raced.find(({ ok }) => ok).json());
  const kept = JSON.stringify([await itemsOf(stack), stack.logs]);
  expect([SECRET, entry.token, sha256(SECRET)].map((word) => kept.includes(word))).toEqual([
    false,
    false,
    true,
  ]);
  const replies = [again, ...raced, read, await ask("DELETE"), await ask("GET")];
  expect(new Set(replies.map(({ headers }) => headers.get("cache-control")))).toEqual(new Set(["no-store"]));
});

test("what is not an army, is too large or has no whole secret is refused", async () => {
  const stack = await newStack();
  const replies = [
    await asking(stack)("POST", { army: { name: "No units" } }),
    await asking(stack)("POST", { army: named("x".repeat(LIMITS.keptArmyBytes)) }),
    await asking(stack, "army_1")("POST", { army: named("Short") }),
    await asking(stack)("PUT", { army: named("Absent"), version: 1 }),
    await asking(stack)("GET"),
  ];
  expect(replies.map(({ status }) => status)).toEqual([400, 413, 401, 404, 404]);
  expect(ratesOf("POST", "/v1/kept-army").map(([name]) => name)).toEqual(["NewKeptArmy", "KeptArmy", "All"]);
});

test("an export carries it to another server, but brings back none whose sharing was stopped", async () => {
  const [old, next] = [await newStack(), await newStack()];
  await asking(old)("POST", { army: named("Moved"), entry });
  const json = { items: await itemsOf(old) };
  await asking(old)("DELETE");
  for (const stack of [old, next]) await stack.call("POST", "/v1/store/items", { ...admin, json });
  expect(await (await asking(next)("GET")).json()).toEqual({ army: named("Moved"), entry, version: 1 });
  for (const [method, body] of [
    ["GET"],
    ["POST", { army: named("A") }],
    ["PUT", { army: named("A"), version: 1 }],
  ])
    expect((await asking(old)(method, body)).status).toBe(410);
  expect(JSON.stringify(await itemsOf(old))).not.toContain("Moved");
});

test("the admin lists it and takes it down, and it gets no other link", async () => {
  const stack = await newStack();
  await asking(stack)("POST", { army: named("Rude"), entry });
  const listed = async () => (await stack.call("GET", "/v1/kept-armies", admin)).items;
  const times = {
    id: sha256(SECRET),
    version: 1,
    createdAt: expect.any(String),
    changedAt: expect.any(String),
  };
  expect(await listed()).toEqual([{ ...times, name: "Rude", ruleset: { uid: "game", revision: 1 } }]);
  for (const _twice of [1, 2])
    expect((await stack.request("DELETE", `/v1/kept-armies/${sha256(SECRET)}`, admin)).status).toBe(204);
  expect(await listed()).toEqual([{ ...times, takenDownAt: expect.any(String) }]);
  const replies = [await asking(stack)("GET"), await asking(stack, OTHER)("POST", { army: named("Rude") })];
  expect(replies.map(({ status }) => status)).toEqual([410, 410]);
});
