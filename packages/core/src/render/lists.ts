import type { Finding } from "../findings/finding.ts";
import { verdictNote, verdictText } from "../report/verdict.ts";
import {
  findingsByPlace,
  pricedLines,
  type Roster,
  type RosterLine,
  type RosterUnit,
} from "../roster/roster.ts";
import { CHANGE_MARK } from "../roster/stats.ts";
import { oneLine } from "../text/wording.ts";
import { armyForDiscord } from "./discord.ts";
import {
  factionText,
  inBrackets,
  labelOf,
  optionPrice,
  pointsText,
  rulesetText,
  sheetLines,
  TERMS_HEADING,
  termNames,
  totalText,
  unitPrice,
} from "./phrases.ts";
import { byteLimitOf, type Setting } from "./setting.ts";
import { outweighs, TooLarge } from "./weight.ts";

/** How one kind of markup writes the parts of a list. All but `escape` take text that is already escaped. */
interface Dialect {
  readonly escape: (text: string) => string;
  readonly title: (text: string) => string;
  readonly heading: (text: string) => string;
  readonly strong: (text: string) => string;
  readonly link: (url: string) => string;
  /** What begins an item, at each depth. */
  readonly bullet: (depth: number) => string;
  /** A post on a forum gives special rules by name alone. */
  readonly isChat?: true;
  /** The lines before and after a list, if it has any. */
  readonly brackets?: readonly [string, string];
}

const same = (text: string): string => text;

const indented = (depth: number): string => `${"  ".repeat(depth)}- `;

const PLAIN_TEXT: Dialect = {
  escape: same,
  title: (text) => `${text}\n${"=".repeat(Math.min(text.length, 72))}`,
  heading: (text) => `== ${text} ==`,
  strong: same,
  link: same,
  bullet: indented,
};

const MARKDOWN: Dialect = {
  escape: (text) => text.replace(/[\\`*_[\]<>#|~&!$]|^[-+=]/g, "\\$&").replace(/^(\d+)([.)])/, "$1\\$2"),
  title: (text) => `# ${text}`,
  heading: (text) => `## ${text}`,
  strong: (text) => `**${text}**`,
  link: (url) => `<${url}>`,
  bullet: indented,
};

const BBCODE: Dialect = {
  // Forums agree on no escape. A zero-width space after the bracket is unseen, and none reads it as a tag.
  escape: (text) => text.replace(/\[(?=\s*[a-z/*])/gi, "[\u200b"),
  title: (text) => `[b][u]${text}[/u][/b]`,
  heading: (text) => `[b]${text}[/b]`,
  strong: (text) => `[b]${text}[/b]`,
  link: (url) => `[url]${url}[/url]`,
  bullet: () => "[*]",
  isChat: true,
  brackets: ["[list]", "[/list]"],
};

export type TextFormat = "text" | "markdown" | "bbcode" | "discord";

type TextSetting = Pick<Setting, "hosting" | "maxBytes">;

type TextRenderer = (roster: Roster, setting: TextSetting) => string | TooLarge;

/** The formats for pasting, which a browser can write too. */
export const TEXT_RENDERERS: Readonly<Record<TextFormat, TextRenderer>> = {
  text: (roster, setting) => armyAsList(roster, PLAIN_TEXT, setting),
  markdown: (roster, setting) => armyAsList(roster, MARKDOWN, setting),
  bbcode: (roster, setting) => armyAsList(roster, BBCODE, setting),
  discord: (roster, { hosting }) => armyForDiscord(roster, hosting),
};

function armyAsList(roster: Roster, dialect: Dialect, setting: TextSetting): string | TooLarge {
  const { title, heading, strong, bullet, brackets } = dialect;
  const limit = byteLimitOf(setting);
  const line = ({ name }: RosterLine, depth: number): number =>
    bullet(depth).length + name.length + " (free)".length;
  if (outweighs(roster, { line, character: 1 }, limit)) return TooLarge.bytes(limit);

  const text = (value: string): string => dialect.escape(oneLine(value).trim());
  const price = (value: string): string => value.replace(CHANGE_MARK, dialect.escape);
  const list = (items: readonly string[]): string =>
    (brackets && items.length > 0 ? [brackets[0], ...items, brackets[1]] : items).reduce(
      (lines, item) => (lines ? `${lines}\n${item}` : item),
      "",
    );
  const item = (each: RosterLine | RosterUnit, depth: number): string => {
    const label = text(labelOf(each));
    const own =
      depth === 0
        ? strong(label) + inBrackets(price(unitPrice(each)))
        : label + inBrackets(price(optionPrice(each)));
    const unit = "tables" in each ? each : undefined;
    const notes = unit?.notes ? [`${bullet(depth + 1)}Notes: ${text(unit.notes)}`] : [];
    const inner = list([
      ...(unit ? pricedLines(unit) : each.options).map((option) => item(option, depth + 1)),
      ...(unit ? sheetLines(unit) : []).map((said) => bullet(depth + 1) + text(said)),
      ...notes,
    ]);
    return `${bullet(depth)}${own}${inner && `\n${inner}`}`;
  };
  const link = setting.hosting?.url;
  const note = verdictNote(roster);
  const { above, below } = findingsByPlace(roster);
  const said = (findings: readonly Finding[]): string =>
    list(findings.map(({ severity, message }) => `${bullet(0)}${severity}: ${text(message)}`));
  const entries = roster.terms.map(
    (entry) =>
      `${bullet(0)}${strong(text(entry.term))}${entry.text && `: ${text(entry.text)}`}${entry.link ? ` ${dialect.link(encodeURI(entry.link).replaceAll("%25", "%"))}` : ""}`,
  );
  const names = termNames(roster);
  const glossary = !names ? [] : dialect.isChat ? [text(names)] : [heading(TERMS_HEADING), list(entries)];
  const blocks = [
    title(text(roster.name)),
    `${strong(verdictText(roster.valid, roster))}${note && ` (${text(note)})`} · ${totalText(roster)} · ${text(factionText(roster) + rulesetText(roster))}`,
    said(above),
    ...roster.sections.flatMap(({ category, points, units }) => [
      heading(text(category) + inBrackets(pointsText(points))),
      list(units.map((unit) => item(unit, 0))),
    ]),
    ...glossary,
    said(below),
    link && dialect.link(link),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
