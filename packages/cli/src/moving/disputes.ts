import { isKind } from "#core/host/reports.ts";
import { familyOf, isSeats } from "#functions/stores/items.ts";
import type { Item } from "#functions/stores/table.ts";

/** Items go in after those that they rest on, so that a server is sound at each moment. Others come before the last. */
const ORDER: readonly (readonly string[])[] = [
  ["publishers", "purged"],
  ["owner"],
  ["ruleset", "box"],
  ["tournament", "link"],
  [],
  ["names", "entries"],
];

export const TURNS: number[] = [...ORDER.keys()];

export function turnOf(item: Item): number {
  const turn = isSeats(item) ? -1 : ORDER.findIndex((families) => families.includes(familyOf(item)));
  return turn < 0 ? ORDER.length - 2 : turn;
}

export function labelOf({ pk, sk }: Item): string {
  return `${pk?.S} ${sk?.S}`;
}

/**
 * The labels of the items that give this one its meaning. Where the server has others, a name stands for another
 * publisher or another game there, who must not get this one's revisions, lists or events.
 */
export function restsOn(item: Item): string[] {
  const [family, { pk, sk, publisher, owner, uid, ruleset, revision, id }] = [familyOf(item), item];
  const named = pk?.S?.slice(family.length + 1);
  const own: Record<string, string[]> = {
    ruleset: [`owner#${pk?.S} all`],
    box: [`owner#${pk?.S} ${sk?.S}`],
    link: [`ruleset#${uid?.S} ${revision?.N}`],
    links: [`link#${id?.S} army`],
    tournament: [`ruleset#${ruleset?.S} ${revision?.N}`],
    tournaments: [`publishers ${named}`],
    uploads: [`publishers ${named}`],
  };
  // A revision's publisher is only who uploaded it, and may have handed it over since.
  return [...(own[family] ?? []), ...(isKind(family) ? [] : [`publishers ${(publisher ?? owner)?.S}`])];
}

/** The labels of the owners under which both sides have one same revision: the same work, whoever holds it now. */
export function sharedWorks(items: readonly Item[], others: readonly Item[]): Set<string> {
  const revisionsIn = (some: readonly Item[]): Item[] => some.filter((item) => isKind(familyOf(item)));
  const digests = new Map(revisionsIn(others).map((item) => [labelOf(item), item.digest?.S]));
  return new Set(
    revisionsIn(items)
      .filter((item) => digests.get(labelOf(item)) === item.digest?.S)
      .flatMap(restsOn),
  );
}

/** The tournament that an item is part of, by the label of its terms. */
export function partOf(item: Item): string | undefined {
  return ["tournament", "entries", "lists"].includes(familyOf(item))
    ? `tournament#${item.pk?.S?.split("#")[1]} terms`
    : undefined;
}
