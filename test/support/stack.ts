import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { createTable, startDynalite } from "#cli/local/embedded-table.ts";
import { FolderBlobs } from "#cli/local/folder-blobs.ts";
import { Signer } from "#cli/local/signer.ts";
import { sha256 } from "#core/hash.ts";
import { createRenderApp } from "#functions/armies/app.ts";
import { gatewayRouteOf } from "#functions/contract/gateway.ts";
import { createIngestHandler } from "#functions/pipeline/ingest.ts";
import { arrivalMessage } from "#functions/pipeline/s3-event.ts";
import { createApiApp } from "#functions/routes/app.ts";
import { sdkTable } from "#functions/stores/sdk-table.ts";
import { createStores } from "#functions/stores/stores.ts";
import { tarGz } from "./archives.ts";
import { sqsEvent } from "./events.ts";
import { MemoryBlobs, memoryTable } from "./in-memory.ts";
import { IS_QUICK } from "./quick.ts";
import { rulesetFiles } from "./rulesets.ts";
import { scratchFolder } from "./scratch.ts";

export const ADMIN_KEY = "the-admin-key-of-the-tests";
export const PUBLIC_URL = "https://muster.example.test";

/** Holds what is sent until a test takes it. */
function heldQueue() {
  const messages = [];
  return { messages, send: async (body, delaySeconds = 0) => void messages.push({ body, delaySeconds }) };
}

/**
 * One database for a test file. `stack()` gives the functions over a new table, with no socket in between. `tableOf` can
 * be `signedTable`, local mode's client, which takes a third off a test that makes thousands of calls.
 */
async function startStoredStacks(tableOf = sdkTable) {
  const database = await startDynalite();
  const scratch = scratchFolder();
  return {
    async stack(overrides = {}) {
      const name = randomUUID();
      await createTable(database.config, name);
      const bucketOf = (kind, options) =>
        new FolderBlobs({ folder: join(scratch.path, name, kind), ...options });
      return makeStack(tableOf(name, database.config), bucketOf, overrides);
    },
    async stop() {
      await database.stop();
      scratch.remove();
    },
  };
}

export const MEMORY_STACKS = {
  stack: async (overrides = {}) =>
    makeStack(await memoryTable("muster"), (_kind, options) => new MemoryBlobs(options), overrides),
  stop: async () => undefined,
};

export const startStacks = async (tableOf?) => (IS_QUICK ? MEMORY_STACKS : startStoredStacks(tableOf));

function makeStack(table, bucketOf, overrides) {
  // A stack with an address of its own is served, with its buckets where local mode has them.
  const url = overrides.publicUrl ? `${overrides.publicUrl}/buckets` : PUBLIC_URL;
  const bucket = (kind, versioned) =>
    bucketOf(kind, { url: `${url}/${kind}`, signer: new Signer("secret"), versioned });
  const [assets, logs] = [bucket("assets", false), []];
  const log = (...entry) => void logs.push(entry);
  const services = {
    ...createStores(table, assets),
    inbox: bucket("inbox", true),
    ingestQueue: heldQueue(),
    webhookQueue: heldQueue(),
    judgeQueue: heldQueue(),

    outbound: { allowLoopback: true },
    publicUrl: PUBLIC_URL,
    adminKeyHash: sha256(ADMIN_KEY),
    webFolder: new URL("../../dist/web/", import.meta.url),
    telemetry: { info: log, error: log, count: log },
    ...overrides,
  };
  const [api, render] = [createApiApp(services), createRenderApp(services)];

  const request = (method, path, { key, json, body = json && JSON.stringify(json), headers } = {}) => {
    const target = path.replace(PUBLIC_URL, "");
    const app = { api, render }[gatewayRouteOf(method, target.split("?")[0]).target];
    return app.request(target, {
      method,
      body,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
    });
  };
  const call = async (method, path, options?) => (await request(method, path, options)).json();
  const ingest = (...messages) => createIngestHandler(services)(sqsEvent(...messages));

  /** Begins an upload and puts its file, but leaves the event to the test. */
  const send = async (bytes, key = ADMIN_KEY, terms = {}) => {
    const { id, fields } = await call("POST", "/v1/uploads", {
      key,
      json: { filename: "upload.bin", ...terms },
    });
    return { id, message: await put(fields.key, bytes) };
  };
  const put = async (key, bytes) =>
    arrivalMessage({ key, size: bytes.length, versionId: await services.inbox.put(key, bytes) });
  const upload = async (bytes, key = ADMIN_KEY, terms = {}) => {
    const { id, message } = await send(bytes, key, terms);
    await ingest(message);
    return call("GET", `/v1/uploads/${id}`);
  };
  return {
    services,
    table,
    logs,
    api,
    render,
    request,
    call,
    ingest,
    send,
    put,
    upload,
    publish: async (settings = {}, key = ADMIN_KEY) => upload(await tarGz(rulesetFiles(settings)), key),
    /** Overwrites one of a revision's blobs with other bytes, and gives its key. */
    async damage(blob, address = { kind: "ruleset", name: "game", version: "1" }) {
      const { key } = (await services.catalogue.revision(address)).assets[blob];
      await assets.put(key, Buffer.from('{"formatVersion":1}'));
      return key;
    },
    lose: (key) => assets.delete(key),
    addPublisher: async (name) =>
      (await call("POST", "/v1/publishers", { key: ADMIN_KEY, json: { name } })).key,
    addWebhook: (json = {}, key = ADMIN_KEY) =>
      call("POST", "/v1/webhooks", { key, json: { url: "https://hooks.example.test/", ...json } }),
    queuedJobs: () => services.webhookQueue.messages.map(({ body }) => JSON.parse(body)),
  };
}
