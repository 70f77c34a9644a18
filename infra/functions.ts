import { type Environment, environmentByFunction, type Settings } from "./environment.ts";
import { FUNCTIONS, type FunctionName, LOADERS } from "./functions.config.ts";
import { logicalName, stageName } from "./names.ts";
import { type Permission, permissionsByFunction, trustLambda, writeLogs } from "./permissions.ts";
import type { Queues } from "./queues.ts";
import { buildProject, LAMBDA_PLATFORM, prepareShippedFiles } from "./shipped-files.ts";
import type { Storage } from "./storage.ts";

export type Functions = Readonly<Record<FunctionName, sst.aws.Function>>;

export function createFunctions(storage: Storage, queues: Queues, settings: Settings): Functions {
  buildProject();
  const environments = environmentByFunction(storage, queues, settings);
  const permissions = permissionsByFunction(storage, queues);
  const create = (name: FunctionName): sst.aws.Function =>
    createFunction(name, environments[name], permissions[name]);
  return {
    api: create("api"),
    render: create("render"),
    ingest: create("ingest"),
    judge: create("judge"),
    deliver: create("deliver"),
    "dead-letter": create("dead-letter"),
  };
}

function createFunction(
  name: FunctionName,
  environment: Environment,
  permissions: readonly Permission[],
): sst.aws.Function {
  const { entry, memoryMb, timeoutSeconds, packages } = FUNCTIONS[name];
  const logs = new aws.cloudwatch.LogGroup(`${logicalName(name)}Logs`, {
    name: `/aws/lambda/${stageName(name)}`,
    retentionInDays: 30,
  });
  return new sst.aws.Function(`${logicalName(name)}Handler`, {
    handler: entry.replace(/\.ts$/, ".handler"),
    runtime: "nodejs24.x",
    architecture: LAMBDA_PLATFORM.cpu,
    memory: `${memoryMb} MB`,
    timeout: `${timeoutSeconds} seconds`,
    // Without splitting, a lazily imported module would be parsed at every cold start.
    nodejs: {
      splitting: true,
      minify: true,
      loader: LOADERS,
      // To keep names, esbuild adds a call wherever a function is made, which slows every request.
      esbuild: { external: [...packages], keepNames: false },
    },
    copyFiles: prepareShippedFiles(name),
    environment: { ...environment, POWERTOOLS_SERVICE_NAME: name },
    logging: { logGroup: logs.name },
    permissions: [...permissions, writeLogs(logs)],
    // Left alone, SST lets the account's other principals take the role, and the role write to any log group.
    transform: { role: { assumeRolePolicy: trustLambda(), managedPolicyArns: [] } },
  });
}
