// What every page of a ruleset is drawn from, and how they lead to one another.

import { clip, LIMITS } from "#core/host/basics.ts";
import { type Html, html } from "#core/host/markup.ts";
import type { Faction, Ruleset, Unit } from "#core/host/models.ts";
import { builderPath, pathOf } from "../contract/shelves.ts";
import type { Revision } from "../stores/catalogue.ts";
import type { PageRoom } from "./ruleset-room.ts";

export interface Reading {
  readonly revision: Revision;
  readonly isNewest: boolean;
  readonly ruleset: Ruleset;
  /** The one through whose eyes it is read. */
  readonly faction?: Faction;
  readonly page: number;
  readonly room: PageRoom;
}

export type Leaf = "faction" | "unit" | "list" | "glossary" | "search";

const LONGEST_NAME: number = 200;
const LONGEST_PROSE: number = 10_000;

export function shortName(name: string): string {
  return clip(name, LONGEST_NAME);
}

export function shortProse(text: string): string {
  return clip(text, LONGEST_PROSE);
}

/** Names go in the query: in a path, browsers and the gateway would take their dots, slashes and escapes for their own. */
export function leafUrl(
  { revision }: Reading,
  leaf: Leaf,
  query: Readonly<Record<string, string | undefined>> = {},
): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `${pathOf(revision)}/${leaf}${given.length > 0 ? `?${new URLSearchParams(given)}` : ""}`;
}

export function unitUrl(reading: Reading, { uid }: Unit): string {
  return leafUrl(reading, "unit", { id: uid, faction: reading.faction?.id });
}

/** A list has only a name, which may be too long for a URL. */
export function listId(name: string): string {
  return clip(name, LIMITS.uidLength);
}

export function listUrl(reading: Reading, name: string): string {
  return leafUrl(reading, "list", { id: listId(name), faction: reading.faction?.id });
}

export function link(url: string, name: string): Html {
  return html`<a href="${url}">${shortName(name)}</a>`;
}

export function factionLink(reading: Reading, { id, name }: Faction): Html {
  return link(leafUrl(reading, "faction", { id }), name);
}

export function listLink(reading: Reading, name: string): Html {
  return link(listUrl(reading, name), name);
}

export function buildButton({ ruleset, isNewest, faction }: Reading): Html {
  if (faction?.isPlayable === false)
    return html`<span class="soft">Not played by itself: it is a base or an ally of other factions.</span>`;
  const path = builderPath(ruleset.uid, isNewest ? undefined : ruleset.revision);
  return html`<a class="button" href="${path}${faction && `#${new URLSearchParams({ faction: faction.id })}`}">Build an army</a>`;
}
