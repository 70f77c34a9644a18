// Runs a ruleset's scripts off the page's thread. lua.wasm must be served beside it, unless the worker is
// named with a blob's URL for it.

import { scriptServer } from "#core/browser.ts";

const wasm: string = self.name.startsWith("blob:") ? self.name : new URL("lua.wasm", import.meta.url).href;

const take = scriptServer(
  async () => {
    const response = await fetch(wasm);
    if (!response.ok) throw new Error(`lua.wasm was answered with ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
  (reply) => postMessage(reply),
);

addEventListener("message", ({ data }) => take(data));
