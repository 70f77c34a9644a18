// What a search of one ruleset finds.

import { append, folded } from "#core/host/basics.ts";
import {
  type Choice,
  eachOwnChoice,
  type Faction,
  optionsOfLists,
  type Part,
  type Ruleset,
  type Term,
  type Unit,
} from "#core/host/models.ts";
import { termsInOrder } from "./ruleset-glossary.ts";

/** What has a page with options on it. */
export type OptionOwner = Unit | { readonly kind: "list"; readonly name: string };

export type Hit = { readonly name: string } & (
  | { readonly kind: "faction"; readonly faction: Faction }
  | { readonly kind: "unit" | "list" | "option"; readonly owner: OptionOwner }
  | { readonly kind: "term"; readonly entry: Term; readonly position: number }
  | { readonly kind: "profile"; readonly table: string; readonly owners: readonly OptionOwner[] }
);

/** All whose names have every word, kind by kind, and in each kind a whole name first. Options, of which there are most, are last. */
export function hitsIn(ruleset: Ruleset, search: string): Hit[] {
  const whole = folded(search);
  const words = whole.split(/\s+/);
  const matches = ({ name }: { readonly name: string }): boolean => {
    const text = folded(name);
    return words.every((word) => text.includes(word));
  };
  const lists = (ruleset.lists ?? []).map(({ name }) => ({ kind: "list", name }) as const);
  const [options, bringers]: [Hit[], Map<string, OptionOwner[]>] = [[], new Map()];
  for (const owner of [...lists, ...ruleset.units]) {
    const parts = partsOf(ruleset, owner);
    const names = parts.filter((part) => part.kind === "option" && matches(part)).map(({ name }) => name);
    for (const name of new Set(names)) options.push({ kind: "option", name, owner });
    const profiles = parts.flatMap((part) => part.profiles?.filter(matches) ?? []);
    for (const key of new Set(profiles.map(({ table, name }) => `${table}\n${name}`)))
      append(bringers, key, owner);
  }
  const kinds: Hit[][] = [
    (ruleset.factions ?? [])
      .filter(matches)
      .map((faction) => ({ kind: "faction", name: faction.name, faction })),
    ruleset.units.filter(matches).map((owner) => ({ kind: "unit", name: owner.name, owner })),
    lists.filter(matches).map((owner) => ({ kind: "list", name: owner.name, owner })),
    termsInOrder(ruleset).flatMap((entry, position) =>
      matches({ name: entry.term }) ? { kind: "term", name: entry.term, entry, position } : [],
    ),
    (ruleset.tables ?? []).flatMap(({ name: table, rows }) =>
      rows.filter(matches).map(({ name }) => ({
        kind: "profile",
        name,
        table,
        owners: bringers.get(`${table}\n${name}`) ?? [],
      })),
    ),
    options,
  ];
  const isWhole = ({ name }: Hit): boolean => folded(name) === whole;
  return kinds.flatMap((hits) => hits.filter(isWhole).concat(hits.filter((hit) => !isWhole(hit))));
}

/** Those that its page shows. */
function partsOf(ruleset: Ruleset, owner: OptionOwner): Part[] {
  const isUnit = owner.kind === "unit";
  const parts: Part[] = isUnit ? [owner] : [];
  const holder = isUnit ? owner : { options: optionsOfLists(ruleset).get(owner.name) ?? [] };
  eachOwnChoice(holder, (choice: Choice) => parts.push(choice));
  return parts;
}
