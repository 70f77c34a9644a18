// Both ends of running scripts in a Worker, which the page terminates when a script's time is up.

import pLimit from "p-limit";
import { reasonOf } from "../text/wording.ts";
import { Interpreter } from "./interpreter.ts";
import { outOfTime, type ScriptJob, type ScriptMessage, type ScriptRun, type ScriptRunner } from "./job.ts";
import type { LuaLoader } from "./lender.ts";

/** What a worker tells the page. */
export type WorkerReply =
  | { readonly type: "started"; readonly milliseconds: number }
  | { readonly type: "message"; readonly message: ScriptMessage }
  | { readonly type: "ended"; readonly run: ScriptRun }
  | { readonly type: "broken"; readonly reason: string };

/** As much of a Worker as is used. */
export interface ScriptWorker {
  postMessage(job: ScriptJob): void;
  addEventListener(type: "message", listener: (event: { readonly data: WorkerReply }) => void): void;
  addEventListener(type: "error", listener: () => void): void;
  terminate(): void;
}

/** A script's time is counted in steps. A page that was busy or asleep then loses one, and hears the worker's waiting reply. */
const STEPS: number = 10;

/** Runs one script at a time, in a worker from `start`. One that was terminated is replaced at the next run. */
export function workerRunner(start: () => ScriptWorker): ScriptRunner {
  let worker: ScriptWorker | undefined;
  let hear: (reply: WorkerReply) => void = () => undefined;
  const inTurn = pLimit(1);

  const started = (): ScriptWorker => {
    const fresh = start();
    const pass = (reply: WorkerReply): void => (worker === fresh ? hear(reply) : undefined);
    fresh.addEventListener("message", ({ data }) => pass(data));
    fresh.addEventListener("error", () => pass({ type: "broken", reason: "its worker did not load" }));
    return fresh;
  };
  const discard = (): void => {
    worker?.terminate();
    worker = undefined;
  };
  const run: ScriptRunner = (job) =>
    new Promise((resolve, reject) => {
      const messages: ScriptMessage[] = [];
      let timer: ReturnType<typeof setTimeout> | undefined;
      const countDown = (steps: number, each: number): void => {
        if (steps === 0) cutOff();
        else timer = setTimeout(() => countDown(steps - 1, each), each);
      };
      const cutOff = (): void => {
        discard();
        resolve({ messages, output: "", failure: outOfTime(job.milliseconds) });
      };
      hear = (reply) => {
        if (reply.type === "message") return void messages.push(reply.message);
        clearTimeout(timer);
        if (reply.type === "started") countDown(STEPS, reply.milliseconds / STEPS);
        else if (reply.type === "ended") resolve(reply.run);
        else {
          discard();
          reject(new Error(`Lua could not be run: ${reply.reason}.`));
        }
      };
      worker ??= started();
      worker.postMessage(job);
    });

  return (job) => inTurn(run, job);
}

/** The worker's end: gives the function that takes each job. */
export function scriptServer(
  load: LuaLoader,
  reply: (reply: WorkerReply) => void,
): (job: ScriptJob) => Promise<void> {
  const lua = new Interpreter(load, (milliseconds, work) => {
    reply({ type: "started", milliseconds });
    return { value: work() };
  });
  return (job) =>
    lua
      .run(job, (message) => reply({ type: "message", message }))
      .then(
        (run) => reply({ type: "ended", run }),
        (error) => reply({ type: "broken", reason: reasonOf(error) }),
      );
}
