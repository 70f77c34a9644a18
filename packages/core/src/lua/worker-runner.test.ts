import { expect, test } from "vitest";
import { workerRunner } from "./worker-runner.ts";

test("a script that ended in time is not cut off because the page was too busy to hear it", async () => {
  const run = { messages: [], output: "done" };
  let hear = (_event) => {};
  const runner = workerRunner(() => ({
    addEventListener(type, listener) {
      if (type === "message") hear = listener;
    },
    postMessage() {
      hear({ data: { type: "started", milliseconds: 20 } });
      // The reply is heard only after a timer that fell due meanwhile, as it may be in WebKit.
      setTimeout(() => hear({ data: { type: "ended", run } }), 25);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    },
    terminate() {},
  }));
  expect(await runner({ source: "", host: "", data: "", milliseconds: 20 })).toEqual(run);
});
