// `serve` across restarts, and under the script that tests a deployment.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { tarGz } from "#test/archives.ts";
import { ROOT, run, serve } from "#test/command.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const eventually = (check) => vi.waitFor(check, { timeout: 300_000, interval: 200 });

const started = (name, flags = [], options = {}) =>
  untilTestEnds(serve(join(scratch.path, name), flags, options));

test("--examples prints links that work, and all is still there after a restart on another port", async () => {
  const first = await started("examples", ["--examples"]);
  const paths = [...first.output().matchAll(/^ {2}http:\/\/[\d.:]+(\/\S+)$/gm)].map(([, path]) => path);
  expect([paths.length, paths[0]]).toEqual([9, "/build/saltmarsh-skirmish"]);
  await first.stop();

  const { url, key } = await started("examples");
  expect(key).toBe(first.key);
  for (const path of paths) {
    const response = await fetch(url + path);
    expect(response.status, path).toBe(200);
    if (!/^\/v1\/(rulesets\/saltmarsh|boxes)/.test(path)) continue;
    const picture = await fetch((await response.json()).thumbnails[0].url);
    expect([picture.status, picture.headers.get("content-type")]).toEqual([
      200,
      expect.stringMatching(/^image\//),
    ]);
  }
});

test("--examples leaves an earlier example in its place, and links to it without complaint", async () => {
  const first = await started("earlier");
  await first.upload("earlier.twr", await tarGz(rulesetFiles({ uid: "saltmarsh-skirmish" })));
  const path = "/v1/rulesets/saltmarsh-skirmish/1";
  const earlier = await first.client.call("GET", path);
  await first.stop();

  const second = await started("earlier", ["--examples"]);
  expect(second.output()).toContain(`${second.url}${path}`);
  expect(second.output()).not.toMatch(/^error/m);
  expect(await second.client.call("GET", path)).toEqual(earlier);
});

test("a file in the inbox folder is one upload, also if it came while the server was down", async () => {
  const first = await started("inbox");
  await first.client.call("POST", "/v1/publishers", { name: "ann" });
  const seen = async ({ client }) =>
    (await client.list("/v1/uploads?publisher=ann"))
      .map(({ filename, status }) => `${filename} ${status}`)
      .sort();
  scratch.write("inbox/inbox/ann/Żółw + 1.twr", await tarGz(rulesetFiles()));
  await eventually(async () => expect(await seen(first)).toEqual(["Żółw + 1.twr published"]));
  await first.stop();

  scratch.write("inbox/inbox/ann/.notes", "no archive");
  scratch.write("inbox/inbox/ann/.DS_Store", "litter");
  rmSync(join(scratch.path, "inbox/admin-key"));
  const second = await started("inbox");
  await eventually(async () =>
    expect(await seen(second)).toEqual([".notes rejected", "Żółw + 1.twr published"]),
  );
});

test("the smoke test works against it", async () => {
  const { url, key } = await started("smoke", ["--allow-private-targets"]);
  const smoke = (MUSTER_KEY) =>
    run(
      process.execPath,
      ["--import", "tsx", "--import", "./test/support/text-files.mjs", "test/smoke/smoke.ts", url],
      {
        cwd: ROOT,
        env: { MUSTER_KEY },
      },
    );
  expect(await smoke(key)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("ok  the ruleset is unpublished"),
  });
  expect((await smoke("wrong")).status).toBe(1);
});
