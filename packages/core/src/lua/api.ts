/** The part of Lua's C API that Muster calls, with addresses as numbers. */
export interface LuaApi {
  malloc(size: number): number;
  realloc(address: number, size: number): number;
  free(address: number): void;
  luaL_newstate(): number;
  lua_atpanic(state: number, handler: number): number;
  lua_setallocf(state: number, allocator: number, data: number): void;
  lua_newthread(state: number): number;
  lua_sethook(state: number, hook: number, mask: number, count: number): void;
  lua_pushcclosure(state: number, callback: number, upvalues: number): void;
  lua_pcallk(
    state: number,
    parameters: number,
    results: number,
    handler: number,
    context: number,
    next: number,
  ): number;
  lua_resume(thread: number, from: number, parameters: number, results: number): number;
  lua_dump(state: number, writer: number, data: number, strip: number): number;
  lua_type(state: number, index: number): number;
  lua_tolstring(state: number, index: number, length: number): number;
  lua_tonumberx(state: number, index: number, isNumber: number): number;
  lua_getstack(state: number, level: number, record: number): number;
  lua_getinfo(state: number, what: number, record: number): number;
  luaL_loadbufferx(state: number, text: number, length: number, name: number, mode: number): number;
  luaopen_base(state: number): number;
  luaopen_string(state: number): number;
  luaopen_table(state: number): number;
  luaopen_math(state: number): number;
  luaopen_coroutine(state: number): number;
  luaopen_utf8(state: number): number;
}
