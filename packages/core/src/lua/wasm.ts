// Runs wasmoon's build of Lua without wasmoon's script, which would give it files, a shell and a clock, and
// takes longer to load than Lua does. This follows Emscripten's conventions for that build, so wasmoon is pinned.

import type { LuaApi } from "./api.ts";

type Callback = (...parameters: number[]) => unknown;

interface Exports extends LuaApi {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number };
  readonly __indirect_function_table: {
    get(index: number): Callback;
    set(index: number, value: unknown): void;
    grow(by: number): number;
  };
  __wasm_call_ctors(): void;
  emscripten_stack_get_base(): number;
  emscripten_stack_get_end(): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  setThrew(threw: number, value: number): void;
}

/** Only the DOM's types have these, though every platform does. */
declare const WebAssembly: {
  readonly Module: new (bytes: Uint8Array) => object;
  readonly Instance: new <Given>(module: object, imports: object) => { readonly exports: Given };
};

const PAGE: number = 2 ** 16;
const LONGJMP: symbol = Symbol("longjmp");
const DIGITS: string = "\0-0123456789\0";

/** Lua gives up when it has no memory for an error that nothing would catch. */
export class Aborted extends Error {}

/** Gives a function that makes instances of the build in `bytes`, which is compiled once. */
export function compiledLua(bytes: Uint8Array): () => Instance {
  const module = new WebAssembly.Module(bytes);
  return () => new Instance(module);
}

/** Lua's code and memory. It can reach nothing outside them but the callbacks that it is given. */
export class Instance {
  readonly #exports: Exports;
  readonly #endOfHeapAt: number;
  #bytes: Uint8Array;
  #words: Int32Array;

  constructor(module: object) {
    const given: Record<string, Callback> = {
      invoke_vii: (callee = 0, first = 0, second = 0) => this.#tryCall(callee, first, second),
      _emscripten_throw_longjmp: () => {
        throw LONGJMP;
      },
      abort: () => {
        throw new Aborted();
      },
      emscripten_resize_heap: (size = 0) => this.#growTo(size >>> 0),
      // Lua seeds its hashes, and the pivots of a sort, from the time.
      emscripten_date_now: () => 0,
      _emscripten_get_now_is_monotonic: () => true,
      // Any error number leaves the environment empty.
      environ_sizes_get: () => 1,
    };
    const imports = new Proxy(given, { get: (_, name: string) => given[name] ?? refusal(name) });
    this.#exports = new WebAssembly.Instance<Exports>(module, {
      env: imports,
      wasi_snapshot_preview1: imports,
    }).exports;
    this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    this.#words = new Int32Array(this.#bytes.buffer);
    // Memory holds static data, then the stack, then the heap. The one static word that now holds the top of the stack
    // is sbrk's, which says where the heap ends.
    this.#endOfHeapAt = 4 * this.#words.indexOf(this.#exports.stackSave());
    if (this.#endOfHeapAt < 0) throw new Error("This build of Lua does not show where its heap ends.");
    this.#exports.__wasm_call_ctors();
    this.#dropDecimalPoint();
  }

  get api(): LuaApi {
    return this.#exports;
  }

  /** A view that holds only until Lua next runs. */
  get bytes(): Uint8Array {
    return this.#bytes;
  }

  /** Copies all the memory that is in use between two calls, when C's stack is empty. Gives what puts it back. */
  remember(): () => void {
    const heapAt = this.#exports.emscripten_stack_get_base();
    const statics = this.#bytes.slice(0, this.#exports.emscripten_stack_get_end());
    const heap = this.#bytes.slice(heapAt, this.wordAt(this.#endOfHeapAt));
    return () => {
      this.#bytes.set(statics);
      this.#bytes.set(heap, heapAt);
    };
  }

  wordAt(address: number): number {
    return this.#words[address >>> 2] ?? 0;
  }

  /** A copy in Lua's heap, with a zero after it. */
  store(bytes: Uint8Array): number {
    const address = this.#exports.malloc(bytes.length + 1);
    if (!address) throw new Error("Lua's memory cannot grow.");
    this.#bytes.set(bytes, address);
    this.#bytes[address + bytes.length] = 0;
    return address;
  }

  /** A C function pointer. Only a module's exports can be one, so a module is made that imports and exports `callback`. */
  pointerTo(callback: Callback, parameters: number, results: 0 | 1): number {
    const integers = (count: number): number[] => [count, ...Array<number>(count).fill(0x7f)];
    const section = (id: number, ...entry: number[]): number[] => [id, entry.length + 1, 1, ...entry];
    const name = [1, "f".charCodeAt(0)];
    const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    const types = section(1, 0x60, ...integers(parameters), ...integers(results));
    const imports = section(2, ...name, ...name, 0, 0);
    const exports = section(7, ...name, 0, 0);
    const module = new WebAssembly.Module(Uint8Array.of(...header, ...types, ...imports, ...exports));
    const { f } = new WebAssembly.Instance<{ f: unknown }>(module, { f: { f: callback } }).exports;
    const table = this.#exports.__indirect_function_table;
    // In WebKit, a function that is given to `grow` cannot be called from WebAssembly.
    const pointer = table.grow(1);
    table.set(pointer, f);
    return pointer;
  }

  /** What C's setjmp becomes: Lua raises its errors by longjmp. */
  #tryCall(callee: number, first: number, second: number): void {
    const exports = this.#exports;
    const pointer = exports.stackSave();
    try {
      exports.__indirect_function_table.get(callee)(first, second);
    } catch (error) {
      exports.stackRestore(pointer);
      if (error !== LONGJMP) throw error;
      exports.setThrew(1, 0);
    }
  }

  /** By a fifth at least, since each growth is dear. */
  #growTo(size: number): boolean {
    const { memory } = this.#exports;
    const { length } = this.#bytes;
    try {
      memory.grow(Math.ceil(Math.max(size - length, length / 5) / PAGE));
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
    this.#bytes = new Uint8Array(memory.buffer);
    this.#words = new Int32Array(memory.buffer);
    return true;
  }

  /**
   * Scripts were written for Lua 5.1, where "" .. 10/2 is "5". Lua 5.4 appends ".0" when every character of
   * the number is in a constant (tostringbuff, lobject.c), and no Lua code can intercept `..`.
   * Emptying the constant turns that off. A test holds the result.
   */
  #dropDecimalPoint(): void {
    const bytes = this.#bytes;
    const minus = DIGITS.charCodeAt(1);
    for (let at = bytes.indexOf(minus); at !== -1; at = bytes.indexOf(minus, at + 1)) {
      if (String.fromCharCode(...bytes.subarray(at - 1, at - 1 + DIGITS.length)) !== DIGITS) continue;
      bytes[at] = 0;
      return;
    }
    throw new Error("This build of Lua lacks the constant that Muster adjusts.");
  }
}

function refusal(name: string): Callback {
  return () => {
    throw new Error(`Lua called ${name}, which it is not given.`);
  };
}
