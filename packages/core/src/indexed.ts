/** Builds an index on first use and keeps it while its subject lives, so a large subject is no slower to use. */
export function indexed<Subject extends object, Index>(
  build: (subject: Subject) => Index,
): (subject: Subject) => Index {
  const indexes = new WeakMap<Subject, Index>();
  return (subject) => {
    const known = indexes.get(subject);
    if (known !== undefined) return known;
    const index = build(subject);
    indexes.set(subject, index);
    return index;
  };
}

/** To search a list no longer than this is quicker than to keep an index of it. */
export const SHORT_LIST: number = 8;

/** Adds to the list under a key, which is made if there is none. */
export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}
