import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { tarGz } from "#test/archives.ts";
import { muster, startServer } from "#test/in-process.ts";
import { behind, furnish } from "#test/moving.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
const run = (verb, { url, key }, path) => muster([verb, path, "--api", url, "--key", key]);

// Its public address leads nowhere, as during a move.
const old = await startServer(join(scratch.path, "old"), { publicUrl: "http://127.0.0.1:1" });
afterAll(async () => {
  await old.stop();
  scratch.remove();
});
await furnish(old);

const emptyServer = (name) => untilTestEnds(startServer(join(scratch.path, name)));

test("export, import and the wait for a verdict outlast a 503 and a lost connection", async () => {
  const server = await emptyServer("flaky");
  const flaky = (real) => {
    let requests = 0;
    return behind(real, ({ url }, reply) => {
      if (url.startsWith("/buckets/inbox") || ++requests > 12) return false;
      return requests % 4 === 1 ? reply.writeHead(503).end() : requests % 4 === 3 && reply.destroy();
    });
  };
  const path = join(scratch.path, "flaky.tar");
  const game = scratch.write("game.twr", await tarGz(rulesetFiles({ uid: "other" })));
  expect(await run("export", await flaky(old), path)).toMatchObject({ status: 0 });
  expect(await run("import", await flaky(server), path)).toMatchObject({ status: 0 });
  expect(await run("upload", await flaky(server), game)).toMatchObject({ status: 0 });
});
