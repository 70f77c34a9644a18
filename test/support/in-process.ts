// The command and a server in the test's own process, for tests to which the process is not the point.

import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { vi } from "vitest";
import { ApiClient } from "#cli/client/api.ts";
import { withBuckets } from "#cli/local/blob-routes.ts";
import { runCommand } from "#cli/program.ts";
import { createRenderApp } from "#functions/armies/app.ts";
import { gatewayRouteOf } from "#functions/contract/gateway.ts";
import { createIngestHandler } from "#functions/pipeline/ingest.ts";
import { arrivalMessage } from "#functions/pipeline/s3-event.ts";
import { createApiApp } from "#functions/routes/app.ts";
import { createJudgeHandler } from "#functions/tournaments/judging.ts";
import { createDeliverHandler } from "#functions/webhooks/deliver.ts";
import { serve, muster as spawned } from "./command.ts";
import { sqsEvent } from "./events.ts";
import { IS_QUICK } from "./quick.ts";
import { ADMIN_KEY, MEMORY_STACKS } from "./stack.ts";

/** It borrows the process's folder, environment and streams, so only one can run at a time. */
async function runHere(words, { cwd = ".", env = {} } = {}) {
  const [home, out, errors] = [process.cwd(), [], []];
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation((chunk) => out.push(Buffer.from(chunk)) > 0),
    vi.spyOn(process.stderr, "write").mockImplementation((chunk) => errors.push(Buffer.from(chunk)) > 0),
  ];
  for (const [name, value] of Object.entries({ FORCE_COLOR: "", ...env })) vi.stubEnv(name, value);
  process.chdir(cwd);
  try {
    const status = await runCommand(words);
    const bytes = Buffer.concat(out);
    return { status, bytes, stdout: bytes.toString(), stderr: Buffer.concat(errors).toString() };
  } finally {
    process.chdir(home);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}

/** The functions of `stackOf(overrides)` behind a socket, with queues that feed them at once. Delayed messages never come. */
export async function serveHere(stackOf) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  // As local mode's pools do, after whatever may have changed what is cached.
  const forget = () => {
    services.rulesets.forgetLists();
    apps.render = createRenderApp(services);
  };
  const working = new Set();
  const feeding = (createHandler) => ({
    async send(body, delaySeconds = 0) {
      if (delaySeconds === 0) working.add(createHandler(services)(sqsEvent(body)).then(forget));
    },
  });
  const { services, key } = await stackOf({
    publicUrl: url,
    ingestQueue: feeding(createIngestHandler),
    judgeQueue: feeding(createJudgeHandler),
    webhookQueue: feeding(createDeliverHandler),
  });
  const notify = (object) => services.ingestQueue.send(arrivalMessage(object));
  const apps = {
    api: withBuckets(createApiApp(services), { ...services, notify }),
    render: createRenderApp(services),
  };
  const answer = async (request) => {
    const { target } = gatewayRouteOf(request.method, new URL(request.url).pathname);
    const response = await apps[target].fetch(request);
    if (request.method === "DELETE") forget();
    return response;
  };
  server.on("request", getRequestListener(answer, { overrideGlobalObjects: false }));
  const client = new ApiClient({ api: url, key });
  return {
    url,
    key,
    client,
    async upload(name, bytes) {
      const id = await client.upload(name, bytes);
      // Otherwise it would sleep between polls.
      await Promise.all(working);
      return client.verdict(id);
    },
    async stop() {
      server.close().closeAllConnections();
      await Promise.all(working);
    },
  };
}

/** Not for `init` or `serve`, which look for their files beside the built command. */
export const muster = IS_QUICK ? runHere : spawned;

/** An empty server, whose webhooks may go to loopback. */
export function startServer(data, { publicUrl } = {}) {
  if (!IS_QUICK)
    return serve(data, ["--allow-private-targets", ...(publicUrl ? ["--public-url", publicUrl] : [])]);
  return serveHere(async (overrides) => ({
    ...(await MEMORY_STACKS.stack({ ...overrides, ...(publicUrl && { publicUrl }) })),
    key: ADMIN_KEY,
  }));
}
