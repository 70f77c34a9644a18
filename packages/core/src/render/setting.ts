import type { Code } from "../findings/catalogue.ts";
import { LIMITS } from "../limits.ts";
import type { Picture } from "../media/picture.ts";
import { SWITCH_NAMES, type Switches } from "../roster/switches.ts";
import type { FormatName } from "./format-names.ts";

export const PAPERS = ["a4", "letter"] as const;

export type Paper = (typeof PAPERS)[number];

export interface Offered {
  readonly label: string;
  readonly url: string;
}

/** What the reader of a hosted page can do with its army. */
export interface Actions {
  readonly homeUrl: string;
  readonly editUrl: string;
  /** Leads to its list for the opponent, unless it is one. */
  readonly opponentUrl?: string;
  /** Where to post the army for a short link, unless it has one. */
  readonly linkMakerUrl?: string;
  /** The script that prints, copies and links. A page that holds a display script's markup runs none. */
  readonly scriptUrl?: string;
  /** The page in Muster's own layout. */
  readonly plainUrl?: string;
}

/** Where a hosted army can be found. */
export interface Hosting {
  /** The army's own page; absent if the army is too large for a URL. */
  readonly url: string | undefined;
  /** Whether `url` is a short link, which printouts carry as a QR code. */
  readonly isShortLink: boolean;
  /** A sentence that says so, if a short link is viewed under other terms than its own. */
  readonly recheck?: string;
  readonly rulesetUrl: string;
  readonly alternatives: readonly Offered[];
  /** The army as a PNG, under the same switches. */
  readonly previewUrl?: string;
  readonly actions?: Actions;
  /** Where to go on from a finding, such as to a newer revision, by its code. */
  readonly remedies?: Readonly<Partial<Record<Code, Offered>>>;
}

/** What rendering needs from its surroundings. */
export interface Setting extends Switches {
  readonly pictureUrl: (picture: Picture) => string;
  readonly pictureBytes: (picture: Picture) => Promise<Uint8Array>;
  readonly paper?: Paper;
  readonly hosting?: Hosting;
  /** Less than the usual limit on output, for a host that cannot send so much. */
  readonly maxBytes?: number;
}

/** A page names its pictures, and needs none of their bytes. */
export type PageSetting = Omit<Setting, "pictureBytes">;

export function byteLimitOf({ maxBytes = LIMITS.renderedBytes }: Pick<Setting, "maxBytes">): number {
  return maxBytes;
}

/** Why a format cannot be given under these switches. Nothing if it can. */
export function switchFault(format: FormatName, switches: Switches): string | undefined {
  const odd = SWITCH_NAMES.find((name) => !["boolean", "undefined"].includes(typeof switches[name]));
  if (odd) return `${odd} must be true or false.`;
  return switches.points === false && (format === "json" || format === "twa")
    ? `points cannot be false for ${format}, which is the army itself. Ask for another format.`
    : undefined;
}
