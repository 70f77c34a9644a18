// One `serve`, in a process of its own.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { tarGz } from "#test/archives.ts";
import { ROOT, serve } from "#test/command.ts";
import { muster } from "#test/in-process.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
const server = await serve(join(scratch.path, "data"), [
  "--examples",
  "--public-url",
  "https://Lists.Club.Example/",
]);
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

const eventually = (check) => vi.waitFor(check, { timeout: 300_000, interval: 50 });

test("--examples prints links that work", async () => {
  const paths = server.output().match(/(?<=^ {2}https:\/\/lists\.club\.example)\S+$/gm);
  expect([paths.length, paths[0]]).toEqual([9, "/build/saltmarsh-skirmish"]);
  for (const path of paths) expect((await fetch(server.url + path)).status, path).toBe(200);
});

test("a file in the inbox folder is published", async () => {
  scratch.write("data/inbox/admin/game.twr", await tarGz(rulesetFiles()));
  await eventually(async () => expect((await fetch(`${server.url}/v1/rulesets/game/1`)).status).toBe(200));
});

test("a data folder that is in use, or from a later release, is refused in plain words", async () => {
  scratch.write("later/format-version", "99");
  for (const [name, words] of [
    ["data", "Another muster serve"],
    ["later", "later release"],
  ]) {
    expect(await muster(["serve", "--port", "0", "--data", join(scratch.path, name)])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  }
});

test("links ignore a request's headers, the log has no army, and keyless writes are throttled", async () => {
  const body = readFileSync(join(ROOT, "examples/armies/valid.twa"));
  const headers = { "x-forwarded-host": "other.example", "x-forwarded-proto": "http" };
  const post = () => fetch(`${server.url}/v1/armies`, { method: "POST", body, headers });
  const { id, url } = await (await post()).json();
  expect(url).toBe(`https://lists.club.example/a/${id}`);
  const twa = encodeArmy(body);
  expect((await fetch(`${server.url}/v1/armies/render?twa=${twa}`)).status).toBe(200);
  await eventually(() =>
    expect(server.output()).toMatch(/Request method="GET" path="\/v1\/armies\/render" status=200 ms=\d+\n/),
  );
  expect(server.output().split(twa)).toHaveLength(2);

  expect((await fetch(`${server.url}/a/${id}`)).status).toBe(200);
  expect((await muster(["links", "take-down", url, "--api", server.url, "--key", server.key])).status).toBe(
    0,
  );
  expect((await fetch(`${server.url}/a/${id}`)).status).toBe(410);

  const replies = await Promise.all(
    Array.from({ length: 140 }, () => fetch(`${server.url}/v1/armies/batch`, { method: "POST", body: "x" })),
  );
  const refused = replies.find(({ status }) => status === 429);
  expect([refused.headers.get("retry-after"), (await refused.json()).status]).toEqual(["1", 429]);
});

test.each([
  [["--host", "0.0.0.0"], "needs --public-url"],
  [["--public-url", "https://club.example/lists"], "no path"],
])("%j is refused", async (flags, words) => {
  expect(await muster(["serve", "--data", join(scratch.path, "unused"), ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
});
