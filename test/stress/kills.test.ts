import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { tarGz } from "#test/archives.ts";
import { muster, serve } from "#test/command.ts";
import { startReceiver } from "#test/receiver.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { postForm } from "#test/store-contracts.ts";
import { inHours, listOf } from "#test/tournaments.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

test("made by command, and killed among 200 entries, a tournament gives each acknowledged one its verdict", async () => {
  const start = () => serve(join(scratch.path, "data"), ["--no-rate-limit"]);
  let server = await start();
  onTestFinished(() => server.stop());
  const command = (...words) =>
    muster(["tournaments", ...words], {
      cwd: scratch.path,
      env: { MUSTER_API: server.url, MUSTER_KEY: server.key },
    });
  await server.upload("game.twr", await tarGz(rulesetFiles({ validator: "return" })));
  scratch.write("players.txt", "\uFEFFPlayer 1\r\nAbsent\r\n");
  const { id } = JSON.parse(
    (
      await command(
        "add",
        "Cup",
        "--ruleset",
        "game",
        "--size",
        "100",
        "--closes-at",
        inHours(1),
        "--players",
        "players.txt",
      )
    ).stdout,
  );

  const acknowledged = new Map();
  const waiting = Array.from({ length: 200 }, (_, index) => index);
  for (const killAfter of [30, 90, 150, undefined]) {
    const { url } = server;
    const sendSome = async () => {
      for (let index = waiting.shift(); index !== undefined; index = waiting.shift()) {
        const init = {
          method: "POST",
          body: listOf(1 + (index % 12)),
          headers: { "idempotency-key": `the-key-of-player-${index}` },
        };
        const reply = await fetch(`${url}/v1/tournaments/${id}/entries?player=Player+${index}`, init)
          .then((response) => response.json())
          .catch(() => undefined);
        if (!reply) return waiting.push(index);
        acknowledged.set(reply.id, index % 12 < 9 ? "valid" : "invalid");
        if (acknowledged.size === killAfter) await server.stop("SIGKILL");
      }
    };
    await Promise.all(Array.from({ length: 6 }, sendSome));
    if (killAfter) server = await start();
  }

  expect(acknowledged.size).toBe(200);
  await vi.waitFor(
    async () => {
      const entries = await server.client.list(`/v1/tournaments/${id}/entries?armies=false&limit=100`);
      expect(new Map(entries.map((entry) => [entry.id, entry.status]))).toEqual(acknowledged);
    },
    { timeout: 120_000, interval: 300 },
  );
  const revealAfter = async (time) =>
    JSON.parse((await command("change", id, "--reveal-at", time)).stdout).revealAt;
  expect([await revealAfter(inHours(2)), await revealAfter("")]).toEqual([expect.any(String), undefined]);
  expect((await command("add", "Cup", "--ruleset", "game")).stderr).toMatch(/required option '--size/);
  expect((await command("remove", id, "..")).status).toBe(2);
  await command("entries", id, "-o", "cup.csv");
  expect(readFileSync(join(scratch.path, "cup.csv"), "utf8").match(/^.*,missing/gm)).toEqual([
    "Absent,missing",
  ]);
});

test("killed five times during 200 uploads, it gives every accepted one its final status and its webhook", async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.stop);
  const start = () => serve(join(scratch.path, "uploads"), ["--allow-private-targets"]);
  let server = await start();
  onTestFinished(() => server.stop());
  await server.client.call("POST", "/v1/webhooks", { url: receiver.url });

  const accepted = new Map();
  const waiting = Array.from({ length: 200 }, (_, index) => index);
  for (const killAfter of [25, 60, 100, 140, 180, undefined]) {
    const { client } = server;
    const sendSome = async () => {
      for (let index = waiting.shift(); index !== undefined; index = waiting.shift()) {
        const bytes =
          index % 10 === 0
            ? Buffer.from("junk")
            : await tarGz(rulesetFiles({ uid: `game-${index}`, validator: "return" }));
        const form = await client
          .call("POST", "/v1/uploads", { filename: `${index}.twr` })
          .catch(() => undefined);
        if (!form || !(await postForm(form, bytes).catch(() => undefined))?.ok) return waiting.push(index);
        accepted.set(form.id, index % 10 === 0 ? "rejected" : "published");
        if (accepted.size === killAfter) await server.stop("SIGKILL");
      }
    };
    await Promise.all(Array.from({ length: 6 }, sendSome));
    if (killAfter) server = await start();
  }

  expect(accepted.size).toBe(200);
  await vi.waitFor(
    () => {
      const heard = new Map(
        receiver.requests
          .map(({ body }) => JSON.parse(body).data)
          .map(({ uploadId, status }) => [uploadId, status]),
      );
      expect([...accepted].filter(([id, status]) => heard.get(id) !== status)).toEqual([]);
    },
    { timeout: 300_000, interval: 200 },
  );
  for (const [id, status] of accepted) expect((await server.client.status(id)).status).toBe(status);
  expect(await server.client.list("/v1/rulesets")).toHaveLength(180);
});
