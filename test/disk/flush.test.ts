// Watches a server's system calls, and holds each acknowledgement to the flushes that must come before it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { ApiClient } from "#cli/client/api.ts";
import { sha256 } from "#core/hash.ts";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { ROOT, run } from "#test/command.ts";
import { rulesetFiles, twa } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { postForm } from "#test/store-contracts.ts";

if ((await run("strace", ["-V"])).status !== 0) throw new Error("The disk suite needs strace on PATH.");

const scratch = scratchFolder();
const data = join(realpathSync(scratch.path), "data");
const traced = (log, ...words) => [
  ...["-f", "-yy", "-s", "40", "-o", join(scratch.path, log)],
  ...["-e", "trace=fsync,fdatasync,write,writev,/^(rename|unlink|mkdir)"],
  ...[process.execPath, join(ROOT, "dist/muster.js"), ...words],
];
// Through io_uring, the calls could not be seen.
const env = { ...process.env, UV_USE_IO_URING: "0" };
const tracer = spawn("strace", traced("serve.log", "serve", "--port", "0", "--data", data), {
  env,
  detached: true,
});
afterAll(async () => {
  process.kill(-tracer.pid, "SIGKILL");
  await once(tracer, "exit");
  scratch.remove();
});
let output = "";
for (const stream of [tracer.stdout, tracer.stderr])
  stream.on("data", (chunk) => {
    output += chunk;
  });
await vi.waitFor(() => expect(output).toContain("admin-key)"), 120_000);
const [, url, port] = /(http:\/\/127\.0\.0\.1:(\d+)), with its data/.exec(output);
const key = readFileSync(join(data, "admin-key"), "utf8").trim();
const client = new ApiClient({ api: url, key });

/** The calls that succeeded, in the order in which they ended. A reply counts from when it began. */
function callsIn(log) {
  const begun = new Map();
  const isReply = (call) => call.includes(`<TCP:[127.0.0.1:${port}->`) && call.includes('"HTTP/1.1 ');
  return readFileSync(join(scratch.path, log), "utf8")
    .split("\n")
    .flatMap((line) => {
      const [, thread, text = ""] = /^(\d+) +(.*)/.exec(line) ?? [];
      if (isReply(text)) return { name: "reply" };
      if (text.endsWith("<unfinished ...>")) return begun.set(thread, text) && [];
      const call = text.startsWith("<...") ? `${begun.get(thread)}${text}` : text;
      begun.delete(thread);
      const name = /^(fsync|fdatasync|write|rename|unlink|mkdir)/.exec(call)?.[1];
      if (!name || / = -1 /.test(call)) return [];
      const path = /sync|write/.test(name)
        ? /<([^>]*)>/.exec(call)[1]
        : [...call.matchAll(/"([^"]*)"/g)].at(-1)[1];
      return { name: name.replace("fdata", "f"), path };
    });
}

/** Of what was changed under some folders: what was touched, and what still waits for a flush. */
function stateAfter(calls, under) {
  const [touched, waiting] = [new Set(), new Set()];
  for (const { name, path } of calls) {
    if (name === "fsync") waiting.delete(path);
    else if (path && under.test(path)) {
      touched.add(under.exec(path)[0]);
      waiting.add(name === "write" ? path : dirname(path));
    }
  }
  return { touched: [...touched].sort(), waiting: [...waiting] };
}

/** The calls of one request, up to its reply, on a server that has nothing else to do. */
async function callsOf(ask) {
  const replies = () => callsIn("serve.log").filter(({ name }) => name === "reply").length;
  let size = -1;
  await vi.waitFor(
    () => {
      const before = size;
      size = callsIn("serve.log").filter(({ path }) => !path || path.startsWith(data)).length;
      expect(size).toBe(before);
    },
    { interval: 1500, timeout: 120_000 },
  );
  const [from, answered] = [callsIn("serve.log").length, replies()];
  await ask();
  await vi.waitFor(() => expect(replies()).toBeGreaterThan(answered), 60_000);
  const calls = callsIn("serve.log").slice(from);
  return calls.slice(
    0,
    calls.findIndex(({ name }) => name === "reply"),
  );
}

const TABLE = /table(?=\/\d+\.log)/;
await client.verdict(await client.upload("game.twr", await tarGz(rulesetFiles())));
await client.verdict(await client.upload("box.zip", zip(boxFiles())));
const terms = { name: "Cup", ruleset: "game", size: 100, closesAt: "2099-01-01T00:00:00Z" };
const cup = `/v1/tournaments/${(await client.call("POST", "/v1/tournaments", terms)).id}`;
const form = await client.call("POST", "/v1/uploads", { filename: "next.twr" });
const army = Buffer.from(twa());

test.each([
  ["a new record", () => client.call("POST", "/v1/publishers", { name: "ann" }), TABLE, ["table"]],
  ["a changed record", () => client.call("PATCH", cup, { name: "Bowl" }), TABLE, ["table"]],
  ["a short link", () => client.request("POST", "/v1/armies", army), TABLE, ["table"]],
  [
    "a list",
    () => client.request("POST", `${cup}/entries?player=Bo`, army),
    /table(?=\/\d+\.log)|queues\/judge/,
    ["queues/judge", "table"],
  ],
  [
    "an uploaded file",
    () => postForm(form, army),
    /buckets\/inbox|queues\/ingest/,
    ["buckets/inbox", "queues/ingest"],
  ],
  [
    "an imported blob",
    () => client.request("PUT", `/v1/store/blobs?key=reports/${sha256(army)}`, army),
    /buckets/,
    ["buckets"],
  ],
  [
    "a purge",
    () => client.call("DELETE", "/v1/boxes/18T/A1?purge=true"),
    /table(?=\/\d+\.log)|buckets/,
    ["buckets", "table"],
  ],
])(
  "%s is on the disk before it is acknowledged",
  async (_, ask, under, touched) => {
    const calls = await callsOf(ask);
    // A queue's consumer may have begun before the reply, so the request's own work ends where all of it is flushed.
    const states = calls.map((_call, at) => stateAfter(calls.slice(0, at + 1), under));
    if (String(touched).includes("queues")) expect(states).toContainEqual({ touched, waiting: [] });
    else expect(states.at(-1)).toEqual({ touched, waiting: [] });
  },
  300_000,
);

test("a published revision's blobs are on the disk before its record is written", async () => {
  await callsOf(() => client.status(form.id));
  const from = callsIn("serve.log").length;
  await client.verdict(await client.upload("game.twr", await tarGz(rulesetFiles({ revision: 2 }))));
  const calls = callsIn("serve.log").slice(from);
  const last = calls.findLastIndex(({ name, path }) => name === "write" && TABLE.test(path));
  expect(stateAfter(calls.slice(0, last), /buckets\/assets/)).toEqual({
    touched: ["buckets/assets"],
    waiting: [],
  });
}, 300_000);

test("so is an export, before the command says that it is written", async () => {
  const path = join(dirname(data), "backup", "club.tar");
  scratch.write("backup/README", "");
  expect(
    (await run("strace", traced("export.log", "export", path, "--api", url, "--key", key), { env })).status,
  ).toBe(0);
  expect(stateAfter(callsIn("export.log"), /club\.tar/)).toEqual({ touched: ["club.tar"], waiting: [] });
}, 300_000);
