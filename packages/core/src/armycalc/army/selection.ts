// What a player has chosen, as plain data. Readers make it from a file, and the builder holds it.

import type { Findings } from "../../findings/findings.ts";
import type { Spot } from "../../text/source.ts";

export interface Selection {
  readonly name?: string;
  readonly size?: number;
  readonly ruleset?: { readonly uid?: string; readonly revision?: number };
  /** Its id. */
  readonly faction?: string;
  readonly units: readonly SelectedItem[];
  /** Its notes and secret options were left out, so it cannot be checked. */
  readonly forOpponent?: true;
  /** Present if it was read from a file. */
  readonly file?: ArmyFile;
}

export interface SelectedItem {
  readonly uid: string;
  /** What it was last called, which is shown only if the ruleset lacks it. */
  readonly name?: string;
  readonly count?: number;
  readonly nickname?: string;
  readonly notes?: string;
  /** The position of the unit that this one has joined. */
  readonly joins?: number;
  /** The uid of an option's group, and those of the groups around that. Needed only to tell namesakes apart. */
  readonly group?: string;
  readonly within?: readonly string[];
  readonly options?: readonly SelectedItem[];
  /** As a .twa has it: the group itself, around what is taken from it. */
  readonly isGroup?: boolean;
  /** Where a file has its parts. */
  readonly places?: Partial<Record<"uid" | "count" | "group" | "joins" | "object", Spot>> & {
    readonly within?: readonly Spot[];
  };
}

/** What an army's file says beside what was chosen. */
export interface ArmyFile {
  readonly md5?: string;
  /** The size as it is spelt. */
  readonly sizeText?: string;
  /** The faults of the file that this one was exported from, which the export could not carry. */
  readonly unread: readonly string[];
  readonly places: Readonly<Record<"size" | "uid" | "revision" | "md5" | "faction", Spot>>;
}

/** An army as its file has it. */
export type Draft = Selection & Required<Pick<Selection, "ruleset" | "file">>;

export interface ArmyReading {
  readonly source: string;
  readonly findings: Findings;
  /** Absent if it could not be read. */
  readonly draft?: Draft;
}

/** The player's own words on a unit, with no key for those that are not given. */
export function wordsOf({
  nickname,
  notes,
}: Partial<SelectedItem> = {}): Pick<SelectedItem, "nickname" | "notes"> {
  return {
    ...(nickname?.trim() && { nickname: nickname.trim() }),
    ...(notes?.trim() && { notes: notes.trim() }),
  };
}

/** What is under an item, with each option inside the groups that it names, as in a .twa. */
export function nestedUnder({ options = [], isGroup }: SelectedItem): readonly SelectedItem[] {
  return isGroup || !options.some(({ group }) => group) ? options : joined(options.map(inItsGroups));
}

function inItsGroups(item: SelectedItem): SelectedItem {
  const { group, within = [], places } = item;
  if (!group) return item;
  return [...within, group].reduceRight(
    (inner, uid, depth): SelectedItem => ({
      uid,
      isGroup: true,
      options: [inner],
      places: places && { uid: places.within?.[depth] ?? places.group },
    }),
    item,
  );
}

function joined(items: readonly SelectedItem[]): SelectedItem[] {
  const members = new Map<string, SelectedItem[]>();
  const firsts = items.filter(({ uid, isGroup, options = [] }) => {
    const earlier = isGroup && members.get(uid);
    if (earlier) earlier.push(...options);
    else if (isGroup) members.set(uid, [...options]);
    return !earlier;
  });
  return firsts.map((item) =>
    item.isGroup ? { ...item, options: joined(members.get(item.uid) ?? []) } : item,
  );
}

/** The options among nested items, each with the uids of its groups, outermost first. */
export function flattened(
  items: readonly SelectedItem[],
  groups: readonly string[] = [],
): [SelectedItem, readonly string[]][] {
  return items.flatMap((item) =>
    item.isGroup ? flattened(nestedUnder(item), item.uid ? [...groups, item.uid] : groups) : [[item, groups]],
  );
}

/** How a selection names an option's groups. */
export type Way = Pick<SelectedItem, "group" | "within">;

export function wayThrough(groups: readonly string[]): Way {
  return {
    ...(groups.length > 0 && { group: groups.at(-1) }),
    ...(groups.length > 1 && { within: groups.slice(0, -1) }),
  };
}
