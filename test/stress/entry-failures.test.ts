import { afterAll, describe, expect, test } from "vitest";
import { createApiApp } from "#functions/routes/app.ts";
import { signedTable } from "#functions/stores/signed-stores.ts";
import { deliveryIdOf } from "#functions/webhooks/job.ts";
import { failing } from "#test/failing.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { ANY_RECORD, listOf, tournamentOn } from "#test/tournaments.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);
const stack = await stacks.stack();
await stack.publish();
await stack.addWebhook({ events: ["entry.judged"] });

const as = (key) => ({ authorization: `Bearer ${key}` });
/** After Ann has a valid list: the request, and the statuses once it has taken effect. */
const SCENARIOS = [
  [
    "a new entry",
    () => ["POST", "/entries?player=Bob", listOf(20), { "idempotency-key": "a-long-random-key" }],
    ["valid", "invalid"],
  ],
  ["a new list", ({ id, token }) => ["PUT", `/entries/${id}`, listOf(20), as(token)], ["invalid"]],
  ["a withdrawal", ({ id, token }) => ["DELETE", `/entries/${id}`, undefined, as(token)], []],
  ["new terms", () => ["PATCH", "", '{"size":1}', as(ADMIN_KEY)], ["invalid"]],
];

describe.each(["before", "after"])(
  "when each store call of the request and the worker in turn fails %s it takes effect",
  (when) => {
    test.each(SCENARIOS)("%s", async (_case, requestFor, done) => {
      for (let failAt = 0; ; failAt++) {
        const cup = await tournamentOn(stack);
        const [method, path, body, headers] = requestFor(await cup.enter("Ann"));
        await cup.settle();
        const { counter, services } = failing(stack, failAt, when);
        const send = () => createApiApp(services).request(cup.path + path, { method, body, headers });
        const statuses = async () => (await cup.entries()).map(({ status }) => status);
        const { ok } = await send();
        await cup.settle(services);
        if (counter.calls <= failAt) return expect(failAt).toBeGreaterThan(8);
        // What was not acknowledged may or may not have happened, but nothing stays pending, and a second try works.
        expect(ok ? [done] : [done, ["valid"]], `call ${failAt}`).toContainEqual(await statuses());
        if (!ok) await send();
        await cup.settle();
        const entries = await stack.services.entries.all(cup.id);
        expect(await statuses(), `call ${failAt}`).toEqual(done);
        expect(await stack.table.all(ANY_RECORD, `lists#${cup.id}`)).toHaveLength(entries.length);
        for (const { id, verdict } of entries) {
          const told = stack
            .queuedJobs()
            .filter(({ event }) => event.data.entryId === id && event.timestamp >= verdict.judgedAt);
          expect(new Set(told.map(deliveryIdOf)).size, `call ${failAt}`).toBe(1);
        }
      }
    });
  },
);
