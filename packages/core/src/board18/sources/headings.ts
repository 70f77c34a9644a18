// The words of the sheet that lists a box's pieces.

import { nameKey } from "../../text/names.ts";
import type { Grid, SurfaceRole, TrayType } from "../model.ts";

export const PIECE_COLUMNS = {
  tray: "Tray",
  kind: "Kind",
  name: "Name",
  picture: "Picture",
  supply: "Supply",
  flip: "Flip side",
  rotations: "Rotations",
  size: "Size",
} as const;

export type PieceColumn = keyof typeof PIECE_COLUMNS;

export const PIECE_KINDS: Readonly<Record<TrayType, string>> = {
  tile: "tile",
  btok: "token",
  mtok: "market token",
};

export const SURFACE_SETTINGS: Readonly<Record<SurfaceRole, string>> = { board: "Map", market: "Market" };
export const GRID_KEYS: readonly (keyof Grid)[] = ["xStart", "xStep", "yStart", "yStep"];
export const NAME_SETTINGS = { bname: "Name", version: "Version", author: "Author" } as const;
export const LINK_SETTING: string = "Link";
/** The version that the sources were unpacked from. */
export const REVISES_SETTING: string = "Revises";
export const UNLIMITED: string = "unlimited";

export const BOX_SETTINGS: readonly string[] = [
  ...Object.values(NAME_SETTINGS),
  LINK_SETTING,
  REVISES_SETTING,
  ...Object.values(SURFACE_SETTINGS).flatMap((name) => [
    name,
    ...[...GRID_KEYS, "size"].map((key) => `${name} ${key}`),
  ]),
];

/** The key of the word that a text is, give or take its case and a plural. */
export function keyAmong<Key extends string>(
  words: Readonly<Record<Key, string>>,
  text: string,
): Key | undefined {
  const plain = (word: string): string => nameKey(word).replace(/s$/, "");
  return (Object.keys(words) as Key[]).find((key) => plain(words[key]) === plain(text));
}
