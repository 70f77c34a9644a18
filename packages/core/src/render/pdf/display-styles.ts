import type { Element, Root } from "hast";
import { selectAll } from "hast-util-select";
import type { Style } from "pdfmake/interfaces.js";
import { readInlineStyle } from "../display/css.ts";
import type { Sanitised } from "../display/sanitise.ts";
import { inkOf } from "./display-colours.ts";
import { FONT_SIZE } from "./page.ts";

export type CssDeclarations = Readonly<Record<string, string | undefined>>;

const POINTS_PER_UNIT: Record<string, number> = {
  "": 0.75,
  px: 0.75,
  pt: 1,
  mm: 2.835,
  cm: 28.35,
  em: FONT_SIZE,
  rem: FONT_SIZE,
};

/** What applies to each element: its attributes, then rules by specificity, then its own style. */
export function cascade({ tree, rules }: Sanitised): {
  scope: Element;
  styles: Map<Element, CssDeclarations>;
} {
  const scope: Element = {
    type: "element",
    tagName: "div",
    properties: { className: ["display"] },
    children: tree.children.filter((node) => node.type !== "doctype"),
  };
  const root: Root = { type: "root", children: [scope] };
  const styles = new Map<Element, CssDeclarations>();
  const apply = (element: Element, declarations: CssDeclarations): void => {
    const entries = Object.entries(declarations).map(([property, value]) => [
      property === "background-color" ? "background" : property,
      value,
    ]);
    styles.set(element, { ...styles.get(element), ...Object.fromEntries(entries) });
  };
  for (const [attribute, property] of [
    ["align", "text-align"],
    ["bgcolor", "background"],
    ["color", "color"],
    ["width", "width"],
    ["height", "height"],
  ] as const) {
    for (const element of selectAll(`[${attribute}]`, root)) {
      // That places the table, and not its text.
      if (attribute === "align" && element.tagName === "table") continue;
      apply(element, {
        [property]: String(element.properties[attribute === "bgcolor" ? "bgColor" : attribute]),
      });
    }
  }
  for (const { selector, declarations } of rules.toSorted(
    (a, b) => specificity(a.selector) - specificity(b.selector),
  )) {
    for (const element of matching(selector, root)) apply(element, declarations);
  }
  for (const element of selectAll("[style]", root))
    apply(element, readInlineStyle(String(element.properties.style)));
  return { scope, styles };
}

/** A selector that means nothing on paper, such as :hover, matches nothing. */
function matching(selector: string, root: Root): Element[] {
  try {
    return selectAll(selector, root);
  } catch {
    return [];
  }
}

function specificity(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.[:]/g) * 100 + count(/(^|[\s>+~])[a-z]/gi);
}

/** A CSS length in points. A percentage is of `whole`. */
export function lengthOf(value: string | undefined, whole: number): number | undefined {
  const [, number, unit = ""] = /^((?:\d*\.)?\d+)([a-z%]*)$/.exec(value?.trim() ?? "") ?? [];
  const scale = unit === "%" ? whole / 100 : POINTS_PER_UNIT[unit];
  return number === undefined || typeof scale !== "number" ? undefined : Number(number) * scale;
}

/** The declarations that text inherits, as pdfmake names them. */
export function textStyle(declarations: CssDeclarations, inherited: Style): Style {
  const {
    "font-weight": weight,
    "font-style": slant,
    "text-align": align,
    "text-decoration": line,
  } = declarations;
  const color = inkOf(declarations.color);
  const parentSize = inherited.fontSize ?? FONT_SIZE;
  const size = lengthOf(
    declarations["font-size"]?.replace(/^((?:\d*\.)?\d+)em$/, (_, ems) => `${Number(ems) * 100}%`),
    parentSize,
  );
  return {
    ...inherited,
    ...(color && { color }),
    ...(size && { fontSize: Math.min(48, Math.max(5, size)) }),
    ...(weight && { bold: /bold|[6-9]00/.test(weight) }),
    ...(slant && { italics: slant !== "normal" }),
    ...((align === "left" || align === "right" || align === "center" || align === "justify") && {
      alignment: align,
    }),
    ...(line?.includes("underline") && { decoration: "underline" }),
    ...(line?.includes("line-through") && { decoration: "lineThrough" }),
  };
}
