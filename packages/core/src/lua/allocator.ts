import type { LuaApi } from "./api.ts";

/** The allocator that a script runs under, which enforces the cap on memory. It shares the heap with Lua's own. */
export class Allocator {
  readonly #lua: LuaApi;
  #room = 0;

  constructor(lua: LuaApi) {
    this.#lua = lua;
  }

  /** From now on, Lua can have so many bytes more than it holds. */
  allow(bytes: number): void {
    this.#room = bytes;
  }

  /** As lua_Alloc: gives the block's new address, or 0 if it was freed or there is no room. */
  resize(address: number, oldSize: number, newSize: number): number {
    // For a new block, Lua passes a type tag in place of the old size.
    const growth = address ? newSize - oldSize : newSize;
    if (growth > this.#room) return 0;
    if (newSize === 0) {
      if (address) this.#lua.free(address);
      this.#room -= growth;
      return 0;
    }
    const block = this.#lua.realloc(address, newSize);
    if (block) this.#room -= growth;
    return block;
  }
}
