import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { tarGz } from "#test/archives.ts";
import { ROOT, run, serve } from "#test/command.ts";
import { muster } from "#test/in-process.ts";
import { startReceiver } from "#test/receiver.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const eventually = (check) => vi.waitFor(check, { timeout: 300_000, interval: 200 });

async function started(name, flags = [], options = {}) {
  const server = await serve(join(scratch.path, name), flags, options);
  onTestFinished(() => server.stop());
  return server;
}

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

test("a box's folder that cannot be packed is still judged by the server, with its cause", async () => {
  const { url, key } = await started("bad-box");
  cpSync(join(ROOT, "examples/box"), join(scratch.path, "box"), { recursive: true });
  const picture = readdirSync(join(scratch.path, "box"), { recursive: true }).find((name) =>
    name.endsWith(".png"),
  );
  scratch.write(`box/${picture}`, "no picture");
  const { status, stdout } = await muster(["upload", join(scratch.path, "box"), "--api", url, "--key", key]);
  expect(status).toBe(1);
  expect(stdout).toContain(`rejected: ${url}/uploads/`);
  expect(stdout).toContain(basename(picture));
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

test("a data folder that is in use, or from a later release, is refused in plain words", async () => {
  await started("busy");
  scratch.write("later/format-version", "99");
  for (const [name, words] of [
    ["busy", "Another muster serve"],
    ["later", "later release"],
  ]) {
    expect(await muster(["serve", "--port", "0", "--data", join(scratch.path, name)])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  }
});

test("links ignore a request's headers, the log has no army, and keyless writes are throttled", async () => {
  const server = await started("public", ["--examples", "--public-url", "https://Lists.Club.Example/"]);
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

test("the client commands and the smoke test work against it", async () => {
  const { url, key } = await started("clients", ["--allow-private-targets"]);
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const as =
    (MUSTER_KEY) =>
    async (...words) => {
      const { status, stdout, stderr } = await muster(words, {
        cwd: ROOT,
        env: { MUSTER_API: url, MUSTER_KEY },
      });
      return { status, stderr, stdout, reply: /^[[{]/.test(stdout) ? JSON.parse(stdout) : undefined };
    };
  const admin = as(key);
  const ann = as((await admin("publishers", "add", "ann")).reply.key);
  const { id } = (await ann("webhooks", "add", receiver.url, "--events", "box.published,upload.rejected"))
    .reply;
  expect(await ann("upload", "examples/box")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`published: ${url}/uploads/`),
  });
  expect(await ann("upload", "LICENSE", "--format", "json")).toMatchObject({
    status: 1,
    reply: { status: "rejected" },
  });
  await eventually(async () =>
    expect((await ann("webhooks", "deliveries", id)).reply).toMatchObject([
      { type: "upload.rejected" },
      { type: "box.published" },
    ]),
  );
  expect((await ann("uploads", "list")).reply).toHaveLength(2);
  expect((await admin("transfer", "admin", "box", "18Marsh", "EX01")).status).toBe(0);
  expect(await admin("transfer", "ann", "ruleset", "absent", "2")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/owned as a whole.*404/s),
  });
  expect(await ann("unpublish", "box", "18Marsh", "EX01")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("403"),
  });
  await admin("publishers", "revoke", "ann");
  expect(await ann("webhooks", "list")).toMatchObject({ status: 2, stderr: expect.stringContaining("401") });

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
