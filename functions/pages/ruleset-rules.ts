// Rules and changes, as sentences.

import { listed } from "#core/host/basics.ts";
import { type Fragment, html } from "#core/host/markup.ts";
import {
  changeText,
  factionsById,
  type GameChange,
  keysOfSelector,
  lineageOf,
  mayHold,
  type Rule,
  rulesFor,
  ruleText,
  type Selector,
} from "#core/host/models.ts";
import { section } from "./layout.ts";
import { type Reading, shortName, shortProse } from "./ruleset-reading.ts";

export interface Mentions {
  readonly rules: readonly Rule[];
  readonly changes: readonly GameChange[];
}

/** The rules and changes about any of `keys`, and the changes that name any of `causes`, also in their conditions. */
export function mentionsOf(
  { ruleset, faction }: Reading,
  keys: ReadonlySet<string>,
  causes: ReadonlySet<string> = new Set(),
): Mentions {
  const names = (selector: Selector | undefined, among: ReadonlySet<string>): boolean =>
    selector !== undefined && [...keysOfSelector(selector)].some((key) => among.has(key));
  const rules = faction ? [...rulesFor(ruleset, faction).values()] : (ruleset.rules ?? []);
  return {
    rules: rules.filter((rule) =>
      [rule.what, "other" in rule ? rule.other : rule.forEach?.what].some(
        (selector) => !selector?.army && names(selector, keys),
      ),
    ),
    changes: (ruleset.changes ?? []).filter(
      (change) =>
        (names(change.what, keys) ||
          [change.what, change.when, change.when?.joined, change.and, change.and?.joined].some((selector) =>
            names(selector, causes),
          )) &&
        (!faction || mayHold(change, lineageOf(ruleset, faction))),
    ),
  };
}

/** "Only for Reed Host", unless the page is already one faction's. */
export function onlyFor({ ruleset, faction }: Reading, ids: readonly string[] | undefined): string {
  if (faction || !ids) return "";
  const variants = ruleset.factions?.some(
    ({ id, basedOn = id }) => ids.includes(basedOn) && !ids.includes(id),
  );
  return `Only for ${listed(ids, (id) => shortName(factionsById(ruleset).get(id)?.name ?? id))}${variants ? ", with variants" : ""}.`;
}

export function rulesSection(reading: Reading, title: string, rules: readonly Rule[]): Fragment {
  return sentences(reading, title, rules, (rule) => {
    const note = [rule.message, onlyFor(reading, rule.factions)].filter(Boolean).join(" ");
    return [shortProse(ruleText(rule)), note && html` <small>${shortProse(note)}</small>`];
  });
}

export function changesSection(reading: Reading, changes: readonly GameChange[]): Fragment {
  return sentences(reading, "Changes", changes, (change) => shortProse(changeText(change)));
}

function sentences<Item>(
  { room }: Reading,
  title: string,
  items: readonly Item[],
  say: (item: Item) => Fragment,
): Fragment {
  const lines = room.each(items, (item) => html`<li>${say(item)}</li>`);
  return lines.length > 0 && section(title, undefined, html`<ul class="statements">${lines}</ul>`);
}
