import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "#test/command.ts";
import { muster, startServer } from "#test/in-process.ts";
import { startReceiver } from "#test/receiver.ts";
import { scratchFolder } from "#test/scratch.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const eventually = (check) => vi.waitFor(check, { timeout: 300_000, interval: 50 });

const started = (name) => untilTestEnds(startServer(join(scratch.path, name)));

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

test("the client commands work against a server", async () => {
  const { url, key } = await started("clients");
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
});
