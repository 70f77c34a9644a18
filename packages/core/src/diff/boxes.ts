import type { BoxManifest, PieceManifest, TrayManifest } from "../box/manifest.ts";
import { pieceName, trayName } from "../box/naming.ts";
import { type Change, type Changes, collectChanges } from "./changes.ts";

/** Trays are matched by name and pieces by artwork, or else by position. Saved games go by position alone. */
export function diffBoxes(before: BoxManifest, after: BoxManifest): Changes {
  const pairs = pairUp(before.trays, after.trays, [
    (a, b) => a.type === b.type && a.tName === b.tName,
    (a, b) => a.type === b.type && a.index === b.index,
  ]);
  const changes = pairs.flatMap(({ old, next }): Change[] => {
    const tray = next?.value ?? old?.value;
    if (!tray) return [];
    const change = (type: Change["type"], what: string): Change => ({
      type,
      subject: "tray",
      message: `The tray ${trayName(named(tray))} ${what}.`,
      breaking: type !== "added",
      tray: tray.index,
    });
    if (!old) return [change("added", "is added")];
    if (!next) return [change("removed", "is removed")];
    return [
      ...(old.index === next.index || old.value.index === tray.index
        ? []
        : [change("reordered", `is reordered: it was tray ${old.value.index}`)]),
      ...(entriesSwapped(old.value, tray)
        ? [
            {
              ...change("reordered", "has the same entries in another order, though its sheet is unchanged"),
              breaking: false,
            },
          ]
        : []),
      ...diffPieces(old.value, tray),
    ];
  });
  return collectChanges(before.version, after.version, changes);
}

function named({ index, tName, type }: TrayManifest): Parameters<typeof pieceName>[0] {
  return { index, name: tName, type };
}

function entriesSwapped(old: TrayManifest, next: TrayManifest): boolean {
  const entries = ({ pieces }: TrayManifest): string[] =>
    pieces.map(({ dups, rots, flip }) => `${dups} ${rots} ${flip}`);
  const sameSheet = old.pieces.every(
    ({ fingerprint }, index) => next.pieces[index]?.fingerprint === fingerprint,
  );
  return (
    sameSheet &&
    entries(old).join() !== entries(next).join() &&
    entries(old).sort().join() === entries(next).sort().join()
  );
}

function diffPieces(oldTray: TrayManifest, tray: TrayManifest): Change[] {
  const sameArt = (a: PieceManifest, b: PieceManifest): boolean =>
    a.fingerprint !== undefined && a.fingerprint === b.fingerprint;
  const pairs = pairUp(oldTray.pieces, tray.pieces, [
    (a, b, i, j) => i === j && sameArt(a, b),
    sameArt,
    (_a, _b, i, j) => i === j,
  ]);
  return pairs.flatMap(({ old, next }) => {
    const piece = next?.index ?? old?.index ?? 0;
    const change = (
      type: Change["type"],
      what: string,
      values?: Pick<Change, "before" | "after">,
    ): Change => ({
      type,
      subject: "piece",
      message: `${pieceName(named(tray), piece)} ${what}.`,
      breaking: type === "removed" || type === "reordered",
      tray: tray.index,
      piece,
      ...values,
    });
    if (!old) return [change("added", "is added")];
    if (!next) return [change("removed", "is removed")];
    const changes =
      old.index === piece
        ? []
        : [
            change("reordered", `is reordered: it was at position ${old.index}`, {
              before: { piece: old.index },
              after: { piece },
            }),
          ];
    for (const [type, key] of [
      ["supply", "dups"],
      ["rotations", "rots"],
    ] as const) {
      const [was, is] = [old.value[key], next.value[key]];
      if (was === undefined || is === undefined || was === is) continue;
      changes.push(
        change(type, `changes its ${type} from ${was || "unlimited"} to ${is || "unlimited"}`, {
          before: { [key]: was },
          after: { [key]: is },
        }),
      );
    }
    return changes;
  });
}

interface Placed<T> {
  readonly index: number;
  readonly value: T;
}

/** Pairs the items of two lists by each test in turn. What is left over stands alone. */
function pairUp<T>(
  olds: readonly T[],
  nexts: readonly T[],
  tests: ((a: T, b: T, i: number, j: number) => boolean)[],
): { old?: Placed<T>; next?: Placed<T> }[] {
  const pairs = olds.map((value, index): { old: Placed<T>; next?: Placed<T> } => ({ old: { index, value } }));
  const free = new Set(nexts.map((value, index) => ({ index, value })));
  for (const test of tests) {
    for (const pair of pairs.filter(({ next }) => !next)) {
      pair.next = [...free].find(({ index, value }) => test(pair.old.value, value, pair.old.index, index));
      if (pair.next) free.delete(pair.next);
    }
  }
  return [...pairs, ...[...free].map((next) => ({ next }))];
}
