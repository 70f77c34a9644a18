import { once } from "node:events";
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import {
  CreateTableCommand,
  DescribeTableCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
} from "@aws-sdk/client-dynamodb";
import dynalite from "dynalite";
import { Level } from "level";
import { UsageError } from "../exit.ts";

export const TABLE_NAME: string = "muster";

export interface EmbeddedDatabase {
  readonly config: DynamoDBClientConfig;
  stop(): Promise<void>;
}

/** A loopback endpoint and static credentials, and no setting left for the SDK to look up. */
export function loopbackConfig(
  endpoint: string,
): { endpoint: string; region: string } & Pick<
  DynamoDBClientConfig,
  "credentials" | "defaultsMode" | "useFipsEndpoint" | "useDualstackEndpoint"
> {
  return {
    endpoint,
    region: "us-east-1",
    credentials: { accessKeyId: "local", secretAccessKey: "local-secret" },
    defaultsMode: "standard",
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
  };
}

/** Creates Muster's table, and waits until it can be used. */
export async function createTable(config: DynamoDBClientConfig, TableName = TABLE_NAME): Promise<void> {
  const client = new DynamoDBClient(config);
  await client.send(
    new CreateTableCommand({
      TableName,
      BillingMode: "PAY_PER_REQUEST",
      AttributeDefinitions: [
        { AttributeName: "pk", AttributeType: "S" },
        { AttributeName: "sk", AttributeType: "S" },
      ],
      KeySchema: [
        { AttributeName: "pk", KeyType: "HASH" },
        { AttributeName: "sk", KeyType: "RANGE" },
      ],
    }),
  );
  while ((await client.send(new DescribeTableCommand({ TableName }))).Table?.TableStatus !== "ACTIVE")
    await sleep(5);
  client.destroy();
}

/** dynalite on a loopback port. Without a folder, it keeps nothing. */
export async function startDynalite(path?: string): Promise<EmbeddedDatabase> {
  const server = dynalite({ path, createTableMs: 0 });
  // A busy event loop must not close connections under the SDK, which shares it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    config: loopbackConfig(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    async stop(): Promise<void> {
      const closed = promisify(server.close.bind(server))();
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Opens the table in a folder, making it first if need be. */
export async function openTable(folder: string): Promise<EmbeddedDatabase> {
  if (!existsSync(folder)) {
    // Made aside and then moved: dynalite never finishes a table whose creation was interrupted.
    const aside = `${folder}.new`;
    await rm(aside, { recursive: true, force: true });
    const database = await startDynalite(aside);
    await createTable(database.config);
    await database.stop();
    await rename(aside, folder);
  }
  await assertUnlocked(folder);
  return startDynalite(folder);
}

/** dynalite would find the lock only at its first request, and throw where nothing can catch it. */
async function assertUnlocked(folder: string): Promise<void> {
  const probe = new Level(folder);
  try {
    await probe.open();
    await probe.close();
  } catch (error) {
    const locked = ((error as Error).cause as { code?: string } | undefined)?.code === "LEVEL_LOCKED";
    throw locked
      ? new UsageError(
          "Another muster serve is using this data folder. Stop it, or choose another with --data.",
        )
      : error;
  }
}
