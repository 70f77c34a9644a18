import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { access, constants, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { ADMIN, makeKey } from "#functions/stores/publishers.ts";
import { touching, UsageError } from "../exit.ts";
import { makeFolder, writeAtomically } from "./atomic-write.ts";
import { hasRoom, RESERVE_BYTES, reservePath } from "./room.ts";

/** Of the folder's layout. What is stored in it carries versions of its own. */
const FORMAT_VERSION: number = 1;
const WRITTEN: readonly string[] = ["buckets", "queues", "inbox-marks"];

/** Makes the data folder if it is new, and gives its admin key. docs/storage.md describes what it holds. */
export function openDataFolder(folder: string): Promise<string> {
  return touching(`use ${folder} for data`, async () => {
    await refuseUnsound(folder);
    await makeFolder(join(folder, "inbox", ADMIN), 0o700);
    await readOrCreate(join(folder, "format-version"), String(FORMAT_VERSION));
    const key = await readOrCreate(join(folder, "admin-key"), makeKey(ADMIN));
    if (!key)
      throw new UsageError(`${join(folder, "admin-key")} is empty. Delete it to have a new key made.`);
    return key;
  });
}

/** It only reads. LevelDB would take a table that has lost its first file for a new one, and delete the rest. */
async function refuseUnsound(folder: string): Promise<void> {
  const textOf = async (path: string): Promise<string> =>
    existsSync(path) ? (await readFile(path, "utf8")).trim() : "";
  const format = await textOf(join(folder, "format-version"));
  if (format && format !== String(FORMAT_VERSION))
    throw new UsageError(
      `The data in ${folder} is in format ${format}, from a later release of Muster. Upgrade to use it.`,
    );
  for (const path of ["", ...WRITTEN, "table"].map((name) => join(folder, name)).filter(existsSync))
    await touching(`write to ${path}`, () => access(path, constants.W_OK));

  const table = join(folder, "table");
  const restore = "restore the folder from a copy, or start with another --data and run muster import";
  if (!existsSync(table)) {
    if (!existsSync(join(folder, "buckets"))) return;
    throw new UsageError(
      `${table} is missing, though the folder has been used. Nothing was changed. Put it back, or ${restore}.`,
    );
  }
  const names = await readdir(table);
  if (!names.some((name) => name.endsWith(".log")))
    throw new UsageError(
      `${table} has lost its .log file, which holds the newest records. Nothing was changed. Put it back, or ${restore}.`,
    );
  const manifests = names.filter((name) => /^MANIFEST-\d+$/.test(name)).sort();
  if (manifests.includes(await textOf(join(table, "CURRENT")))) return;
  const mend =
    manifests.length > 0
      ? `Copy the folder, then write the line "${manifests.at(-1)}" into that file. If that fails,`
      : "Its MANIFEST is gone too, so";
  throw new UsageError(
    `${join(table, "CURRENT")} is missing or damaged. Nothing was changed. ${mend} ${restore}.`,
  );
}

/** Deletes what a crash left half-written. Only the server that holds the table's lock may. */
export async function sweep(folder: string): Promise<void> {
  const inside = async (name: string): Promise<string[]> =>
    existsSync(join(folder, name))
      ? (await readdir(join(folder, name), { recursive: name !== "" })).map((path) =>
          join(folder, name, path),
        )
      : [];
  const paths = (await Promise.all(["", ...WRITTEN].map(inside))).flat();
  for (const path of paths) if (/\.[\da-f-]{36}\.tmp$/.test(path)) await rm(path);
}

/** Holds some room back for the day that the disk is full. Random bytes take their room on any file system. */
export async function keepReserve(folder: string): Promise<void> {
  if (!existsSync(reservePath(folder)) && (await hasRoom(folder, 4 * RESERVE_BYTES)))
    await writeAtomically(reservePath(folder), randomBytes(RESERVE_BYTES));
}

async function readOrCreate(path: string, initial: string): Promise<string> {
  if (!existsSync(path)) await writeAtomically(path, `${initial}\n`, 0o600);
  return (await readFile(path, "utf8")).trim();
}
