import Big from "big.js";
import { XMLBuilder } from "fast-xml-parser";
import { nestedUnder, type SelectedItem, type Selection } from "./selection.ts";

type XmlNode = Record<string, unknown>;

/** Characters that XML 1.0 cannot hold in any form. Only an army given as JSON can have them. */
const FORBIDDEN: RegExp = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** One element a line and no indentation, as ArmyCalc's editor writes, so that line numbers carry over. */
const builder = new XMLBuilder({
  preserveOrder: true,
  format: true,
  indentBy: "",
  ignoreAttributes: false,
  maxNestedTags: 1000,
});

export interface TwaHeader {
  readonly name?: string;
  readonly size?: number;
  /** The one that it was found to have, if it names none. */
  readonly faction?: { readonly id: string };
  readonly ruleset: { readonly uid: string; readonly revision?: number; readonly name?: string };
}

/** Writes what the army holds, even uids that the ruleset lacks, under a header that says how it was checked. */
export function writeTwa(
  { ruleset, faction, forOpponent, units, file }: Selection,
  army: TwaHeader,
  faults: readonly string[] = file?.unread ?? [],
): string {
  const { name, uid, revision } = army.ruleset;
  const extras = [
    ...leaf("faction", faction ?? army.faction?.id),
    ...leaf("forOpponent", forOpponent && "yes"),
    ...faults.flatMap((text) => leaf("unread", text)),
  ];
  const md5 = ruleset?.revision === revision ? file?.md5 : undefined;
  const content = [
    {
      ruleset: [
        ...leaf("name", name),
        ...leaf("uid", uid),
        ...leaf("revision", revision),
        ...leaf("filemd5", md5),
      ],
    },
    ...leaf("name", army.name),
    ...leaf("size", army.size),
    { units: units.map((unit) => ({ unit: itemContent(unit) })) },
    ...(extras.length > 0 ? [{ extraParams: extras }] : []),
  ];
  const xml: string = builder.build([{ army: content, ":@": { "@_xmlns": "armycalc", "@_version": "2.0" } }]);
  return `<?xml version="1.0" encoding="utf-8"?>\n${xml.trim()}\n`;
}

function leaf(name: string, value: string | number | undefined): XmlNode[] {
  if (value === undefined) return [];
  // The readers take no exponent.
  const text = typeof value === "number" ? new Big(value).toFixed() : value.replace(FORBIDDEN, "\uFFFD");
  return [{ [name]: [{ "#text": text }] }];
}

function itemContent(item: SelectedItem): XmlNode[] {
  const { uid, isGroup, count, nickname, notes, joins } = item;
  return [
    ...leaf("uid", uid),
    ...leaf("count", isGroup ? 1 : count),
    ...leaf("nickname", nickname || undefined),
    ...leaf("notes", notes || undefined),
    ...leaf("joins", joins),
    ...nestedUnder(item).map((inner) => ({ [inner.isGroup ? "bonuses" : "bonus"]: itemContent(inner) })),
  ];
}

/** A comment can hold no two dashes together, and has no escapes. */
export function xmlComment(text: string): string {
  return `<!-- ${text.replace(FORBIDDEN, "\uFFFD").replace(/-(?=-)/g, "- ")} -->`;
}
