// A data folder that is damaged or full loses nothing that was acknowledged.

import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { sha256 } from "#core/hash.ts";
import { tarGz } from "#test/archives.ts";
import { muster, serve, withMishaps } from "#test/command.ts";
import { rulesetFiles, twa } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { postForm } from "#test/store-contracts.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });
const edition = (revision) => tarGz(rulesetFiles({ revision }));
const linkTo = (server, name) =>
  fetch(`${server.url}/v1/armies?size=${name}`, { method: "POST", body: twa() });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();
const contentsOf = (folder) =>
  filesIn(folder).map((path) => [path, sha256(readFileSync(join(folder, path)))]);

const used = join(scratch.path, "used");
const maker = await serve(used);
await maker.upload("game.twr", await edition(1));
const link = await (await linkTo(maker, 100)).json();
await maker.stop();

function usedFolder(name) {
  const [data, mishaps] = [join(scratch.path, name), join(scratch.path, `${name}-mishaps`)];
  cpSync(used, data, { recursive: true });
  mkdirSync(mishaps);
  const env = withMishaps({ MISHAPS: mishaps });
  return {
    data,
    begin: (mishap) => writeFileSync(join(mishaps, mishap), ""),
    end: (mishap) => rmSync(join(mishaps, mishap)),
    has: (mishap) => existsSync(join(mishaps, mishap)),
    refusal: () => muster(["serve", "--port", "0", "--data", data], { env, timeout: 60_000 }),
    async start() {
      const server = await untilTestEnds(serve(data, [], { env }));
      return server;
    },
  };
}

async function expectWhole({ url }, ...links) {
  for (const path of ["/v1/rulesets/game/1/download", ...[link, ...links].map(({ id }) => `/a/${id}`)])
    expect((await fetch(url + path)).status, path).toBe(200);
}

test("without table/CURRENT it refuses and touches nothing, and its advice restores all", async () => {
  const folder = usedFolder("current");
  const current = join(folder.data, "table/CURRENT");
  let advice = "";
  for (const damage of [() => writeFileSync(current, ""), () => rmSync(current)]) {
    damage();
    const before = contentsOf(folder.data);
    const { status, stderr } = await folder.refusal();
    expect([status, contentsOf(folder.data)]).toEqual([2, before]);
    [, advice] = /table.CURRENT is missing or damaged.*the line "(.*)"/.exec(stderr);
  }
  writeFileSync(current, `${advice}\n`);
  await expectWhole(await folder.start());
});

test("a folder that is read-only, or has lost its table, is named and left alone", async () => {
  const folder = usedFolder("refused");
  folder.begin("read-only");
  expect(await folder.refusal()).toMatchObject({
    status: 2,
    stderr: `muster: Cannot write to ${folder.data}: it is read-only.\n`,
  });
  expect(contentsOf(folder.data)).toEqual(contentsOf(used));
  folder.end("read-only");
  rmSync(join(folder.data, "table"), { recursive: true });
  expect(await folder.refusal()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("table is missing"),
  });
  expect(existsSync(join(folder.data, "table"))).toBe(false);
});

test("a table that has lost its log is refused, and one whose log is damaged says so and keeps it", async () => {
  const folder = usedFolder("log");
  const log = join(
    folder.data,
    filesIn(folder.data).find((path) => path.endsWith(".log")),
  );
  const bytes = readFileSync(log).fill(1, 20, 28);
  rmSync(log);
  expect(await folder.refusal()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("lost its .log"),
  });
  writeFileSync(log, bytes);
  const [, kept] = /records are lost.*kept as (\S+damaged)/.exec((await folder.start()).output());
  expect(readFileSync(kept)).toEqual(bytes);
});

test("on a full disk it answers 507, cleans up, serves reads, starts again, and recovers", async () => {
  const folder = usedFolder("full");
  let server = await folder.start();
  const form = await server.client.call("POST", "/v1/uploads", { filename: "game.twr" });
  folder.begin("torn-write");
  expect((await postForm(form, await edition(2))).status).toBe(507);
  expect(filesIn(folder.data).filter((path) => path.endsWith(".tmp"))).toEqual([]);
  folder.end("torn-write");

  folder.begin("no-room");
  expect(await (await linkTo(server, 200)).json()).toMatchObject({
    status: 507,
    detail: expect.stringContaining("disk is full"),
  });
  await expectWhole(server);
  await server.stop("SIGKILL");
  server = await folder.start();
  expect(existsSync(join(folder.data, "reserve"))).toBe(false);
  await expectWhole(server);
  await expect(server.upload("game.twr", await edition(2))).rejects.toThrow("507");

  folder.end("no-room");
  expect((await server.upload("game.twr", await edition(2))).status).toBe("published");
});

test("a write that fails inside the table, or a thread that dies, fails only its own request", async () => {
  const folder = usedFolder("threads");
  let server = await folder.start();
  folder.begin("table-write");
  expect((await linkTo(server, 200)).status).toBe(500);
  folder.end("table-write");
  const later = await eventually(async () => {
    const response = await linkTo(server, 300);
    expect(response.status).toBe(201);
    return response.json();
  });

  folder.begin("dying-thread");
  const statuses = await Promise.all(
    ["", "?doomed", "", ""].map(async (query) => (await fetch(`${server.url}/a/${link.id}${query}`)).status),
  );
  expect(statuses).toEqual([200, 500, 200, 200]);
  await server.stop("SIGKILL");
  server = await folder.start();
  await expectWhole(server, later);
});

test("empty queue files and marks are set aside by name, and leftovers are swept", async () => {
  const folder = usedFolder("empty");
  const leftover = "buckets/assets/aa/aa.123e4567-e89b-42d3-a456-426614174000.tmp";
  for (const path of ["queues/ingest/1-a.json", `inbox-marks/${sha256("inbox/admin/two.twr")}`, leftover])
    scratch.write(`empty/${path}`, "");
  scratch.write("empty/inbox/admin/two.twr", await edition(2));
  const server = await folder.start();
  await eventually(async () => expect((await fetch(`${server.url}/v1/rulesets/game/2`)).status).toBe(200));
  await expectWhole(server);
  expect(server.output()).toMatch(/1-a\.json cannot be read, and is set aside/);
  expect(filesIn(folder.data).filter((path) => /\.damaged$/.test(path))).toHaveLength(2);
  expect(existsSync(join(folder.data, leftover))).toBe(false);
});

test("a restart in the middle of an upload costs it no try", async () => {
  const folder = usedFolder("restarts");
  folder.begin("stuck-ingest");
  const first = await folder.start();
  const id = await first.client.upload("game.twr", await edition(2));
  await eventually(() => expect(folder.has("is-stuck")).toBe(true));
  await first.stop("SIGKILL");
  const queue = join(folder.data, "queues/ingest");
  expect(filesIn(queue).map((name) => JSON.parse(readFileSync(join(queue, name))).receives)).toContain(0);
  folder.end("stuck-ingest");
  expect((await (await folder.start()).client.verdict(id)).status).toBe("published");
});
