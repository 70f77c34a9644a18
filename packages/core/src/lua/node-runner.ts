import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { DeadlineExceeded, withDeadline } from "../deadline.ts";
import { Interpreter } from "./interpreter.ts";
import type { ScriptFailure, ScriptRunner } from "./job.ts";

const lua: Interpreter = new Interpreter(
  async () => readFileSync(createRequire(import.meta.url).resolve("wasmoon/dist/glue.wasm")),
  (milliseconds, work) => {
    try {
      return { value: withDeadline(milliseconds, work) };
    } catch (error) {
      if (error instanceof DeadlineExceeded) return undefined;
      throw error;
    }
  },
);

/** Runs scripts on the calling thread, under a `node:vm` deadline. */
export const nodeRunner: ScriptRunner = (job) => lua.run(job);

export function compileScript(source: string): Promise<ScriptFailure | undefined> {
  return lua.compile(source);
}
