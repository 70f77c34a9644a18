import { html } from "#core/render/html.ts";
import type { Problem } from "../http/problem.ts";
import { findingList } from "./findings.ts";
import { masthead, sitePage } from "./layout.ts";

/** A problem, for someone who followed a link in a browser. */
export function problemPage({ status, title, message, findings }: Problem): string {
  return sitePage(title, [
    masthead(`Error ${status}`, title),
    findings ? findingList(findings) : html`<p class="lead">${message}</p>`,
  ]);
}
