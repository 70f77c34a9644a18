import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unpackTar } from "modern-tar";
import { expect } from "vitest";
import { ROOT, serve, withMishaps } from "#test/command.ts";
import { muster } from "#test/in-process.ts";
import { scratchFolder } from "#test/scratch.ts";

const FOLDER = join(ROOT, "test/released");

/** What each release answered, and the keys and ids that it gave out. */
export const RECORDINGS = Object.fromEntries(
  readdirSync(FOLDER)
    .flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? [])
    .map((name) => [name, JSON.parse(readFileSync(join(FOLDER, `${name}.json`), "utf8"))]),
);

/** Today's server, on a release's data folder or with its export. */
export async function serveRecording(name, from: "folder" | "export" = "folder") {
  const scratch = scratchFolder();
  const files =
    from === "folder" && (await unpackTar(gunzipSync(readFileSync(join(FOLDER, `${name}.tar.gz`)))));
  // A copy has a new time, which would make a new upload of a file in the inbox.
  for (const { header, data } of files || [])
    if (!header.name.startsWith("inbox/")) scratch.write(header.name, data ?? "");
  // Deliveries and the index of recent links expire, so the clock goes back to the day of the recording.
  const env = withMishaps({ CLOCK: String(new Date(RECORDINGS[name].madeAt) - Date.now()) });
  const server = await serve(scratch.path, [], { env });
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
