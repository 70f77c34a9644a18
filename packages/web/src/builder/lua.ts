import { type ScriptRunner, workerRunner } from "#core/browser.ts";
import { loadFile } from "./page-files.ts";

/** A worker that was terminated is started again from these copies, whatever has become of the network. */
async function loadRunner(): Promise<ScriptRunner> {
  const copyOf = async (name: string): Promise<string> => URL.createObjectURL(await loadFile(name));
  const [script, wasm] = await Promise.all([copyOf("lua-worker.js"), copyOf("lua.wasm")]);
  return workerRunner(() => new Worker(script, { type: "module", name: wasm }));
}

let loading: Promise<ScriptRunner> | undefined;

/** Loads Lua when it is first wanted, and again after a failure. */
export const runLua: ScriptRunner = async (job) => {
  loading ??= loadRunner();
  try {
    return await (await loading)(job);
  } catch (error) {
    loading = undefined;
    throw error;
  }
};
