import { boxPartText, trayText } from "../findings/words/box.ts";
import { groupedBy } from "../indexed.ts";
import type { Change, Changes, Property } from "../report/changes.ts";
import { ChangeList, differences, harmless } from "../report/changes.ts";
import type { BoxManifest } from "../report/subject.ts";
import { listed, quote } from "../text/wording.ts";
import { lookAlike, lookOf } from "./fingerprint.ts";
import type { PieceManifest, SurfaceManifest, TrayManifest } from "./manifest.ts";
import { pieceOf } from "./naming.ts";

/** A part of a box, beside the box that has its picture. */
type Within<Part> = readonly [BoxManifest, Part | undefined];

const PICTURE: Property<Within<SurfaceManifest>> = [
  "picture",
  ([{ sheets }, part]) => sheets.find(({ source }) => source === part?.sheet)?.path,
  "unshown",
];
const measures = <Part>(...keys: (keyof Part & string)[]): Property<Within<Part>>[] =>
  keys.map((key) => [key, ([, part]) => part?.[key] as string | number | undefined]);

const BOX: readonly Property<BoxManifest>[] = [
  ["bname", ({ bname }) => bname],
  ["author", ({ author }) => author],
  ["links", ({ links }) => JSON.stringify(links), "unshown"],
];
const SURFACE: readonly Property<Within<SurfaceManifest>>[] = [
  PICTURE,
  ...measures<SurfaceManifest>("orientation", "xStart", "xStep", "yStart", "yStep"),
];
const TRAY: readonly Property<Within<TrayManifest>>[] = measures<TrayManifest>(
  "tName",
  "xStart",
  "xStep",
  "xSize",
  "yStart",
  "yStep",
  "ySize",
);

/** Trays are matched by name and pieces by artwork, or else by position. Saved games go by position alone. */
export function diffBoxes(before: BoxManifest, after: BoxManifest, most?: number): Changes {
  const pairs = pairUp(before.trays, after.trays, [
    ({ type, tName }) => `${type} ${tName}`,
    ({ type, index }) => `${type} ${index}`,
  ]);
  const changes = pairs.flatMap(({ old, next }): Change[] => {
    const tray = next?.value ?? old?.value;
    if (!tray) return [];
    const change = (type: Change["type"], what: string, breaking = false): Change => ({
      type,
      subject: "tray",
      message: `The tray ${trayText(named(tray))} ${what}.`,
      breaking,
      tray: tray.index,
    });
    if (!old) return [change("added", "is added")];
    if (!next) return [change("removed", "is removed", true)];
    // A piece that comes, goes, moves or is redrawn accounts for a changed sheet, if all its sides were compared.
    const isSheetExplained =
      old.value.pieces.every(({ sideFingerprints }) => sideFingerprints) &&
      (old.value.pieces.length !== tray.pieces.length ||
        !frontsStay(old.value, tray) ||
        old.value.pieces.some((piece, index) => redrawnSides(piece, tray.pieces[index]).length > 0));
    const what = differences<Within<TrayManifest>>(
      [before, old.value],
      [after, tray],
      isSheetExplained ? TRAY : [PICTURE, ...TRAY],
    );
    return [
      ...(old.index === next.index || old.value.index === tray.index
        ? []
        : [change("reordered", `is reordered: it was tray ${old.value.index}`, true)]),
      ...(entriesSwapped(old.value, tray)
        ? [change("reordered", "has the same entries in another order, though its sheet is unchanged")]
        : []),
      ...(what ? [change("changed", `changes its ${what}`)] : []),
      ...diffPieces(old.value, tray),
    ];
  });
  const list = new ChangeList(most);
  const wholes = [
    ["box", differences(before, after, BOX)],
    ["map", differences([before, before.board], [after, after.board], SURFACE)],
    ["market", differences([before, before.market], [after, after.market], SURFACE)],
  ];
  for (const [name, what] of wholes)
    if (what) list.add(harmless("changed", "box", `The ${name} changes its ${what}.`));
  for (const change of changes) list.add(change);
  return list.between(before.version, after.version);
}

