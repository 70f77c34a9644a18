// With `--import`, this has `muster serve` do all its pools' work on the main thread: the baseline for the pools.

import { register, syncBuiltinESMExports } from "node:module";
import threads from "node:worker_threads";

const hooks = `export const resolve = (name, context, next) =>
  next(name === "tinypool" ? ${JSON.stringify(import.meta.url)} : name, context)`;
if (threads.isMainThread) register(`data:text/javascript,${encodeURIComponent(hooks)}`);

export class Tinypool {
  constructor({ filename, workerData }) {
    threads.workerData = [undefined, workerData];
    syncBuiltinESMExports();
    this.jobs = import(filename);
  }

  on() {
    return this;
  }

  async run(job, { name }) {
    return (await this.jobs)[name](job);
  }
}
