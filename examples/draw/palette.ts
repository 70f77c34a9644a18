/** One palette for both games, so that they sit well together on a page. */
export const INK = "#1d2b33";
export const SALT = "#f7f0dc";
export const GOLD = "#e5b04a";
export const RUST = "#a8432f";
export const REED = "#4d6b3c";
export const TIDE = "#1f6473";
export const DUSK = "#4a3f6b";
export const PEAT = "#7a5433";
export const WHITE = "#ffffff";

/** Players read an 18xx tile's phase from its colour, so these keep to the custom. */
export const PHASE = { yellow: "#f8dc4e", green: "#6dba68", brown: "#c48750" } as const;
