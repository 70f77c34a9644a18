// The markup that packages/web brings to life.

import { type Html, html } from "#core/host/markup.ts";

export const NEEDS_SCRIPT: Html = html`<noscript><p class="warning">Dropping files needs JavaScript. The muster command and the API do the same.</p></noscript>`;

/** The selects get their other options from the API. A browser must not restore them apart from their result. */
export const ARMY_ZONE: Html = html`<div class="fields">
<div class="wide"><label for="ruleset">Ruleset</label><select id="ruleset" autocomplete="off"><option value="">As each army says</option></select></div>
<div><label for="revision">Revision</label><select id="revision" autocomplete="off"><option value="">As saved</option></select></div>
<div><label for="validator">Validator</label><select id="validator" autocomplete="off"><option value="">Default</option></select></div>
<div><label for="size">Points limit</label><input id="size" inputmode="decimal" placeholder="As saved" autocomplete="off"></div>
</div>
<p id="choices-failed" class="warning" hidden>The choices could not be loaded. They are asked for again at the next check.</p>
${dropZone("army", "armies, a zip or a folder")}`;

export function uploadZone({
  strict,
  dryRun,
}: {
  readonly strict?: true;
  readonly dryRun?: true;
} = {}): Html {
  return html`<div class="fields"><div><label for="key">Your publisher key</label><input id="key" type="password" autocomplete="off" aria-describedby="key-note"><small id="key-note">Kept in this tab until you close it.</small></div></div>
<p class="ticks"><label><input id="dry-run" type="checkbox" autocomplete="off"${dryRun && html` checked`}> Dry run: only show what would change</label>
<label><input id="strict" type="checkbox" autocomplete="off"${strict && html` checked`}> Strict: reject on a warning</label></p>
${dropZone("upload", "files or a folder")}<div id="upload-outcome" aria-live="polite"></div>`;
}

function dropZone(name: string, what: string): Html {
  return html`<div class="drop" id="${name}-zone"><span>Drop ${what} here</span><span class="actions">
<label class="button quiet">Choose files<input id="${name}-file" type="file" multiple></label>
<label class="button quiet">Choose a folder<input id="${name}-folder" type="file" webkitdirectory></label></span></div>`;
}

/** For something that only an owner may do. It is hidden until its script has come. */
export function keyForm(name: string, label: string, more?: Html): Html {
  return html`<form id="${name}-form" hidden><div class="fields"><div><label for="${name}-key">The publisher's key</label><input id="${name}-key" type="password" autocomplete="off" required></div></div>${more}<p class="actions"><button class="button">${label}</button></p></form><div id="${name}-outcome" role="status"></div>`;
}
