import { Engine } from "./engine.ts";
import { compiledLua, type Instance } from "./wasm.ts";

/** Gives the bytes of wasmoon's build of Lua. */
export type LuaLoader = () => Promise<Uint8Array>;

export type Lender = <T>(work: (engine: Engine) => T) => Promise<T>;

/** Keeps one instance of Lua for all runs, and replaces it when it is spoiled. */
export function lender(load: LuaLoader): Lender {
  let compiled: Promise<() => Instance> | undefined;
  let engine: Engine | undefined;

  return async (work) => {
    compiled ??= load()
      .then(compiledLua)
      .catch((error) => {
        // The next run tries again.
        compiled = undefined;
        throw error;
      });
    const instantiate = await compiled;
    engine ??= new Engine(instantiate());
    try {
      return work(engine);
    } finally {
      if (engine.isSpoiled) engine = undefined;
    }
  };
}
