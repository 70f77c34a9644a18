import { createRequire } from "node:module";

/** The part of wasmoon's module that Muster calls: Lua's own C API, with addresses as numbers. */
export interface LuaModule {
  readonly HEAPU8: Uint8Array;
  readonly HEAP32: Int32Array;
  addFunction(callback: (...parameters: number[]) => unknown, signature: string): number;
  stringToNewUTF8(text: string): number;
  _malloc(size: number): number;
  _realloc(address: number, size: number): number;
  _free(address: number): void;
  _lua_newstate(allocator: number, data: number): number;
  _lua_newthread(state: number): number;
  _lua_close(state: number): void;
  _lua_sethook(state: number, hook: number, mask: number, count: number): void;
  _lua_pushcclosure(state: number, callback: number, upvalues: number): void;
  _lua_pcallk(
    state: number,
    parameters: number,
    results: number,
    handler: number,
    context: number,
    next: number,
  ): number;
  _lua_resume(thread: number, from: number, parameters: number, results: number): number;
  _lua_dump(state: number, writer: number, data: number, strip: number): number;
  _lua_type(state: number, index: number): number;
  _lua_tolstring(state: number, index: number, length: number): number;
  _lua_tonumberx(state: number, index: number, isNumber: number): number;
  _lua_getstack(state: number, level: number, record: number): number;
  _lua_getinfo(state: number, what: number, record: number): number;
  _luaL_loadbufferx(state: number, text: number, length: number, name: number, mode: number): number;
  _luaopen_base(state: number): number;
  _luaopen_string(state: number): number;
  _luaopen_table(state: number): number;
  _luaopen_math(state: number): number;
  _luaopen_coroutine(state: number): number;
  _luaopen_utf8(state: number): number;
}

export async function instantiateLua(): Promise<LuaModule> {
  // Importing it would have Node scan all its source for exports first.
  const { LuaFactory }: typeof import("wasmoon") = createRequire(import.meta.url)("wasmoon");
  const lua = (await new LuaFactory().getLuaModule()).module as unknown as LuaModule;
  printWholeFloatsPlainly(lua);
  return lua;
}

/**
 * Scripts were written for Lua 5.1, where "" .. 10/2 is "5". Lua 5.4 appends ".0" when every character of
 * the number is in the constant below (tostringbuff, lobject.c), and no Lua code can intercept `..`.
 * Emptying the constant turns that off. wasmoon is pinned, and a test holds the result.
 */
function printWholeFloatsPlainly({ HEAPU8 }: LuaModule): void {
  const address = Buffer.from(HEAPU8.buffer).indexOf("\0-0123456789\0");
  if (address === -1) throw new Error("This build of Lua lacks the constant that Muster adjusts.");
  HEAPU8[address + 1] = 0;
}
