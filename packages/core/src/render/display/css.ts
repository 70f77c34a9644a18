import postcss, { type Container } from "postcss";

export interface StyleRule {
  readonly selector: string;
  readonly declarations: Readonly<Record<string, string>>;
}

/** Anything by which CSS can fetch, or run code. A backslash could spell one of them. */
const UNSAFE: RegExp = /url\s*\(|image(-set)?\s*\(|src\s*\(|expression|behavior|binding|javascript:|[\\<]/i;
const PAGE_SELECTOR: RegExp = /^(?:(?:html|body|:root)(?![\w-])\s*>?\s*)+/i;
const SCOPE: string = ".display";

/** CSS that does not parse is dropped whole. Source maps are off: a comment could name a file to read. */
function parse(css: string): Container {
  try {
    return postcss.parse(css, { map: false });
  } catch {
    return postcss.root();
  }
}

function declarationsOf(container: Container): Record<string, string> {
  const declarations = (container.nodes ?? []).filter((node) => node.type === "decl");
  const safe = declarations.filter(({ prop, value }) => !UNSAFE.test(`${prop}:${value}`));
  return Object.fromEntries(safe.map(({ prop, value }) => [prop.toLowerCase(), value]));
}

/** The safe declarations of a style attribute. */
export function readInlineStyle(style: string): Record<string, string> {
  return declarationsOf(parse(style));
}

export function writeDeclarations(declarations: Readonly<Record<string, string>>): string {
  return Object.entries(declarations)
    .map(([property, value]) => `${property}: ${value}`)
    .join("; ");
}

/**
 * Rebuilds a style sheet from its safe parts, with every selector confined to the script's own part of the
 * page, so that a script can neither hide nor restyle the verdict. `rules` are those that apply on paper.
 */
export function readStyleSheet(sheet: string): { css: string; rules: StyleRule[] } {
  const rules: StyleRule[] = [];
  const write = (container: Container, onPaper: boolean): string[] =>
    (container.nodes ?? []).flatMap((node) => {
      if (
        node.type === "atrule" &&
        node.name.toLowerCase() === "media" &&
        /^[\w\s():,.-]*$/.test(node.params)
      ) {
        return `@media ${node.params} { ${write(node, onPaper && /^(print|all)$/i.test(node.params)).join(" ")} }`;
      }
      if (node.type !== "rule" || /[\\<{}@]|\/\*/.test(node.selector)) return [];
      const declarations = declarationsOf(node);
      const selectors = node.selectors.flatMap(scoped);
      if (onPaper) rules.push(...selectors.map((selector) => ({ selector, declarations })));
      return selectors.length > 0 ? `${selectors.join(", ")} { ${writeDeclarations(declarations)} }` : [];
    });
  return { css: write(parse(sheet), true).join("\n"), rules };
}

function scoped(selector: string): string[] {
  const inner = selector.replace(PAGE_SELECTOR, "");
  return /^[+~]/.test(inner) ? [] : [`${SCOPE} ${inner}`.trim()];
}