function named({ index, tName, type }: TrayManifest): Parameters<typeof pieceOf>[0] {
  return { index, name: tName, type };
}

function frontsStay(old: TrayManifest, next: TrayManifest): boolean {
  return old.pieces.every((piece, index) => lookAlike(piece, next.pieces[index] ?? {}));
}

/** Of the sides that both have, after the first. */
function redrawnSides(old: PieceManifest, next: PieceManifest | undefined): number[] {
  return (old.sideFingerprints ?? []).flatMap((look, at) =>
    (next?.sideFingerprints?.[at] ?? look) === look ? [] : at + 1,
  );
}

function entriesSwapped(old: TrayManifest, next: TrayManifest): boolean {
  const entries = ({ pieces }: TrayManifest): string[] =>
    pieces.map(({ dups, rots, flip }) => `${dups} ${rots} ${flip}`);
  return (
    frontsStay(old, next) &&
    entries(old).join() !== entries(next).join() &&
    entries(old).sort().join() === entries(next).sort().join()
  );
}

function diffPieces(oldTray: TrayManifest, tray: TrayManifest): Change[] {
  const pairs = pairUp(oldTray.pieces, tray.pieces, [
    ({ fingerprint }, index) => fingerprint && `${fingerprint} ${index}`,
    (piece, index) => lookOf(piece) && `${lookOf(piece)} ${index}`,
    ({ fingerprint }) => fingerprint,
    lookOf,
    (_, index) => String(index),
  ]);
  return pairs.flatMap(({ old, next }) => {
    const piece = next?.index ?? old?.index ?? 0;
    const name = (next ?? old)?.value.name;
    const change = (
      type: Change["type"],
      what: string,
      values?: Pick<Change, "before" | "after">,
    ): Change => ({
      type,
      subject: "piece",
      message: `${boxPartText(pieceOf(named(tray), piece))}${name ? `, ${quote(name)},` : ""} ${what}.`,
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
    const what = differences(old.value, next.value, [
      ["artwork", (each) => String(lookAlike(each, old.value)), "unshown"],
      ["flip", ({ flip }) => flip?.toString()],
    ]);
    if (what) changes.push(change("changed", `changes its ${what}`));
    const redrawn = lookAlike(old.value, next.value) ? redrawnSides(old.value, next.value) : [];
    const sides =
      tray.type === "tile"
        ? `${redrawn.length === 1 ? "rotation" : "rotations"} ${listed(redrawn)}`
        : "flipped side";
    if (redrawn.length > 0) changes.push(change("changed", `changes the artwork of its ${sides}`));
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

interface PlacedPiece<T> {
  readonly index: number;
  readonly value: T;
}

/** Pairs the items of two lists that have the same key, for each kind of key in turn. What is left over stands alone. */
function pairUp<T>(
  olds: readonly T[],
  nexts: readonly T[],
  keys: ((value: T, index: number) => string | undefined)[],
): { old?: PlacedPiece<T>; next?: PlacedPiece<T> }[] {
  const pairs = olds.map((value, index): { old: PlacedPiece<T>; next?: PlacedPiece<T> } => ({
    old: { index, value },
  }));
  const free = new Set(nexts.map((value, index) => ({ index, value })));
  for (const keyOf of keys) {
    const waiting = groupedBy([...free].reverse(), ({ value, index }) => keyOf(value, index));
    waiting.delete(undefined);
    for (const pair of pairs.filter(({ next }) => !next)) {
      pair.next = waiting.get(keyOf(pair.old.value, pair.old.index))?.pop();
      if (pair.next) free.delete(pair.next);
    }
  }
  return [...pairs, ...[...free].map((next) => ({ next }))];
}
