import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test, vi } from "vitest";
import { slowTest } from "#test/slow.ts";
import { Interpreter } from "./interpreter.ts";
import { nodeRunner } from "./node-runner.ts";
import { compiledLua } from "./wasm.ts";

const WASM = readFileSync(createRequire(import.meta.url).resolve("wasmoon/dist/glue.wasm"));
const unguarded = (_, work) => ({ value: work() });
const job = (source, more = {}) => ({
  source,
  host: "say, data = ...",
  data: "return",
  milliseconds: 20_000,
  ...more,
});

test("a start of Lua that failed is tried again", async () => {
  const load = vi.fn(async () => WASM);
  const lua = new Interpreter(load.mockRejectedValueOnce(new Error("out of memory")), unguarded);
  await expect(lua.compile("")).rejects.toThrow("out of memory");
  expect(await lua.compile("if")).toMatchObject({ cause: "error", line: 1 });
});

test("a run that takes megabytes leaves the next one a sound heap", async () => {
  const failures = [];
  for (const times of [200_000, 200_000, 900_000, 900_000, 10, 200_000])
    failures.push((await nodeRunner(job(`local text = ("<div>"):rep(${times})`))).failure);
  expect(failures.filter(Boolean)).toEqual([]);
});

test("even Lua's own loader of files reaches none", () => {
  const lua = compiledLua(WASM)();
  const state = lua.api.luaL_newstate();
  expect(() => lua.api.luaL_loadfilex(state, lua.store(Buffer.from("package.json\0")), 0)).toThrow(
    "Lua called __syscall_openat, which it is not given.",
  );
});

slowTest("a script has all of its memory and no more, whatever ran before", async () => {
  const holding = async (mebibytes) =>
    (
      await nodeRunner(
        job(`local kept, s = {}, ("x"):rep(2^16 - 64) for i = 1, ${mebibytes} * 16 do kept[i] = s .. i end`),
      )
    ).failure?.cause;
  expect([await holding(63), await holding(65), await holding(1), await holding(63)]).toEqual([
    undefined,
    "memory",
    undefined,
    undefined,
  ]);
});

slowTest("scripts that share their data see it as new, and say what they would say alone", async () => {
  const shared = { host: "local emit, data = ... say, list = emit, data()", data: "return { 1, 2, 3 }" };
  const reader = "say(3, #list .. tostring(left) .. math.random(1e6) .. tostring({}) .. tostring(list))";
  const alone = await new Interpreter(async () => WASM, unguarded).run(job(reader, shared));
  expect(alone.output).toMatch(/^3nil\d+table/);
  for (const spoiler of [
    "list[4], left = 4, math.random(9)",
    "list = nil left = ('x'):rep(3e6) error('over')",
    "setmetatable(list, { __gc = function() say(3, 'late') end })",
    "left = ('x'):rep(3e7)",
  ]) {
    await nodeRunner(job(spoiler, { ...shared, sharesData: true }));
    expect(await nodeRunner(job(reader, { ...shared, sharesData: true })), spoiler).toEqual(alone);
  }
  expect((await nodeRunner(job(reader, { ...shared, data: "return { 1 }" }))).output).toMatch(/^1nil/);
});

test("a character may be written a byte at a time", async () => {
  const source = 'for byte in ("żółw 🐢"):gmatch(".") do say(3, byte) end say(3, "\\xf0")';
  expect((await nodeRunner(job(source))).output).toBe("żółw 🐢\uFFFD");
});
