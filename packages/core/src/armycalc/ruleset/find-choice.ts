import { append, indexed, SHORT_LIST } from "../../indexed.ts";
import type { Choice, Option, Part, Unit } from "./model.ts";

/** Where a choice stands. */
export interface Slot {
  readonly choice: Choice;
  readonly holder: Part;
  readonly position: number;
}

/** A choice in the order of the file, among all that lie under one unit or option, looking through groups. */
interface Ranked extends Slot {
  readonly rank: number;
  readonly depth: number;
}

/** Of more namesakes than this, which are an error in any case, the nearest is not sought further. */
const MOST_NAMESAKES: number = 100;

const positionsByUid = indexed((choices: readonly Choice[]) => {
  const positions = new Map<string, number>();
  for (const [position, { uid }] of choices.entries())
    if (uid && !positions.has(uid)) positions.set(uid, position);
  return positions;
});

/** One index serves an owner and all its groups: an index for each would multiply their depth by their size. */
const throughGroups = indexed((owner: Unit | Option) => {
  const byUid = new Map<string, Ranked[]>();
  const spans = new Map<Part, readonly [number, number]>();
  let rank = 0;
  const visit = (holder: Part, depth: number): void => {
    const first = rank;
    for (const [position, choice] of holder.options.entries()) {
      const ranked = { choice, holder, position, rank: rank++, depth };
      if (choice.uid && depth > 0) append(byUid, choice.uid, ranked);
      if (choice.kind === "group" && choice.options.length > 0) visit(choice, depth + 1);
    }
    spans.set(holder, [first, rank]);
  };
  visit(owner, 0);
  return { byUid, spans };
});

/**
 * The choice with a uid in `owner`, or in one of its groups. Since an army may leave groups out, it is also
 * sought in the groups inside. The nearest wins; it is ambiguous if it lies in such a group and has a namesake.
 */
export function findChoice(
  owner: Unit | Option,
  scope: Part,
  uid: string,
): (Slot & { readonly ambiguous: boolean }) | undefined {
  const { options } = scope;
  const position =
    options.length > SHORT_LIST
      ? (positionsByUid(options).get(uid) ?? -1)
      : options.findIndex((choice) => uid !== "" && choice.uid === uid);
  const choice = options[position];
  if (choice) return { choice, holder: scope, position, ambiguous: false };
  const inScope = inGroupsOf(owner, scope, uid);
  const [nearest] = inScope.sort((a, b) => a.depth - b.depth);
  return nearest && { ...nearest, ambiguous: inScope.length > 1 };
}

/** Another choice that an army could mean by the uid of `part` in this scope. */
export function namesakeOf(owner: Unit | Option, scope: Part, part: Part): Slot | undefined {
  const found = findChoice(owner, scope, part.uid);
  if (found?.choice !== part) return found;
  return found.ambiguous
    ? inGroupsOf(owner, scope, part.uid).find(({ choice }) => choice !== part)
    : undefined;
}

function inGroupsOf(owner: Unit | Option, scope: Part, uid: string): Ranked[] {
  const { byUid, spans } = throughGroups(owner);
  const [first, end] = spans.get(scope) ?? [0, 0];
  const namesakes = byUid.get(uid) ?? [];
  const from = countBefore(namesakes, first);
  return namesakes.slice(from, Math.min(countBefore(namesakes, end), from + MOST_NAMESAKES));
}

function countBefore(sorted: readonly Ranked[], rank: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle]?.rank ?? rank) < rank) low = middle + 1;
    else high = middle;
  }
  return low;
}
