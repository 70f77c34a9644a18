import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unpackTar } from "modern-tar";
import { expect, vi } from "vitest";
import { openDataFolder } from "#cli/local/data-folder.ts";
import { createTable, startDynalite } from "#cli/local/embedded-table.ts";
import { localServices } from "#cli/local/services.ts";
import { ROOT, serve, withMishaps } from "#test/command.ts";
import { muster, serveHere } from "#test/in-process.ts";
import { IS_QUICK } from "#test/quick.ts";
import { scratchFolder } from "#test/scratch.ts";

const FOLDER = join(ROOT, "test/released");

/** What each release answered, and the keys and ids that it gave out. */
export const RECORDINGS = Object.fromEntries(
  readdirSync(FOLDER)
    .flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? [])
    .map((name) => [name, JSON.parse(readFileSync(join(FOLDER, `${name}.json`), "utf8"))]),
);

async function serveFolderHere(data, day) {
  vi.useFakeTimers({ toFake: ["Date"], now: day, shouldAdvanceTime: true, advanceTimeDelta: 1 });
  const [isNew, adminKey, logs] = [!existsSync(join(data, "table")), await openDataFolder(data), []];
  const database = await startDynalite(join(data, "table"));
  if (isNew) await createTable(database.config);
  const table = { endpoint: database.config.endpoint, keyId: "local" };
  const log = (message) => void logs.push(message);
  const server = await serveHere((overrides) => ({
    key: adminKey,
    services: {
      ...localServices({ data, table, publicUrl: overrides.publicUrl, adminKey, allowLoopback: false }),
      ...overrides,
      webFolder: new URL("../../dist/web/", import.meta.url),
      telemetry: { info: log, error: log, count: log },
    },
  }));
  return {
    ...server,
    output: () => logs.join("\n"),
    async stop() {
      await server.stop();
      await database.stop();
      vi.useRealTimers();
    },
  };
}

/** Today's server, on a release's data folder or with its export. */
export async function serveRecording(name, from: "folder" | "export" = "folder") {
  const scratch = scratchFolder();
  const files =
    from === "folder" && (await unpackTar(gunzipSync(readFileSync(join(FOLDER, `${name}.tar.gz`)))));
  // A copy has a new time, which would make a new upload of a file in the inbox.
  for (const { header, data } of files || [])
    if (!header.name.startsWith("inbox/")) scratch.write(header.name, data ?? "");
  // Deliveries and the index of recent links expire, so the clock goes back to the day of the recording.
  const day = new Date(RECORDINGS[name].madeAt);
  const server = await (IS_QUICK
    ? serveFolderHere(scratch.path, day)
    : serve(scratch.path, [], { env: withMishaps({ CLOCK: String(day - Date.now()) }) }));
  if (from === "export") {
    const file = join(FOLDER, `${name}.export.tar`);
    const { status, stderr } = await muster(["import", file, "--api", server.url, "--key", server.key]);
    expect(status, stderr).toBe(0);
  }
  return {
    ...server,
    scratch,
    storedKey: String(
      Buffer.from((files || []).find(({ header }) => header.name === "admin-key")?.data ?? ""),
    ).trim(),
    async stop() {
      await server.stop();
      scratch.remove();
      expect(server.output()).not.toMatch(/failed|trouble/);
    },
  };
}
