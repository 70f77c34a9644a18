import type { Finding } from "./finding.ts";

/** A finding's hint, in words for someone at a web page, who does not have the command that one hint speaks of. */
export function pageHint({ code, hint }: Finding): string | undefined {
  return code === "army.bare-ampersand" ? "Write it as &amp;, or open the list and download its .twa." : hint;
}
