import { fork } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { FUNCTIONS, LOADERS } from "../../infra/functions.config.ts";
import { installPackages } from "../../infra/packages.ts";
import { ROOT } from "./command.ts";

/** Lambda's Node 24 runtime starts Node with these, and so turns off two things that are on everywhere else. */
export const LAMBDA_FLAGS = ["--no-experimental-require-module", "--no-experimental-detect-module"];

/** As SST 4.17 writes it at the top of every chunk. */
const BANNER = `import { createRequire as topLevelCreateRequire } from 'module';
const require = topLevelCreateRequire(import.meta.url);
import { fileURLToPath as topLevelFileUrlToPath, URL as topLevelURL } from "url"
const __filename = topLevelFileUrlToPath(import.meta.url)
const __dirname = topLevelFileUrlToPath(new topLevelURL(".", import.meta.url))`;

/**
 * Lays out a function's zip as a deployment does, but with this machine's binaries. Nothing in it links back to
 * the project, so it can reach only what it ships.
 */
export async function bundle(name, folder) {
  const { entry, packages, copyFiles } = FUNCTIONS[name];
  const outdir = join(folder, name);
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    platform: "node",
    format: "esm",
    target: "es2024",
    mainFields: ["module", "main"],
    minify: true,
    loader: LOADERS,
    splitting: true,
    outdir,
    entryNames: "bundle",
    outExtension: { ".js": ".mjs" },
    external: ["sharp", "pg-native", ...packages],
    banner: { js: BANNER },
    metafile: true,
  });
  if (packages.length > 0)
    installPackages(ROOT, packages, outdir, { os: process.platform, cpu: process.arch });
  for (const { from, to } of copyFiles) cpSync(join(ROOT, from), join(outdir, to), { recursive: true });
  return { path: join(outdir, "bundle.mjs"), metafile };
}

/** All that a function's process is given: a loopback endpoint, static credentials, and its settings. */
export function lambdaEnvironment(name, endpoint, settings) {
  return {
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "local",
    AWS_SECRET_ACCESS_KEY: "local-secret",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
    POWERTOOLS_SERVICE_NAME: name,
    POWERTOOLS_METRICS_NAMESPACE: "Muster/test",
    ...settings,
  };
}

/** A bundle in a process of its own, which takes one event at a time. */
export async function startFunction(path, env) {
  const child = fork(join(ROOT, "test/support/lambda-host.mjs"), [path], {
    env,
    execArgv: LAMBDA_FLAGS,
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const exited = once(child, "exit").then(() => [new Error(`${path} ended.`)]);
  const reply = async () => {
    const [message] = await Promise.race([once(child, "message"), exited]);
    if (message instanceof Error) throw message;
    return message;
  };
  await reply();
  const measure = (event) => {
    child.send(event);
    return reply();
  };
  return {
    measure,
    invoke: async (event) => (await measure(event)).result,
    output: () => output,
    stop: () => child.kill(),
  };
}
