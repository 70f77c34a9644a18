import type { BoxPart, NamedTray } from "../findings/words/box.ts";
import type { TrayType } from "./model.ts";

/** A tray as a finding's argument. */
export function trayOf({ index, name }: NamedTray): NamedTray {
  return { index, name };
}

export function pieceOf(tray: NamedTray & { readonly type: TrayType }, index: number): BoxPart {
  return { kind: tray.type === "tile" ? "tile" : "token", index, tray: trayOf(tray) };
}
