import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { open as openFile, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Level } from "level";
import type { Telemetry } from "#functions/runtime/telemetry.ts";
import { UsageError } from "../exit.ts";
import { flushFolder } from "./atomic-write.ts";
import { makeRoomToOpen } from "./room.ts";
import type { TableAccess } from "./table-access.ts";

const REOPEN_MS: number = 1000;

/**
 * Serves a data folder's table, making it first if need be, and tells how to reach it. After a failed write, LevelDB may
 * lose later ones until it is opened again, so its thread is left to die and another is started on the same port.
 */
export async function keepTable(data: string, telemetry: Telemetry): Promise<TableAccess> {
  const keyId = randomBytes(16).toString("hex");
  const folder = join(data, "table");
  const open = async (port: number): Promise<number> => {
    await makeRoomToOpen(data);
    await watchingLogs(folder, telemetry, () => assertOpens(folder));
    const thread = new Worker(new URL("table-thread.js", import.meta.url), {
      workerData: { folder, port, keyId },
    });
    const [taken] = await once(thread, "message");
    thread.on("error", (error) => telemetry.error("The table failed, and is being opened again", error));
    thread.once("exit", () => reopen(taken)).unref();
    return taken;
  };
  const reopen = (port: number): Promise<unknown> =>
    open(port).catch(async (error: Error) => {
      telemetry.error("The table is not open", error.message);
      await sleep(REOPEN_MS);
      void reopen(port);
    });
  if (!existsSync(folder)) await makeTable(folder);
  return { endpoint: `http://127.0.0.1:${await open(0)}`, keyId };
}

/** Made aside and then moved: dynalite never finishes a table whose creation was interrupted. */
async function makeTable(folder: string): Promise<void> {
  const { createTable, startDynalite } = await import("./embedded-table.ts");
  const aside = `${folder}.new`;
  await rm(aside, { recursive: true, force: true });
  const database = await startDynalite(aside);
  await createTable(database.config);
  await database.stop();
  await rename(aside, folder);
  await flushFolder(dirname(folder));
}

/** As it opens, LevelDB drops whatever it cannot read of its logs and deletes them, and says so only in a file. */
async function watchingLogs(folder: string, telemetry: Telemetry, open: () => Promise<void>): Promise<void> {
  const logs = (await readdir(folder)).filter((name) => name.endsWith(".log"));
  const handles = await Promise.all(logs.map((name) => openFile(join(folder, name))));
  try {
    await open();
    const dropped = /dropping \d+ bytes/.exec(await readFile(join(folder, "LOG"), "utf8"));
    if (!dropped) return;
    for (const [index, handle] of handles.entries())
      await writeFile(`${folder}-${logs[index]}.damaged`, await handle.readFile());
    telemetry.error(
      "The table was damaged, and recent records are lost",
      `LevelDB is ${dropped[0]}. Its log is kept as ${folder}-${logs[0]}.damaged. Run muster import with your last export before you make another.`,
    );
  } finally {
    await Promise.all(handles.map((handle) => handle.close()));
  }
}

/** dynalite would find a lock or damage only at its first request. */
async function assertOpens(folder: string): Promise<void> {
  const probe = new Level(folder, { createIfMissing: false });
  try {
    await probe.open();
    for await (const _key of probe.keys({ fillCache: false }));
    await probe.close();
  } catch (error) {
    await probe.close();
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new UsageError(
      code === "LEVEL_LOCKED"
        ? "Another muster serve is using this data folder. Stop it, or choose another with --data."
        : `Cannot open the table in ${folder} (${message}). See that it can be written to, and that its disk has room. If so, it is damaged: restore the data folder from a copy, or start with another --data and run muster import.`,
    );
  }
}
