// Many people's lists, each under the verdict that was stored for it.

import type { Finding } from "../findings/finding.ts";
import type { Roster } from "../roster/roster.ts";
import { type Switches, switched, unpricedFinding } from "../roster/switches.ts";
import { clip } from "../text/wording.ts";
import { scaleIn } from "./army-page.ts";
import { findingsMarkup, sectionMarkup, termsSection } from "./army-sheet.ts";
import { type Html, html } from "./html.ts";
import { factionText, rulesetText, totalText } from "./phrases.ts";
import { byteLimitOf, type PageSetting } from "./setting.ts";
import { outweighs } from "./weight.ts";

export interface BookletEntry {
  readonly player: string;
  readonly verdict: string;
  readonly look: "good" | "error" | "warning";
  readonly findings: readonly Finding[];
  /** Its own verdict is not shown. Absent if the list could not be priced, or was not reached. */
  readonly roster?: Roster;
  /** Said under the verdict. */
  readonly remarks: readonly string[];
}

export function switchedEntry(entry: BookletEntry, switches: Switches): BookletEntry {
  const { roster, findings } = entry;
  return {
    ...entry,
    roster: roster && switched(roster, switches),
    findings: switches.points === false ? findings.map(unpricedFinding) : findings,
  };
}

/** One entry's list by itself. */
export function entryRoster({
  player,
  verdict,
  look,
  findings,
  roster,
  remarks,
}: BookletEntry): Roster | undefined {
  return (
    roster && {
      ...roster,
      name: `${player}: ${roster.name}`,
      findings,
      standing: { text: verdict, look, remarks },
    }
  );
}

export function summaryOf(roster: Roster): string {
  return `${clip(roster.name, 200)} · ${totalText(roster)} · ${factionText(roster)}${rulesetText(roster, 200)}`;
}

/** `scope` begins the ids in it, and must be its own on the page. */
export function entryMarkup(
  { player, verdict, look, findings, roster, remarks }: BookletEntry,
  setting: PageSetting,
  scope: string,
): Html {
  const units =
    roster &&
    (outweighs(roster, scaleIn(setting), byteLimitOf(setting))
      ? html`<p class="warning">This list is too large to show here. Download its .twa.</p>`
      : [
          roster.sections.map((section) => sectionMarkup(section, setting, scope)),
          termsSection(roster, scope),
        ]);
  return html`<header class="masthead"><div><h1>${player}</h1>${roster && html`<p class="eyebrow">${summaryOf(roster)}</p>`}</div><p class="verdict ${look}">${verdict}</p></header>
${remarks.map((remark) => html`<p>${remark}</p>`)}${findingsMarkup(findings, undefined)}${units}`;
}
