import type { Element, ElementContent, Root } from "hast";
import { selectAll } from "hast-util-select";
import type { Style } from "pdfmake/interfaces.js";
import type { Picture } from "../../media/picture.ts";
import { readInlineStyle } from "../display/css.ts";
import type { Sanitised } from "../display/sanitise.ts";
import { inkOf } from "./display-colours.ts";
import { FONT_SIZE } from "./page.ts";

type CssDeclarations = Readonly<Record<string, string | undefined>>;

export interface StyledElement extends Pick<Element, "tagName" | "properties"> {
  readonly declared: CssDeclarations;
  readonly picture: Picture | undefined;
  readonly children: readonly StyledNode[];
}

export type StyledNode = StyledElement | string;

const heading = (size: number): CssDeclarations => ({ "font-size": `${size}pt`, "font-weight": "bold" });
const BOLD: CssDeclarations = { "font-weight": "bold" };
const ITALIC: CssDeclarations = { "font-style": "italic" };

const TAG_STYLES: Readonly<Record<string, CssDeclarations>> = {
  h1: heading(18),
  h2: heading(14),
  h3: heading(11.5),
  h4: heading(10),
  h5: heading(9),
  h6: heading(9),
  b: BOLD,
  strong: BOLD,
  th: BOLD,
  dt: BOLD,
  caption: BOLD,
  i: ITALIC,
  em: ITALIC,
  u: { "text-decoration": "underline" },
  s: { "text-decoration": "line-through" },
  del: { "text-decoration": "line-through" },
  small: { "font-size": "85%" },
  center: { "text-align": "center" },
};

const POINTS_PER_UNIT: Record<string, number> = {
  "": 0.75,
  px: 0.75,
  pt: 1,
  mm: 2.835,
  cm: 28.35,
  em: FONT_SIZE,
  rem: FONT_SIZE,
};

/** Gives each element what applies to it: its tag's style, its attributes, rules by specificity, then its own style. */
export function cascade({ tree, rules, pictures }: Sanitised): StyledNode {
  const scope: Element = {
    type: "element",
    tagName: "div",
    properties: { className: ["display"] },
    children: tree.children.filter((node) => node.type !== "doctype"),
  };
  const ruled = new Map<Element, CssDeclarations>();
  const inOrder = rules.toSorted((a, b) => specificity(a.selector) - specificity(b.selector));
  for (const { selector, declarations } of inOrder)
    for (const element of matching(selector, { type: "root", children: [scope] }))
      ruled.set(element, { ...ruled.get(element), ...normalised(declarations) });
  const styled = (node: ElementContent): StyledNode => {
    if (node.type !== "element") return node.value;
    const { tagName, properties, children } = node;
    const { align, bgColor: background, color, width, height, style } = properties;
    const declared = {
      ...TAG_STYLES[tagName],
      // A table's `align` places the table, and not its text.
      ...normalised({
        "text-align": tagName === "table" ? undefined : align,
        background,
        color,
        width,
        height,
      }),
      ...ruled.get(node),
      ...(style ? normalised(readInlineStyle(String(style))) : {}),
    };
    return { tagName, properties, declared, picture: pictures.get(node), children: children.map(styled) };
  };
  return styled(scope);
}

function normalised(declarations: Element["properties"]): CssDeclarations {
  return Object.fromEntries(
    Object.entries(declarations)
      .filter(([, value]) => value !== undefined)
      .map(([property, value]) => [property === "background-color" ? "background" : property, String(value)]),
  );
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
