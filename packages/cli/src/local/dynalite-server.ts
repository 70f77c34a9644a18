import { once } from "node:events";
import type { RequestListener, Server } from "node:http";
import { createRequire } from "node:module";
import dynalite from "dynalite";
import type { Level } from "level";
import { flushFolder } from "./atomic-write.ts";
import { hasRoom, SPARE_BYTES } from "./room.ts";

const WRITES: RegExp = /\.(Put|Update|Delete)Item$/;

/** dynalite on a loopback port. Without a folder, it keeps nothing. */
export async function listenDynalite(port: number, folder?: string, keyId?: string): Promise<Server> {
  if (folder) flushEveryWrite();
  const server = dynalite({ path: folder, createTableMs: 0 });
  // A busy client must not find its connections closed under it.
  server.keepAliveTimeout = 0;
  if (folder && keyId) guard(server, folder, keyId);
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

type Write = (this: Level, ...given: unknown[]) => Promise<void>;

/**
 * dynalite has no setting for this, and shows nobody its LevelDB, so the class is changed for the whole thread. LevelDB
 * makes one flush of writes that wait together. It does not flush the name of a new log, so that is done here.
 */
function flushEveryWrite(): void {
  const own: { Level: typeof Level } = createRequire(createRequire(import.meta.url).resolve("dynalite"))(
    "level",
  );
  const methods = own.Level.prototype as unknown as Record<"_put" | "_del" | "_batch", Write>;
  for (const name of ["_put", "_del", "_batch"] as const) {
    const write = methods[name];
    methods[name] = async function flushing(...given): Promise<void> {
      await write.call(this, ...given.slice(0, -1), { ...(given.at(-1) as object), sync: true });
      await flushFolder(this.location);
    };
  }
}

/** dynalite checks no signature, and any account on this machine can reach its port. */
function guard(server: Server, folder: string, keyId: string): void {
  const listeners = server.listeners("request") as RequestListener[];
  server.removeAllListeners("request").on("request", async (request, response) => {
    if (!request.headers.authorization?.includes(`Credential=${keyId}/`)) response.writeHead(403).end();
    else if (
      WRITES.test(String(request.headers["x-amz-target"])) &&
      !(await hasRoom(folder, SPARE_BYTES.item))
    )
      response
        .writeHead(400, { "content-type": "application/x-amz-json-1.0" })
        .end(JSON.stringify({ __type: "ENOSPC", message: "The disk is full." }));
    else for (const listener of listeners) listener(request, response);
  });
}
