import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { touching, UsageError } from "../exit.ts";
import { consoleTelemetry } from "./console-telemetry.ts";
import { keepReserve, openDataFolder, sweep } from "./data-folder.ts";
import { type Gateway, gateway } from "./gateway.ts";
import { watchInbox } from "./inbox-folder.ts";
import { Pools } from "./pools.ts";
import { localServices } from "./services.ts";
import { keepTable } from "./table-keeper.ts";
import { startWorkers } from "./workers.ts";

const RESERVE_CHECK_MS: number = 60_000;
const EXPIRY_CHECK_MS: number = 3_600_000;
/** The addresses that stand for all, and how this machine reaches each. */
const EVERY_ADDRESS: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export interface LocalOptions {
  readonly host: string;
  readonly port: number;
  readonly publicUrl?: string;
  readonly data: string;
  readonly allowLoopback: boolean;
  readonly rateLimit: boolean;
  readonly trustProxy?: readonly string[];
}

export interface LocalServer {
  /** Where this machine reaches it. */
  readonly url: string;
  readonly publicUrl: string;
  readonly adminKey: string;
}

/** Runs all the functions behind one port. Nothing is lost by ending the process at any moment, so it has no stop. */
export async function startLocal({
  host,
  port,
  data,
  allowLoopback,
  rateLimit,
  trustProxy = [],
  ...given
}: LocalOptions): Promise<LocalServer> {
  if (Object.hasOwn(EVERY_ADDRESS, host) && !given.publicUrl)
    throw new UsageError(`--host ${host} needs --public-url, since links must name one address.`);
  process.env.AWS_EC2_METADATA_DISABLED = "true";
  const telemetry = consoleTelemetry();
  const adminKey = await openDataFolder(data);
  const table = await touching(`use ${data} for data`, () => keepTable(data, telemetry));
  await touching(`tidy ${data}`, () => sweep(data));
  const reserve = (): Promise<void> =>
    keepReserve(data).catch((error) => telemetry.error("No room is held in reserve", error));
  await reserve();
  setInterval(reserve, RESERVE_CHECK_MS).unref();

  // The port is needed to build the services, so requests that come before they are ready wait for them.
  let ready: (app: Gateway) => void = () => undefined;
  const app = new Promise<Gateway>((resolve) => {
    ready = resolve;
  });
  const server = createServer(
    { keepAliveTimeout: 120_000 },
    getRequestListener(async (request, sockets) => (await app).fetch(request, sockets), {
      overrideGlobalObjects: false,
    }),
  );
  const url = await listen(server, host, port);
  const { publicUrl = url } = given;
  const settings = { data, table, publicUrl, adminKey, allowLoopback };
  const [services, pools] = [localServices(settings), new Pools(settings, telemetry)];
  await touching(`use ${data} for data`, async () => {
    await startWorkers(services, pools);
    await watchInbox({
      folder: join(data, "inbox"),
      marksFolder: join(data, "inbox-marks"),
      blobs: services.inbox,
      notify: services.notify,
      onError: (error) => telemetry.error("A file in the inbox met trouble", error),
    });
  }).catch((error) => {
    server.close();
    throw error;
  });
  const expire = (): Promise<void> =>
    services.assets.expire().catch((error) => telemetry.error("Expired files were not deleted", error));
  await expire();
  setInterval(expire, EXPIRY_CHECK_MS).unref();
  ready(gateway({ pools, publicUrl, rateLimit, trustProxy, telemetry }));
  return { url, publicUrl, adminKey };
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const flag = code === "EADDRINUSE" || code === "EACCES" ? "--port" : "--host";
    throw new UsageError(`Cannot listen on port ${port} of ${host} (${code}). Choose another with ${flag}.`);
  }
  const own = EVERY_ADDRESS[host] ?? host;
  return `http://${isIPv6(own) ? `[${own}]` : own}:${(server.address() as AddressInfo).port}`;
}
