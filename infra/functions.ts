import { readFileSync } from "node:fs";
import { type Environment, environmentByFunction } from "./environment.ts";
import { FUNCTIONS, type FunctionName } from "./functions.config.ts";
import { logicalName, stageName } from "./names.ts";
import { type Permission, permissionsByFunction, trustLambda, writeLogs } from "./permissions.ts";
import type { Queues } from "./queues.ts";
import type { Storage } from "./storage.ts";

export type Functions = Readonly<Record<FunctionName, sst.aws.Function>>;

interface LockFile {
  readonly packages: Readonly<Record<string, { readonly version: string }>>;
}

export function createFunctions(
  storage: Storage,
  queues: Queues,
  publicUrl: $util.Output<string>,
): Functions {
  const environments = environmentByFunction(storage, queues, publicUrl);
  const permissions = permissionsByFunction(storage, queues);
  const create = (name: FunctionName): sst.aws.Function =>
    createFunction(name, environments[name], permissions[name]);
  return {
    api: create("api"),
    render: create("render"),
    ingest: create("ingest"),
    deliver: create("deliver"),
    "dead-letter": create("dead-letter"),
  };
}

function createFunction(
  name: FunctionName,
  environment: Environment,
  permissions: readonly Permission[],
): sst.aws.Function {
  const { entry, memoryMb, timeoutSeconds, install, copyFiles } = FUNCTIONS[name];
  const logs = new aws.cloudwatch.LogGroup(`${logicalName(name)}Logs`, {
    name: `/aws/lambda/${stageName(name)}`,
    retentionInDays: 30,
  });
  return new sst.aws.Function(`${logicalName(name)}Handler`, {
    handler: entry.replace(/\.ts$/, ".handler"),
    runtime: "nodejs24.x",
    architecture: "arm64",
    memory: `${memoryMb} MB`,
    timeout: `${timeoutSeconds} seconds`,
    // Without splitting, a lazily imported module would be parsed at every cold start.
    nodejs: { splitting: true, minify: true, install: lockedVersions(install) },
    copyFiles: [...copyFiles],
    environment: { ...environment, POWERTOOLS_SERVICE_NAME: name },
    logging: { logGroup: logs.name },
    permissions: [...permissions, writeLogs(logs)],
    // Left alone, SST lets the account's other principals take the role, and the role write to any log group.
    transform: { role: { assumeRolePolicy: trustLambda(), managedPolicyArns: [] } },
  });
}

/** SST installs without the lock file, so it would deploy the newest release in range and not the tested one. */
function lockedVersions(names: readonly string[]): Record<string, string> {
  const { packages }: LockFile = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.fromEntries(names.map((name) => [name, packages[`node_modules/${name}`].version]));
}
