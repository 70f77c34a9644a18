import { afterAll, expect, test } from "vitest";
import { digestOf } from "#core/archive/file-tree.ts";
import { sha256 } from "#core/hash.ts";
import { twa } from "#test/rulesets.ts";
import { startStacks } from "#test/stack.ts";
import { unstamped } from "./format.ts";

const { stack: newStack, stop } = await startStacks();
afterAll(stop);

test("a record from a later release is refused, not misread", () => {
  expect(() => unstamped({ formatVersion: 2 })).toThrow("format 2");
});

// Hosts hold what these recipes made. A change to either needs a new format version and a migration.

test("the digest of a revision's files keeps its recipe", () => {
  const files = [
    ["b", Buffer.from("2")],
    ["a", Buffer.from("1")],
  ];
  expect(digestOf(files)).toBe(sha256(`[["a","${sha256("1")}"],["b","${sha256("2")}"]]`));
});

test("the id of a short link keeps its recipe", async () => {
  const { publish, call } = await newStack();
  await publish();
  const hash = Buffer.from(sha256(`["${sha256(twa())}","game",1,null,null,null]`), "hex");
  expect((await call("POST", "/v1/armies", { body: twa() })).id).toBe(
    hash.toString("base64url").slice(0, 22),
  );
});
