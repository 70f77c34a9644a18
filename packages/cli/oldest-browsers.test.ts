import { expect, test } from "vitest";
import { tooNewIn, tooNewInStyle } from "./oldest-browsers.ts";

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

test.each([
  ["a { & b { top: 0 } }", ["nesting"]],
  [
    "a { color: light-dark(red, blue); field-sizing: fixed }",
    ["light-dark()", "field-sizing", "field-sizing: fixed"],
  ],
  ["@starting-style { a:popover-open { top: 0 } }", ["@starting-style", ":popover-open"]],
  ["a { user-select: none }", ["user-select"]],
  ["a { -webkit-user-select: none; user-select: none; cursor: pointer }", []],
  ["@supports (field-sizing: content) { a { field-sizing: content } }", []],
  ["@media print { a:has(b) { height: calc(1dvh + 1px) } }", []],
])("the style %s has, that they lack: %j", (text, uses) => {
  expect(tooNewInStyle(text)).toEqual(uses);
});
