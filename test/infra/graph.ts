import { execFile } from "node:child_process";
import { copyFile, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PLATFORM = join(ROOT, ".sst/platform");

/** As short as a key may be. */
export const ADMIN_KEY = "an-admin-key-of-24-chars";

/** The logical name of each function's component. */
export const COMPONENTS = {
  api: "ApiHandler",
  render: "RenderHandler",
  ingest: "IngestHandler",
  deliver: "DeliverHandler",
  "dead-letter": "DeadLetterHandler",
};

/** The resources that sst.config.ts declares for a stage. Needs `npm run sst:types`, and no AWS account. */
export async function deployToMocks(stage, env = {}) {
  const root = await mkdtemp(join(tmpdir(), "muster-infra-"));
  try {
    await layOutProject(root);
    await bundle(root, stage);
    // Nothing is inherited, so neither credentials nor a developer's MUSTER_DOMAIN can take part.
    await promisify(execFile)(process.execPath, ["deploy.mjs"], {
      cwd: root,
      env: { AWS_EC2_METADATA_DISABLED: "true", SST_SECRET_AdminKey: ADMIN_KEY, ...env },
    });
    return withQueries(JSON.parse(await readFile(join(root, "graph.json"), "utf8")));
  } finally {
    await rm(root, { recursive: true });
  }
}

/** SST opens `copyFiles` even under mocks. A stand-in keeps these tests independent of `npm run build`. */
async function layOutProject(root) {
  await mkdir(join(root, "dist"));
  await writeFile(join(root, "dist/home.js"), "");
  await copyFile(join(ROOT, "package-lock.json"), join(root, "package-lock.json"));
  await symlink(join(PLATFORM, "node_modules"), join(root, "node_modules"));
}

/** Supplies the globals as the `sst` command does. */
async function bundle(root, stage) {
  const globals = {
    $app: { stage },
    $dev: false,
    $cli: { command: "deploy", paths: { root, work: root, platform: PLATFORM }, state: { version: {} } },
  };
  await build({
    entryPoints: [join(ROOT, "test/infra/mocked-deploy.ts")],
    outfile: join(root, "deploy.mjs"),
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    inject: [join(PLATFORM, "src/shim/run.js")],
    banner: { js: `Object.assign(globalThis, ${JSON.stringify(globals)});` },
    logLevel: "error",
  });
}

function withQueries(graph) {
  /** Every resource of a type such as `sqs/queue`. */
  const all = (type) => graph.resources.filter((resource) => resource.type.startsWith(`aws:${type}:`));

  /** The only resource of a type, or the only one with that logical name. */
  const one = (type, name) => {
    const found = all(type).filter((resource) => name === undefined || resource.name === name);
    if (found.length !== 1) throw new Error(`Found ${found.length} of ${type} ${name ?? ""}, and not one.`);
    return found[0];
  };

  return { ...graph, all, one };
}
