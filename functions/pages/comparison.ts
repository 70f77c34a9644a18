import { capitalised, grouped, LIMITS, revisionText } from "#core/host/basics.ts";
import type { Html } from "#core/host/markup.ts";
import { html } from "#core/host/markup.ts";
import type { Changes, Impact, Standing } from "#core/host/reports.ts";
import { changesSummary, countChanges } from "#core/host/reports.ts";
import { section } from "./layout.ts";

export function changesSection(changes: Changes): Html {
  const items = changes.items.map(
    ({ breaking, type, message }) =>
      html`<li class="${breaking ? "warning" : "notice"}"><b>${type}</b> <span class="said">${message}</span></li>`,
  );
  const omitted = countChanges(changes) - items.length;
  const title = `Changes since ${typeof changes.from === "number" ? "revision " : ""}${changes.from}`;
  return section(title, changesSummary(changes), [
    html`<ul class="findings">${items}</ul>`,
    omitted > 0 && html`<p class="soft">muster diff lists the other ${omitted}.</p>`,
  ]);
}

export function impactSection(impact: Impact): Html {
  const cell = ({ revision, points, valid }: Standing): Html =>
    html`<td>${capitalised(revisionText(revision))}: ${points === undefined ? "cannot be priced" : `${points} points`}, <span class="${valid ? "good" : "error"}">${valid ? "valid" : "not valid"}</span></td>`;
  const rows = impact.armies.map(
    ({ id, name, before, after, reasons = [] }) =>
      html`<tr><th scope="row"><a href="/a/${id}">${name || id}</a></th>${cell(before)}${cell(after)}</tr>${reasons.length > 0 && html`<tr><td colspan="3" class="soft">${reasons.map((reason) => html`<div>${reason}</div>`)}</td></tr>`}`,
  );
  return section("Recent armies", undefined, [
    html`<p>${impactText(impact)}</p>`,
    rows.length > 0 &&
      html`<table class="grid"><thead><tr><th scope="col">Army</th><th scope="col">As linked</th><th scope="col">With this revision</th></tr></thead><tbody>${rows}</tbody></table>`,
  ]);
}

/** A stored report may lack the total, and then has only the armies whose points or verdict change. */
function impactText({ checked, total, more, armies }: Impact): string {
  const period = `made in the last ${LIMITS.impactDays} days`;
  if (total === 0) return `No army was tried: this ruleset has no short link ${period}.`;
  const tried =
    total === undefined
      ? `Short links tried: ${checked}, of an unknown number.`
      : `Short links tried: ${checked} of ${more ? "more than " : ""}${grouped(total)} ${period}.`;
  const changing = ` Of those, ${armies.length || "none"} would change in ${total === undefined ? "points or verdict" : "points, verdict or findings"}.`;
  const rest = ` The others are past the limits of ${LIMITS.impactLinks} links and ${LIMITS.impactMilliseconds / 1000} s, or their revision is unpublished, newer or unreadable.`;
  return `${tried}${checked > 0 ? changing : ""}${checked < (total ?? 0) ? rest : ""}`;
}
