import { LIMITS } from "#core/host/basics.ts";
import { html } from "#core/host/markup.ts";
import type { Kind } from "#core/host/reports.ts";
import { SHELVES } from "../contract/shelves.ts";
import type { Revision } from "../stores/catalogue.ts";
import type { Page } from "../stores/table.ts";
import { BROWSER_SCRIPT, section, sitePage, uploadZone } from "./layout.ts";
import { shelf } from "./shelf.ts";

export function homePage(shelves: readonly (readonly [Kind, Page<Revision>])[]): string {
  const content = html`<header class="hero"><h1>Does it pass muster?</h1>
<p class="lead">Build an army or check one against its ruleset, or publish a spreadsheet of units, an ArmyCalc ruleset or a BOARD18 game box with every fault found and placed.</p>
<p class="actions"><a class="button" href="/build">Build an army</a><a class="button quiet" href="/tournaments">Run a tournament</a></p></header>
<div class="desk">
<section class="card"><h2>Check an army</h2><p class="soft">One .twa, or up to ${LIMITS.batchArmies} at once. No key is needed.</p>
<div id="army-check"></div></section>
<div id="army-outcome" class="outcome" aria-live="polite" tabindex="-1"></div>
<section class="card"><h2>Publish a ruleset or a box</h2><p class="soft">A spreadsheet, a .twr, a BOARD18 zip, or the folder of one or of its loose pictures. For a new game, start from <a href="/assets/template.xlsx" download="game.xlsx">the template workbook</a>, or see <a href="/assets/ember-road.xlsx" download>a whole game</a>.</p>
${uploadZone()}</section>
</div>
${shelves.map(([kind, page]) => section(SHELVES[kind].title, undefined, shelf(kind, page)))}`;
  return sitePage("Check tabletop game files", content, BROWSER_SCRIPT);
}
