import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ApiClient } from "#cli/client/api.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const BUILT_COMMAND = join(ROOT, "dist/muster.js");

/** Runs a program to its end, whatever its exit status. */
export function run(file, words, { env, ...options } = {}) {
  const settings = {
    encoding: "buffer",
    maxBuffer: 2 ** 28,
    env: { ...process.env, FORCE_COLOR: "", ...env },
    ...options,
  };
  return new Promise((resolve) => {
    execFile(file, words, settings, (error, bytes, stderr) =>
      resolve({ status: error ? error.code : 0, bytes, stdout: bytes.toString(), stderr: stderr.toString() }),
    );
  });
}

export const muster = (words, { command = BUILT_COMMAND, ...options } = {}) =>
  run(process.execPath, [command, ...words], options);

/** The environment of a process that meets what `mishaps.cjs` describes. */
export const withMishaps = (settings) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, "test/support/mishaps.cjs"))}`,
  ...settings,
});

/** Starts `muster serve` in a process of its own, and waits until it has printed its links. */
export async function serve(data, flags = [], { command = BUILT_COMMAND, env } = {}) {
  const child = spawn(process.execPath, [command, "serve", "--port", "0", "--data", data, ...flags], {
    env: { ...process.env, ...env },
  });
  const exited = once(child, "exit");
  let output = "";
  await new Promise((resolve, reject) => {
    const note = (chunk) => {
      output += chunk;
      if (output.includes("admin-key)")) resolve();
    };
    child.stdout.on("data", note);
    child.stderr.on("data", note);
    exited.then(() => reject(new Error(`serve ended early:\n${output}`)));
  });
  const [, url] = /(http:\/\/127\.0\.0\.1:\d+), with its data/.exec(output);
  const key = readFileSync(join(data, "admin-key"), "utf8").trim();
  const client = new ApiClient({ api: url, key });
  return {
    url,
    key,
    client,
    pid: child.pid,
    output: () => output,
    upload: async (name, bytes) => client.verdict(await client.upload(name, bytes), 120),
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
