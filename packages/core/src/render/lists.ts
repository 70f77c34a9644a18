import { oneLine } from "../text/wording.ts";
import type { Roster, RosterLine } from "./roster.ts";

/** How one kind of markup writes the parts of a list. All but `escape` take text that is already escaped. */
interface Dialect {
  readonly escape: (text: string) => string;
  readonly title: (text: string) => string;
  readonly heading: (text: string) => string;
  readonly strong: (text: string) => string;
  readonly link: (url: string) => string;
  /** Each item is its own line followed by those of the list inside it. */
  readonly list: (items: readonly (readonly string[])[]) => string[];
}

const same = (text: string): string => text;

function indentedList(items: readonly (readonly string[])[]): string[] {
  return items.flatMap(([first, ...inner]) => [`- ${first}`, ...inner.map((line) => `  ${line}`)]);
}

export const PLAIN_TEXT: Dialect = {
  escape: same,
  title: (text) => `${text}\n${"=".repeat(Math.min(text.length, 72))}`,
  heading: (text) => `== ${text} ==`,
  strong: same,
  link: same,
  list: indentedList,
};

export const MARKDOWN: Dialect = {
  escape: (text) => text.replace(/[\\`*_[\]<>#|~&!$]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&"),
  title: (text) => `# ${text}`,
  heading: (text) => `## ${text}`,
  strong: (text) => `**${text}**`,
  link: (url) => `<${url}>`,
  list: indentedList,
};

export const BBCODE: Dialect = {
  // Forums agree on no escape. A zero-width space after the bracket is unseen, and none reads it as a tag.
  escape: (text) => text.replace(/\[(?=\s*[a-z/*])/gi, "[\u200b"),
  title: (text) => `[b][u]${text}[/u][/b]`,
  heading: (text) => `[b]${text}[/b]`,
  strong: (text) => `[b]${text}[/b]`,
  link: (url) => `[url]${url}[/url]`,
  list: (items) =>
    items.length === 0
      ? []
      : ["[list]", ...items.flatMap(([first, ...inner]) => [`[*]${first}`, ...inner]), "[/list]"],
};

export function armyAsList(roster: Roster, dialect: Dialect, link: string | undefined): string {
  const { title, heading, strong, list } = dialect;
  const text = (value: string): string => dialect.escape(oneLine(value).trim());
  const item = (line: RosterLine, emphasis: (text: string) => string): string[] => [
    `${emphasis(text(line.label))} (${line.price})`,
    ...list(line.options.map((option) => item(option, same))),
  ];
  const blocks = [
    title(text(roster.name)),
    `${strong(roster.verdict)} · ${roster.total} · ${text(roster.ruleset)}`,
    list(roster.findings.map(({ severity, message }) => [`${severity}: ${text(message)}`])).join("\n"),
    ...roster.sections.flatMap(({ category, price, units }) => [
      heading(`${text(category)} (${price})`),
      list(units.map((unit) => item(unit, strong))).join("\n"),
    ]),
    link && dialect.link(link),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
