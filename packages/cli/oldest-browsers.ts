// Holds the pages' styles and scripts, with the libraries in them, to the oldest browsers that docs/app.md names.

import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import { parse, type Token } from "acorn";
import postcss from "postcss";

const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 111, firefox: 128 } as const;

/** For esbuild, which rewrites newer syntax or refuses it. */
export const TARGETS: string[] = Object.entries(OLDEST).map(
  ([browser, version]) => browser.replace("safari_", "") + version,
);

const { api, css, javascript, webassembly }: CompatData = createRequire(import.meta.url)(
  "@mdn/browser-compat-data",
);

function isInAll({ __compat }: Identifier): boolean {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat?.support[browser as keyof typeof OLDEST] ?? []]
      .flat()
      .some(
        ({ version_added, flags, prefix, alternative_name }) =>
          !(flags || prefix || alternative_name) && Number(String(version_added).replace("≤", "")) <= oldest,
      ),
  );
}

function membersOf(owner: Identifier): [string, Identifier][] {
  return Object.entries(owner).flatMap(([name, member]): [string, Identifier][] =>
    name === "__compat" ? [] : [[name.replace(/_static$/, ""), member as Identifier]],
  );
}

/** Classes and global functions, and under them their members. */
const OWNERS: Map<string, Identifier> = new Map(
  [api.Window, api, javascript.builtins].flatMap((group) => (group ? membersOf(group) : [])),
);
const INSTANCES: Readonly<Record<string, string>> = {
  navigator: "Navigator",
  document: "Document",
  crypto: "Crypto",
  window: "Window",
};

/** Minified code has no types, so a method is known to be too new only if nothing older has its name. */
function newMethods(): Set<string> {
  const nested = [webassembly.api, javascript.builtins?.Intl].flatMap((group) =>
    group ? membersOf(group) : [],
  );
  const members = [...OWNERS, ...nested]
    .map(([, owner]) => owner)
    .filter(isInAll)
    .flatMap(membersOf);
  const old = new Set(members.flatMap(([name, member]) => (isInAll(member) ? name : [])));
  return new Set(members.flatMap(([name]) => (old.has(name) ? [] : name)));
}

/** @preact/signals gives an effect this key, and does without it. */
const HARMLESS: string = "Symbol.dispose";

const NEW_METHODS: Set<string> = newMethods();

/** What a bundle uses that one of the browsers lacks, unless it defines that name itself or tests for it. */
export function tooNewIn(code: string): string[] {
  const tokens: Token[] = [];
  parse(code, { ecmaVersion: 2023, sourceType: "module", onToken: tokens });
  const words = tokens.map(({ start, end }) => code.slice(start, end));
  const [used, tested, defined] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const [at, word] of words.entries()) {
    const [owner = "", before, after] = [words[at - 2], words[at - 1], words[at + 1]];
    const isMember = before === "." || before === "?.";
    if (after === "in") tested.add(word.slice(1, -1));
    if (after === "?." || after === "&&" || (isMember ? words[at - 3] : before) === "typeof")
      tested.add(word);
    if (!isMember) {
      const global = after === "(" || after === "." || before === "new" ? OWNERS.get(word) : undefined;
      const isMethod = after === "(" && /^[a-z]/.test(word) && (before === "}" || before === "async");
      if (global && !isInAll(global) && !isMethod) used.add(word);
      else defined.add(word);
      continue;
    }
    if (after === "=") defined.add(word);
    const known = words[at - 3] === "." ? undefined : OWNERS.get(INSTANCES[owner] ?? owner);
    const member = known && membersOf(known).find(([name]) => name === word)?.[1];
    if (member && !isInAll(member)) used.add(`${owner}.${word}`);
    else if (!member && after === "(" && NEW_METHODS.has(word)) used.add(`.${word}`);
  }
  used.delete(HARMLESS);
  return [...used].filter(
    (use) => !tested.has(use.replace(/.*\./, "")) && !(use.startsWith(".") && defined.has(use.slice(1))),
  );
}

/** Functions are listed under the types that they make, as `light-dark` is under `color`. */
const CSS_FUNCTIONS: Map<string, Identifier> = new Map(
  [css.types?.color, css.types].flatMap((group) => (group ? membersOf(group) : [])),
);

/** A browser passes over these, and the page is as usable without. */
const NICETIES: RegExp =
  /^(cursor|resize|content-visibility|contain-intrinsic-size|break-after|print-color-adjust|@page)\b/;

/** What a style sheet uses that one of the browsers lacks, outside `@supports` and with no `-webkit-` twin. */
export function tooNewInStyle(text: string): string[] {
  const uses = new Set<string>();
  const check = (use: string, feature: Identifier | undefined): void => {
    if (feature?.__compat && !isInAll(feature)) uses.add(use);
  };
  const root = postcss.parse(text);
  root.walkAtRules("supports", (rule) => void rule.remove());
  root.walk((node) => {
    if (node.type === "atrule") check(`@${node.name}`, css["at-rules"]?.[node.name]);
    if (node.type !== "decl" && node.type !== "comment" && node.parent?.type === "rule") uses.add("nesting");
    if (node.type === "rule")
      for (const [use, name = ""] of node.selector.matchAll(/::?([\w-]+)/g))
        check(use, css.selectors?.[name]);
    if (node.type !== "decl") return;
    const { prop, value, parent } = node;
    if (parent?.some((other) => other.type === "decl" && other.prop === `-webkit-${prop}`)) return;
    check(prop, css.properties?.[prop]);
    check(`${prop}: ${value}`, css.properties?.[prop]?.[value]);
    for (const [use, name = ""] of value.matchAll(/([\w-]+)\(/g)) check(`${use})`, CSS_FUNCTIONS.get(name));
  });
  return [...uses].filter((use) => !NICETIES.test(use));
}
