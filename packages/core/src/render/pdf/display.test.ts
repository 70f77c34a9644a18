import { expect, test } from "vitest";
import { sanitise } from "../display/sanitise.ts";
import { displayContent } from "./display.ts";

/** Each value of this key in pdfmake's content, from the outside in. */
function valuesOf(key, markup) {
  const values = [];
  const content = displayContent(
    sanitise(markup, () => undefined),
    500,
  );
  JSON.stringify(content, (name, value) => {
    if (name === key && value !== undefined) values.push(value);
    return value;
  });
  return values;
}

const paragraphs = (markup) =>
  valuesOf("text", markup)
    .filter(Array.isArray)
    .map((runs) => runs.map(({ text }) => text).join(""));

test.each([
  ['<p style="background: rgba(0, 0, 0, 0.2)">a</p>', ["#cccccc"]],
  ['<p style="background: rgb(0 0 0 / 20%)">a</p>', ["#cccccc"]],
  ['<p style="background: rgba(0, 0, 0, 0)">a</p>', []],
  ['<p style="background: unset">a</p>', []],
  ['<p style="background: var(--red)">a</p>', []],
  ['<p style="background: constructor">a</p>', []],
  ['<p style="background: none #123">a</p>', ["#112233"]],
  ['<p style="background: #112233FF">a</p>', ["#112233"]],
  ['<p style="background: hsl(0, 100%, 50%)">a</p>', ["#ff0000"]],
  ['<p style="background: linear-gradient(to right, Navy, red)">a</p>', ["#000080"]],
  ['<ul style="background: #123"><li>a</li></ul>', ["#112233"]],
  [
    '<style>.c { background-color: white } .c.d { background: #123 }</style><p class="c d">a</p>',
    ["#112233"],
  ],
  ['<div style="background: black"><p style="background: #ffffff33">a</p></div>', ["#333333", "#000000"]],
  ['<table bgcolor="black"><tr style="background: #ffffff33"><td>a</td></tr></table>', ["#333333"]],
])("%s is filled with %j", (markup, fills) => {
  expect(valuesOf("fillColor", markup)).toEqual(fills);
});

test.each([
  ['<table><tr style="display: none"><td>a</td></tr><tr><td>b</td></tr></table>', ["b"]],
  ['<table><tr><th style="display: none">a</th><td>b</td></tr></table>', ["b"]],
  ['<span style="display: block">Move</span><span style="display: block">6</span>', ["Move", "6"]],
  ["<span>Move</span><span>6</span>", ["Move6"]],
  [`<table><tr>${"<td></td>".repeat(23)}<td>24</td><td>25</td></tr></table>`, ["24 25"]],
])("%s reads %j", (markup, expected) => {
  expect(paragraphs(markup)).toEqual(expected);
});

test("a list is numbered from its start, and an empty item takes a number", () => {
  const markup =
    '<ol start="5"><li>five</li> <li></li> <li style="display: none">gone</li> <li>seven</li></ol>';
  expect(valuesOf("start", markup)).toEqual([5]);
  expect(valuesOf("ol", markup)[0]).toHaveLength(3);
});

test("a centred table leaves its text where it is", () => {
  expect(valuesOf("alignment", '<table align="center"><tr><td>a</td></tr></table>')).toEqual([]);
  expect(valuesOf("alignment", '<table><tr><td align="center">a</td></tr></table>')).toContain("center");
});
