import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { serve } from "#test/command.ts";
import { callerOf, floodedHall, PLAYERS } from "#test/flood.ts";
import { scratchFolder } from "#test/scratch.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const started = (name) => untilTestEnds(serve(join(scratch.path, name)));

test("while one address floods every limited route, a hall at another hands in, and none is refused", async () => {
  const server = await started("flood");
  const [flooder, hall] = ["192.0.2.1", "192.0.2.2"].map((forwardedFor) =>
    callerOf(server.url, { forwardedFor }),
  );
  const { statuses, refused } = await floodedHall(server, flooder, hall);
  expect([statuses, refused > 0]).toEqual([Array(PLAYERS).fill(201), true]);
}, 300_000);

test("a caller cannot pass for another by what it puts before the proxy's word, nor by another address of its /64", async () => {
  const { url } = await started("posing");
  const batch = async (forwardedFor) =>
    (await callerOf(url, { forwardedFor })("POST", "/v1/armies/batch")).status;
  const statuses = await Promise.all(
    Array.from({ length: 150 }, (_, turn) => batch(`192.0.2.${turn}, 2001:db8::${turn}`)),
  );
  expect([statuses.includes(429), await batch("192.0.2.1")]).toEqual([true, 422]);
});
