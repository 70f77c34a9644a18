import { LRUCache } from "lru-cache";
import { LIMITS } from "../limits.ts";
import { joined, utf8Bytes } from "../text/bytes.ts";
import { Allocator } from "./allocator.ts";
import type { LuaApi } from "./api.ts";
import type { ScriptJob } from "./job.ts";
import lua51 from "./lua51.lua";
import sandbox from "./sandbox.lua";
import type { Instance } from "./wasm.ts";

export const SCRIPT_CHUNK: string = "script";
export const PRELUDE_CHUNK: string = "muster";

export const STATUS = { ok: 0, yielded: 1, outOfMemory: 4 } as const;

const TYPE = { number: 3, string: 4 } as const;
const COUNT_HOOK: number = 1 << 3;
/** Offsets of fields in a lua_Debug record, and its size. */
const RECORD = { source: 16, currentLine: 24, size: 128 } as const;
/** WebAssembly memory never shrinks, so an instance that has held this much is let go. */
const ROOMY_HEAP: number = 32 * 2 ** 20;

const LONGEST_ERROR: number = 65_536;
const BYTECODE_BUDGET: number = 16 * 2 ** 20;

/** Receives each call of the one function that reaches out of Lua. */
export type Listener = (channel: number, text: Uint8Array, line: () => number | undefined) => void;

type Chunk = "script" | "prelude";

/** Memory as it was when a host had run, and before any script had. */
interface Prepared {
  readonly host: string;
  readonly data: string;
  readonly restore: () => void;
  readonly milliseconds: number;
}

const DECODER = new TextDecoder("utf-8", { ignoreBOM: true });

export function textOf(bytes: Uint8Array): string {
  return DECODER.decode(bytes);
}

/**
 * One WebAssembly instance of Lua, which holds one state at a time. Every state begins as a copy of the same
 * memory. So nothing is left of the run before, and the addresses by which Lua orders its tables are always alike.
 */
