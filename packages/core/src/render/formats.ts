import type { Roster } from "../roster/roster.ts";
import { switched } from "../roster/switches.ts";
import { armyPage } from "./army-page.ts";
import type { FormatName } from "./format-names.ts";
import { TEXT_RENDERERS } from "./lists.ts";
import type { printBooklet } from "./pdf/booklet.ts";
import type { Setting } from "./setting.ts";
import type { TooLarge } from "./weight.ts";

export type Rendered = string | Uint8Array;

/** The formats that are laid out for people. The others hold the army itself, which a roster does not. */
export type RosterFormat = Exclude<FormatName, "json" | "twa">;

type Renderer = (roster: Roster, setting: Setting) => Rendered | TooLarge | Promise<Rendered | TooLarge>;

const RENDERERS: Readonly<Record<RosterFormat, Renderer>> = {
  html: (roster, setting) => armyPage(roster, setting),
  // These are imported only when needed: each would double a cold start.
  pdf: async (roster, setting) => (await import("./pdf/lazy.ts")).armyPdf(roster, setting),
  cards: async (roster, setting) => (await import("./pdf/lazy.ts")).cardsPdf(roster, setting),
  png: async (roster, setting) => (await import("./png/picture.ts")).armyPng(roster, setting),
  ...TEXT_RENDERERS,
};

export function renderRoster(roster: Roster, format: RosterFormat, setting: Setting): ReturnType<Renderer> {
  return RENDERERS[format](switched(roster, setting), setting);
}

export async function bookletPdf(...given: Parameters<typeof printBooklet>): ReturnType<typeof printBooklet> {
  return (await import("./pdf/lazy.ts")).printBooklet(...given);
}
