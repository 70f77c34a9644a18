// A write that is late, repeated or mistaken changes nothing.

import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { setLimit } from "#test/limits.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { inHours, listOf, tournamentOn } from "#test/tournaments.ts";

const stacks = await startStacks();
afterAll(stacks.stop);
const admin = { key: ADMIN_KEY };

async function started(terms = {}) {
  const stack = await stacks.stack();
  await stack.publish();
  const cup = await tournamentOn(stack, terms);
  const put = ({ id, token }, models, query = "") =>
    stack.call("PUT", `${cup.path}/entries/${id}${query}`, { key: token, body: listOf(models) });
  const models = async (options = admin) =>
    (await stack.call("GET", `${cup.path}/entries`, options)).items.map(({ army }) => army.units[0].count);
  return { ...stack, ...cup, put, models };
}

test("a repeat of the first hand-in gets its token, and leaves a later list alone", async () => {
  const cup = await started();
  const again = (models) =>
    cup.enter("Ann", listOf(models), { headers: { "idempotency-key": "0123456789abcdef" } });
  const entered = await again(2);
  await cup.put(entered, 3);
  expect(await again(2)).toEqual({ ...entered, superseded: true });
  expect(await again(4)).toMatchObject({ status: 409, links: [{ url: entered.url }] });
  expect(await cup.models()).toEqual([3]);
});

test("a list that was meant to replace an earlier one does not replace a later", async () => {
  const cup = await started();
  const entered = await cup.enter("Ann");
  const query = `?replaces=${(await cup.entries())[0].handedInAt}`;
  await cup.put(entered, 3, query);
  expect([(await cup.put(entered, 4, query)).status, await cup.models()]).toEqual([409, [3]]);
});

test("terms that were typed over older ones are refused", async () => {
  const cup = await started();
  const { version } = await cup.call("GET", cup.path);
  await cup.change({ size: 200, version });
  expect(await cup.change({ size: 300, version })).toMatchObject({
    status: 409,
    detail: expect.stringContaining("nothing was changed"),
  });
  expect((await cup.call("GET", cup.path)).size).toBe(200);
});

test.each(["by hand", "by the clock"])(
  "a list that is revealed %s stays, though another is on its way",
  async (how) => {
    const closesAt = inHours(1);
    const cup = await started({ closesAt, revealAt: closesAt });
    const entered = await cup.enter("Ann");
    const { entries } = cup.services;
    const replace = entries.replace.bind(entries);
    onTestFinished(() => vi.useRealTimers());
    vi.spyOn(entries, "replace").mockImplementationOnce(async (...given) => {
      if (how === "by hand") await cup.request("POST", `${cup.path}/reveal`, admin);
      else {
        vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(closesAt) + 1 });
        await cup.models({});
      }
      return replace(...given);
    });
    expect(await cup.put(entered, 3)).toMatchObject({
      status: 409,
      detail: expect.stringContaining("final"),
    });
    expect([(await cup.put({ ...entered, token: ADMIN_KEY }, 4)).status, await cup.models({})]).toEqual([
      409,
      [2],
    ]);
  },
);

test("a change of terms reveals nothing, and takes no limit of 0", async () => {
  const cup = await started();
  expect((await cup.change({ closesAt: inHours(-9000), revealAt: inHours(-8000) })).status).toBe(400);
  expect((await cup.change({ size: 0 })).status).toBe(400);
  const json = { name: "Cup", ruleset: "game", size: 0, closesAt: inHours(1) };
  expect((await cup.call("POST", "/v1/tournaments", { ...admin, json })).status).toBe(400);
  expect(await cup.call("GET", cup.path)).toMatchObject({ state: "open", size: 100 });
});

test("its players, and nobody else, can load a revision that is unpublished", async () => {
  const cup = await started();
  await cup.publish({ revision: 2 });
  for (const revision of [1, 2]) await cup.request("DELETE", `/v1/rulesets/game/${revision}`, admin);
  for (const part of ["outline", "excerpt", "units"]) {
    const statusOf = async (revision, id) =>
      (await cup.request("GET", `/v1/rulesets/game/${revision}/${part}?tournament=${id}`)).status;
    expect([await statusOf(1, cup.id), await statusOf(1, "0".repeat(32)), await statusOf(2, cup.id)]).toEqual(
      [200, 404, 404],
    );
  }
});

test("one network cannot take every seat, though the organiser can", async () => {
  const cup = await started();
  setLimit("entriesOfAnAddress", 2);
  const from = async (address, player, key?) =>
    (await cup.enter(player, listOf(2), { key, headers: { "cloudfront-viewer-address": `${address}:443` } }))
      .status ?? 201;
  const statuses = [];
  for (const [index, address] of [
    "2001:db8::1",
    "2001:db8::2",
    "2001:db8::3",
    "2001:db8:0:1::1",
    "192.0.2.1",
  ].entries())
    statuses.push(await from(address, `P${index}`));
  expect([...statuses, await from("2001:db8::1", "Late", ADMIN_KEY)]).toEqual([201, 201, 409, 201, 201, 201]);
});
