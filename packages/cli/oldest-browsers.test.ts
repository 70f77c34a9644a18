import { expect, test } from "vitest";
import { tooNewIn } from "./oldest-browsers.ts";

test.each([
  ["URL.canParse(a)", ["URL.canParse"]],
  ["a.map(Object.groupBy)", ["Object.groupBy"]],
  ["window.URL.canParse(a)", [".canParse"]],
  ["a.union(b); a.values().toArray()", [".union", ".toArray"]],
  ["new URLPattern(a); requestIdleCallback(a)", ["URLPattern", "requestIdleCallback"]],
  ["navigator.share(a)", ["navigator.share"]],
  ["a.toSorted(); a.isWellFormed(); memory.grow(1)", []],
  ['"URL.canParse(a)"', []],
  ["navigator.share?.(a); typeof URLPattern < 'u' && new URLPattern(a)", []],
  ["class A { union() {} } new A().union()", []],
])("%s has, that the oldest browsers lack: %j", (code, uses) => {
  expect(tooNewIn(code)).toEqual(uses);
});
