// Light or dark, where the player overrules the system.

import { effect, type Signal, signal } from "@preact/signals";
import { type Memory, storedMemory, unlessRefused } from "../memory.ts";

const CHOSEN: Memory<string> = storedMemory("localStorage", "muster.theme");

/** "light", "dark", or "" to follow the system. */
export const THEME: Signal<string> = signal(CHOSEN.recall() ?? "");

export function chooseTheme(theme: string): void {
  THEME.value = theme;
  CHOSEN.keep(theme);
}

/** Turns the site's own rule for the dark on or off, so that its colours are stated only there. */
export function followTheme(): void {
  const dark = Array.from(document.styleSheets)
    // A sheet that an extension has added may not be read.
    .flatMap((sheet) => Array.from(unlessRefused(() => sheet.cssRules) ?? []))
    .flatMap((rule) =>
      rule instanceof CSSMediaRule ? { media: rule.media, usual: rule.media.mediaText } : [],
    )
    .filter(({ usual }) => /prefers-color-scheme: *dark/.test(usual));
  effect(() => {
    const theme = THEME.value;
    for (const { media, usual } of dark)
      media.mediaText = theme === "dark" ? "screen" : theme === "light" ? "not all" : usual;
    document.documentElement.style.colorScheme = theme;
  });
}
