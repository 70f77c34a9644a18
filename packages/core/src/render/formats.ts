import type { Roster } from "../roster/roster.ts";
import { armyPage } from "./army-page.ts";
import type { FormatName } from "./format-names.ts";
import { TEXT_RENDERERS } from "./lists.ts";
import type { printBooklet } from "./pdf/booklet.ts";
import type { Setting } from "./setting.ts";
import type { TooLarge } from "./weight.ts";

export type Rendered = string | Uint8Array;

/** The formats that are laid out for people. The others hold the army itself, which a roster does not. */
export type RosterFormat = Exclude<FormatName, "json" | "twa">;

/** `deadline` is on the clock of `performance.now`. */
type Renderer = (
  roster: Roster,
  setting: Setting,
  deadline: number,
) => Rendered | TooLarge | Promise<Rendered | TooLarge>;

export const RENDERERS: Readonly<Record<RosterFormat, Renderer>> = {
  html: (roster, setting) => armyPage(roster, setting),
  // The PDF code is imported only when needed: it would double a cold start.
  pdf: async (roster, setting, deadline) =>
    (await import("./pdf/document.ts")).armyPdf(roster, setting, deadline),
  ...TEXT_RENDERERS,
};

export async function bookletPdf(...given: Parameters<typeof printBooklet>): ReturnType<typeof printBooklet> {
  return (await import("./pdf/booklet.ts")).printBooklet(...given);
}
