import pLimit from "p-limit";
import { LIMITS } from "#core/host/basics.ts";
import type { Media, Ruleset } from "#core/host/models.ts";
import { UsageError } from "../exit.ts";
import { reach } from "./reach.ts";

const PICTURES_AT_ONCE: number = 8;

/** A ruleset's page, its builder, or any of its routes in the API. */
const HOSTED: RegExp =
  /^(.*?)(?:\/v1)?\/(?:rulesets|build)\/([\w-]+)(?:\/(\d+|latest))?(?:\/(?:download|units|outline|excerpt|badge\.svg)?)?$/;

export function isUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

export interface Rulebook {
  readonly ruleset: Ruleset;
  readonly media: () => Promise<Media>;
}

/**
 * A hosted ruleset as its server has it, so that the two give one verdict, whichever release checked its file.
 * Nothing for any other URL.
 */
export async function hostedRulebook(given: string): Promise<Rulebook | undefined> {
  const { origin, pathname } = new URL(given);
  const [, base, uid, revision = "latest"] = HOSTED.exec(pathname) ?? [];
  if (!uid) return undefined;
  const { rulesetSchema } = await import("#core/host/schemas.ts");
  const reply = await answerTo(`${origin}${base}/v1/rulesets/${uid}/${revision}/units`, given);
  const ruleset = rulesetSchema.safeParse(await reply.json().catch(() => undefined)).data;
  if (!ruleset) throw new UsageError(`${given} does not answer with a ruleset.`);
  const paths = new Set(ruleset.thumbnails.map(({ path }) => path));
  const picture = async (path: string): Promise<[string, Uint8Array]> => [
    path,
    await download(`${origin}${base}/${path}`),
  ];
  return { ruleset, media: async () => new Map(await pLimit(PICTURES_AT_ONCE).map(paths, picture)) };
}

async function answerTo(url: string, given: string = url): Promise<Response> {
  const response = await reach(url);
  if (!response.ok) {
    const problem = (await response.json().catch(() => undefined)) as { detail?: string } | undefined;
    throw new UsageError(`${given} answered ${response.status}. ${problem?.detail ?? ""}`);
  }
  return response;
}

export async function download(url: string): Promise<Uint8Array> {
  const response = await answerTo(url);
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
    throw new UsageError(`The download of ${url} broke off.`);
  }
  return Buffer.concat(chunks);
}
