import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { createTable, startDynalite } from "#cli/local/embedded-table.ts";
import { arrivalMessage } from "#functions/pipeline/s3-event.ts";
import { lambdaEnvironment } from "#test/bundles.ts";
import { sqsEvent } from "#test/events.ts";

/** What the bundles talk to: dynalite, and an S3 that keeps objects in memory. Neither has AWS's latency. */
export async function startHosting() {
  const database = await startDynalite();
  await createTable(database.config);
  const objects = new Map();
  const s3 = createServer(async (request, response) => {
    const [path] = request.url.split("?");
    if (request.method === "PUT") objects.set(path, await buffer(request));
    response.end(request.method === "GET" ? objects.get(path) : "");
  });
  s3.keepAliveTimeout = 0;
  await once(s3.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${s3.address().port}`;
  return {
    environment: (name) =>
      lambdaEnvironment(name, endpoint, {
        AWS_ENDPOINT_URL_DYNAMODB: database.config.endpoint,
        MUSTER_TABLE: "muster",
        MUSTER_INBOX_BUCKET: "inbox",
        MUSTER_ASSETS_BUCKET: "assets",
        MUSTER_INGEST_QUEUE: endpoint,
        MUSTER_WEBHOOK_QUEUE: endpoint,
        MUSTER_PUBLIC_URL: "https://muster.example.test",
        MUSTER_ADMIN_KEY_SHA256: "none",
      }),
    /** Puts a file in the inbox, and gives the event that tells of it. */
    arrival(name, bytes) {
      const key = `inbox/admin/${name}`;
      objects.set(`/inbox/${key}`, bytes);
      return sqsEvent(arrivalMessage({ key, size: bytes.length, versionId: name }));
    },
    async stop() {
      s3.close().closeAllConnections();
      await database.stop();
    },
  };
}
