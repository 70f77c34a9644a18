// What a reader can have left out of a list.

import type { Code } from "../findings/catalogue.ts";
import type { Finding } from "../findings/finding.ts";
import { indexed } from "../indexed.ts";
import type { Roster, RosterLine, RosterUnit, TermLine } from "./roster.ts";

export const SWITCHES = {
  pictures: "the units' pictures",
  descriptions: "the descriptions of units and options",
  points: "every price and total",
  glossary: "the text of the special rules",
} as const;

export type SwitchName = keyof typeof SWITCHES;

export const SWITCH_NAMES = Object.keys(SWITCHES) as SwitchName[];

/** `false` leaves it out. One that is absent is as the format has it. */
export type Switches = { readonly [Name in SwitchName]?: boolean };

const UNPRICED: Partial<Record<Code, string>> = {
  "army.over-size": "The army is over its size.",
  "army.group-cost": "A group of options costs more or less than it may.",
  "army.broken-rule": "A rule on what may be spent is broken.",
};

/** A script may say anything, and a stored finding has only its words, so those are what is judged. */
export function unpricedFinding(finding: Finding): Finding {
  const { code, severity, message, hint = "" } = finding;
  const said = `${message} ${hint}`;
  const mayBePriced = /\d/.test(said) && (code.startsWith("script.") || /\bpoints?\b/.test(said));
  return mayBePriced
    ? { code, severity, message: UNPRICED[code] ?? "Its words are left out, since they may state a price." }
    : finding;
}

const unexplained = indexed((uses: TermLine["uses"]): TermLine["uses"] =>
  uses.map(({ text, entry: { term } }) => ({ text, entry: { term, text: "" } })),
);

/** What is switched off is taken out here, so that no format can show it. */
export function switched(roster: Roster, switches: Switches): Roster {
  if (SWITCH_NAMES.every((name) => switches[name] !== false)) return roster;
  const { pictures = true, descriptions = true, points = true, glossary = true } = switches;
  const line = <Line extends RosterLine>(each: Line): Line => ({
    ...each,
    ...(!descriptions && { description: "" }),
    ...(!points && { points: null, isRepriced: false }),
    options: each.options.map(line),
  });
  const unit = (each: RosterUnit): RosterUnit => ({
    ...line(each),
    ...(!pictures && { picture: undefined }),
    ...(!points && {
      basePoints: undefined,
      reasons: each.reasons.filter((reason) => !each.priceReasons?.has(reason)),
    }),
    ...(!glossary && { terms: each.terms.map(({ of, uses }) => ({ of, uses: unexplained(uses) })) }),
  });
  return {
    ...roster,
    ...(!points && { points: 0, isPointless: true, findings: roster.findings.map(unpricedFinding) }),
    ...(!glossary && { terms: [] }),
    sections: roster.sections.map((section) => ({
      ...section,
      ...(!points && { points: null }),
      units: section.units.map(unit),
    })),
  };
}