export class Engine {
  readonly #instance: Instance;
  readonly #lua: LuaApi;
  readonly #allocator: Allocator;
  readonly #callbacks: {
    readonly allocate: number;
    readonly hook: number;
    readonly emit: number;
    readonly collect: number;
  };
  readonly #names: Record<Chunk | "textOnly" | "binaryOnly" | "sourceAndLine", number>;
  readonly #record: number;
  readonly #outValue: number;
  /** Scripts that this instance has compiled, which load several times faster than their source. */
  readonly #bytecode: LRUCache<string, Uint8Array> = new LRUCache({
    maxSize: BYTECODE_BUDGET,
    sizeCalculation: ({ length }, source) => length + source.length,
  });
  readonly #pristine: { readonly restore: () => void; readonly state: number };
  /** With a host compiled, and ready to be called. */
  #hosted: Pick<Prepared, "host" | "restore"> | undefined;
  #prepared: Prepared | undefined;
  #dumped: Uint8Array[] = [];
  #listener: Listener | undefined;
  #state = 0;
  #running = 0;

  constructor(instance: Instance) {
    const lua = instance.api;
    this.#instance = instance;
    this.#lua = lua;
    const allocator = new Allocator(lua);
    this.#allocator = allocator;
    this.#callbacks = {
      allocate: instance.pointerTo(
        (_, address = 0, oldSize = 0, newSize = 0) => allocator.resize(address, oldSize >>> 0, newSize >>> 0),
        4,
        1,
      ),
      hook: instance.pointerTo(() => undefined, 2, 0),
      collect: instance.pointerTo((_, address = 0, size = 0) => this.#collect(address, size), 4, 1),
      emit: instance.pointerTo((state = 0) => this.#emit(state), 1, 1),
    };
    const stored = (text: string): number => instance.store(utf8Bytes(text));
    this.#names = {
      script: stored(`=${SCRIPT_CHUNK}`),
      prelude: stored(`=${PRELUDE_CHUNK}`),
      textOnly: stored("t"),
      binaryOnly: stored("b"),
      sourceAndLine: stored("Sl"),
    };
    this.#record = lua.malloc(RECORD.size);
    this.#outValue = lua.malloc(4);
    const state = this.#sandboxedState();
    this.#pristine = { restore: instance.remember(), state };
  }

  /** A state that is still open was cut off in mid-step, and nothing in its memory can be trusted. */
  get isSpoiled(): boolean {
    return this.#state !== 0 || this.#isRoomy;
  }

  get #isRoomy(): boolean {
    return this.#instance.bytes.length > ROOMY_HEAP;
  }

  /** Opens a fresh state, with only the allowed globals. */
  open(restore: () => void = this.#pristine.restore): void {
    restore();
    this.#state = this.#pristine.state;
    this.#running = this.#state;
  }

  /** Compiling leaves memory otherwise than loading does, so a chunk is compiled in a state before its own. */
  hasCompiled(source: string): boolean {
    return this.#bytecode.has(source);
  }

  /**
   * Opens a fresh state, and calls `host` with the emit function and the compiled `data`. Gives the milliseconds
   * that this took, or that it took for the state that is copied instead.
   */
  prepare({ host, data, sharesData }: ScriptJob, listener: Listener): number {
    this.#listener = listener;
    if (this.#prepared?.host === host && this.#prepared.data === data) {
      this.open(this.#prepared.restore);
      return this.#prepared.milliseconds;
    }
    if (this.#hosted?.host !== host) {
      this.open();
      this.#must(this.#load(utf8Bytes(host), "prelude", "textOnly"));
      this.#hosted = { host, restore: this.#instance.remember() };
    }
    this.open(this.#hosted.restore);
    const started = performance.now();
    this.#lua.lua_pushcclosure(this.#state, this.#callbacks.emit, 0);
    this.#must(this.#load(utf8Bytes(data), "prelude", "textOnly") || this.#call(2));
    const milliseconds = performance.now() - started;
    this.#prepared =
      sharesData && !this.#isRoomy
        ? { host, data, restore: this.#instance.remember(), milliseconds }
        : undefined;
    return milliseconds;
  }

  /**
   * Compiles the script in a thread of its own, whose stack can still be read after it fails. Only what Lua
   * takes from here on counts as the script's memory.
   */
  compile(script: string): number {
    this.#allocator.allow(LIMITS.scriptMemoryBytes);
    this.#lua.lua_setallocf(this.#state, this.#callbacks.allocate, 0);
    this.#running = this.#lua.lua_newthread(this.#state);
    // The hook does nothing, but while one is set Lua keeps its line current, even in a loop with no call.
    this.#lua.lua_sethook(this.#running, this.#callbacks.hook, COUNT_HOOK, 2 ** 30);
    return this.#loadOften(script);
  }

  run(): number {
    return this.#lua.lua_resume(this.#running, 0, 0, this.#outValue);
  }

  /** The error on top of the stack, if it is text. */
  errorText(): string | undefined {
    const type = this.#lua.lua_type(this.#running, -1);
    return type === TYPE.string
      ? textOf(this.#bytesAt(this.#running, -1).subarray(0, LONGEST_ERROR))
      : type === TYPE.number
        ? String(this.#lua.lua_tonumberx(this.#running, -1, 0))
        : undefined;
  }

  /** The line of the script that a thread is at, or stopped at. */
  line(thread = this.#running): number | undefined {
    const lua = this.#lua;
    for (let level = 0; level < 64 && lua.lua_getstack(thread, level, this.#record); level++) {
      lua.lua_getinfo(thread, this.#names.sourceAndLine, this.#record);
      const source = this.#instance.wordAt(this.#record + RECORD.source);
      const line = this.#instance.wordAt(this.#record + RECORD.currentLine);
      const name = String.fromCharCode(
        ...this.#instance.bytes.subarray(source, source + SCRIPT_CHUNK.length + 2),
      );
      if (name === `=${SCRIPT_CHUNK}\0` && line > 0) return line;
    }
    return undefined;
  }

  /** Nothing is freed, and so no finaliser runs: the next state is copied over this one. */
  close(): void {
    this.#state = 0;
    this.#listener = undefined;
  }

  #sandboxedState(): number {
    const lua = this.#lua;
    this.#running = lua.luaL_newstate();
    // The usual handler would write to a terminal.
    lua.lua_atpanic(this.#running, 0);
    this.#must(this.#load(utf8Bytes(sandbox), "prelude", "textOnly"));
    const libraries = [
      lua.luaopen_base,
      lua.luaopen_string,
      lua.luaopen_table,
      lua.luaopen_math,
      lua.luaopen_coroutine,
      lua.luaopen_utf8,
    ];
    for (const open of libraries) open(this.#running);
    this.#must(
      this.#call(libraries.length) || this.#load(utf8Bytes(lua51), "prelude", "textOnly") || this.#call(0),
    );
    return this.#running;
  }

  #call(parameters: number): number {
    return this.#lua.lua_pcallk(this.#running, parameters, 0, 0, 0, 0);
  }

  #must(status: number): void {
    if (status !== STATUS.ok) throw new Error(`Lua could not be prepared: ${this.errorText()}`);
  }

  /** The only bytecode that is ever loaded is what this method made from text. */
  #loadOften(source: string): number {
    const compiled = this.#bytecode.get(source);
    if (compiled) return this.#load(compiled, "script", "binaryOnly");
    const status = this.#load(utf8Bytes(source), "script", "textOnly");
    if (status !== STATUS.ok) return status;
    this.#lua.lua_dump(this.#running, this.#callbacks.collect, 0, 0);
    this.#bytecode.set(source, joined(this.#dumped));
    this.#dumped = [];
    return status;
  }

  #collect(address: number, size: number): number {
    this.#dumped.push(this.#instance.bytes.slice(address, address + size));
    return 0;
  }

  #load(text: Uint8Array, name: Chunk, mode: "textOnly" | "binaryOnly"): number {
    const lua = this.#lua;
    const address = this.#instance.store(text);
    const status = lua.luaL_loadbufferx(
      this.#running,
      address,
      text.length,
      this.#names[name],
      this.#names[mode],
    );
    lua.free(address);
    return status;
  }

  #emit(state: number): number {
    this.#listener?.(this.#lua.lua_tonumberx(state, 1, 0), this.#bytesAt(state, 2), () => this.line(state));
    return 0;
  }

  /** A view that holds only until Lua next runs. */
  #bytesAt(state: number, index: number): Uint8Array {
    const address = this.#lua.lua_tolstring(state, index, this.#outValue);
    const length = this.#instance.wordAt(this.#outValue);
    return this.#instance.bytes.subarray(address, address + length);
  }
}
