import { LIMITS } from "#core/host/basics.ts";
import { UsageError } from "../exit.ts";
import { reach } from "./api.ts";

/** A ruleset's page, its builder, or any of its routes in the API. */
const HOSTED: RegExp =
  /^(.*?)(?:\/v1)?\/(?:rulesets|build)\/([\w-]+)(?:\/(\d+|latest))?(?:\/(?:download|units|outline|excerpt|badge\.svg)?)?$/;

export function isUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** The .twr of a hosted ruleset. Any other URL is taken to be a file. */
export async function downloadRuleset(given: string): Promise<Uint8Array> {
  const { origin, pathname } = new URL(given);
  const [, base, uid, revision = "latest"] = HOSTED.exec(pathname) ?? [];
  const response = await reach(uid ? `${origin}${base}/v1/rulesets/${uid}/${revision}/download` : given);
  if (!response.ok) {
    const problem = (await response.json().catch(() => undefined)) as { detail?: string } | undefined;
    throw new UsageError(`${given} answered ${response.status}. ${problem?.detail ?? ""}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      size += chunk.length;
      // Its check then says that it is too large.
      if (size > LIMITS.uploadBytes) break;
    }
  } catch {
    throw new UsageError(`The download of ${given} broke off.`);
  }
  return Buffer.concat(chunks);
}
