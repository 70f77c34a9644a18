import { html, styleElement } from "#core/host/markup.ts";
import style from "./device.css";
import { masthead, sitePage } from "./layout.ts";

/** What the service worker shows for a page that only the server can make. */
export function offlinePage(): string {
  return sitePage(
    "No connection",
    html`<div id="device">${masthead("No connection", "This page needs the server")}
<p class="lead">The server could not be reached, so this page has sent nothing and handed in no list. The armies on this device still open.</p>
<p class="actions"><a class="button" href="/build">Open My armies</a><button type="button" class="button quiet" id="again">Try again</button></p></div>`,
    [styleElement(style), html`<script type="module" src="/assets/offline-page.js"></script>`],
  );
}
