import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { tarGz } from "#test/archives.ts";
import { ROOT } from "#test/command.ts";
import { muster, startServer } from "#test/in-process.ts";
import { behind, furnish } from "#test/moving.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { slowTest } from "#test/slow.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
const file = join(scratch.path, "club.tar");
const run = (verb, { url, key }, path = file, ...flags) =>
  muster([verb, path, ...flags, "--api", url, "--key", key]);

// Its public address leads nowhere, as during a move.
const old = await startServer(join(scratch.path, "old"), { publicUrl: "http://127.0.0.1:1" });
afterAll(async () => {
  await old.stop();
  scratch.remove();
});
const { ids, publisherKey } = await furnish(old);
const exported = await run("export", old);

const emptyServer = (name) => untilTestEnds(startServer(join(scratch.path, name)));

const itemsOf = ({ client }) => client.list("/v1/store/items");

test("an import that is cut off is resumed, and a repeat adds nothing", async () => {
  expect(exported).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/with \d+ items and \d+ blobs/),
  });
  const server = await emptyServer("resumed");
  let posts = 0;
  const cutting = await behind(
    server,
    ({ method }, reply) => method === "POST" && ++posts > 2 && reply.writeHead(403).end(),
  );
  expect((await run("import", cutting)).status).toBe(2);
  expect(await run("import", server)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Added [1-9]\d* items and 0 blobs/),
  });
  expect(await run("import", server)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Added 0 items and 0 blobs/),
  });
  expect(await itemsOf(server)).toEqual(await itemsOf(old));
  for (const path of [`/a/${ids["/a/"]}`, "/v1/rulesets/game/1/download", "/v1/uploads"])
    expect(
      (await fetch(server.url + path, { headers: { authorization: `Bearer ${publisherKey}` } })).status,
    ).toBe(200);
});

slowTest("a damaged file sends nothing, and other data on the server is kept and named", async () => {
  const server = await emptyServer("other");
  const bytes = readFileSync(file);
  const flipped = Buffer.from(bytes);
  flipped[600] ^= 1;
  for (const damaged of [
    flipped,
    bytes.subarray(0, bytes.length - 2048),
    bytes.subarray(0, 700),
    Buffer.from("junk"),
  ]) {
    scratch.write("damaged.tar", damaged);
    expect(await run("import", server, join(scratch.path, "damaged.tar"))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^muster: .*(damaged,|not a whole export).*\n$/),
    });
  }
  expect(await itemsOf(server)).toEqual([]);

  await server.upload("game.twr", await tarGz(rulesetFiles({ validator: "return" })));
  const before = await server.client.list("/v1/rulesets/game");
  expect(await run("import", server)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("other data for owner ruleset game,"),
  });
  expect(await server.client.list("/v1/rulesets/game")).toEqual(before);
  expect(await server.client.list("/v1/boxes")).toHaveLength(1);
  expect((await itemsOf(server)).filter(({ pk }) => /^(link|tournament|entries|lists)#/.test(pk.S))).toEqual(
    [],
  );
  await expect(
    server.client.request("PUT", `/v1/store/blobs?key=downloads/${"0".repeat(64)}`, bytes.subarray(0, 9)),
  ).rejects.toThrow("422");
});

slowTest("a namesake on the server gets nothing of the exported publisher's", async () => {
  const server = await emptyServer("namesake");
  await server.client.call("POST", "/v1/publishers", { name: "ann" });
  expect(await run("import", server)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("publishers ann"),
  });
  expect((await itemsOf(server)).filter((item) => JSON.stringify(item).includes('"ann"'))).toHaveLength(1);
  expect(await server.client.list("/v1/rulesets")).toEqual([]);
});

slowTest(
  "a key that was withdrawn on one side is named, and a tournament comes back though its revision was unpublished",
  async () => {
    const server = await emptyServer("later");
    await run("import", server);
    const [{ id }] = await server.client.list("/v1/tournaments");
    await server.client.call("DELETE", "/v1/rulesets/game/1");
    await server.client.call("DELETE", `/v1/tournaments/${id}`);
    await server.client.call("DELETE", "/v1/publishers/ann/key");
    await vi.waitFor(
      async () => expect(JSON.stringify(await itemsOf(server))).not.toContain(`tournament#${id}`),
      60_000,
    );
    expect(await run("import", server)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^(?=.*publishers ann)(?=.*ruleset game 1)/s),
    });
    expect(await server.client.list(`/v1/tournaments/${id}/entries`)).toHaveLength(1);
    expect((await fetch(`${server.url}/v1/rulesets/game/1`)).status).toBe(404);
  },
);

slowTest("export replaces a file only when told to, and so does convert with a workbook", async () => {
  const path = scratch.write("earlier.tar", "An earlier backup");
  expect(await run("export", old, path)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(readFileSync(path, "utf8")).toBe("An earlier backup");
  expect([(await run("export", old, path, "--force")).status, readFileSync(path).length > 1000]).toEqual([
    0,
    true,
  ]);
  const convert = [
    "convert",
    join(ROOT, "examples/ruleset"),
    "-o",
    scratch.write("game.xlsx", "A year's work"),
  ];
  expect((await muster(convert.with(0, "pack"))).status).toBe(2);
  expect([(await muster(convert)).status, (await muster([...convert, "--force"])).status]).toEqual([2, 0]);
});

slowTest(
  "an import restores the tournament of a ruleset that has changed hands, and nothing that was purged",
  async () => {
    const server = await emptyServer("transferred");
    await run("import", server);
    const [{ id }] = await server.client.list("/v1/tournaments");
    const { thumbnails } = await server.client.call("GET", "/v1/boxes/18T/A1");
    await server.client.call("DELETE", "/v1/boxes/18T/A1?purge=true");
    await server.client.call("PUT", "/v1/rulesets/game/owner", { publisher: "admin" });
    await server.client.call("DELETE", `/v1/tournaments/${id}`);
    await vi.waitFor(
      async () => expect(JSON.stringify(await itemsOf(server))).not.toContain(`tournament#${id}`),
      60_000,
    );
    expect((await run("import", server)).stdout).toMatch(/ and 0 blobs\..* and 0 more that rest on them/);
    expect(await server.client.list(`/v1/tournaments/${id}/entries`)).toHaveLength(1);
    expect((await fetch(thumbnails[0].url)).status).toBe(404);
  },
);
