import { Engine } from "./engine.ts";
import { compiledLua, type Instance } from "./wasm.ts";

/** Gives the bytes of wasmoon's build of Lua. */
export type LuaLoader = () => Promise<Uint8Array>;

/** Keeps one instance of Lua for all runs, and replaces it when it is spoiled. */
export class Lender {
  readonly #load: LuaLoader;
  #compiled: Promise<() => Instance> | undefined;
  #engine: Engine | undefined;

  constructor(load: LuaLoader) {
    this.#load = load;
  }

  async lend<T>(work: (engine: Engine) => T): Promise<T> {
    this.#compiled ??= this.#load()
      .then(compiledLua)
      .catch((error) => {
        // The next run tries again.
        this.#compiled = undefined;
        throw error;
      });
    const instantiate = await this.#compiled;
    this.#engine ??= new Engine(instantiate());
    try {
      return work(this.#engine);
    } finally {
      if (this.#engine.isSpoiled) this.#engine = undefined;
    }
  }
}
