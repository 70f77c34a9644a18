// A large game is also stored once for each faction, so that a fresh instance reads only what its army can use.
// A cut only saves time: it is not exported, and where one cannot be read the whole ruleset is.

import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import pLimit from "p-limit";
import { sha256 } from "#core/host/basics.ts";
import { forFaction, playableFactions, type Ruleset } from "#core/host/models.ts";
import { type Asset, RULESET_TYPE } from "./assets.ts";
import type { BlobReader, Blobs } from "./blobs.ts";

/** A smaller ruleset is read in a few milliseconds. */
const LEAST_BYTES: number = 500_000;
/** Where every faction offers most units, cutting them all would take minutes. */
const CUTTING_MS: number = 10_000;
const AT_ONCE: number = 4;

/** A parsed ruleset, and the size of its JSON. */
export interface Compiled {
  readonly ruleset: Ruleset;
  readonly bytes: number;
}

/** Nothing if the ruleset is too small to have cuts. */
export function cutKey(whole: Asset, faction: string): string | undefined {
  return whole.bytes < LEAST_BYTES ? undefined : `${whole.key}-${sha256(faction)}.gz`;
}

export async function putCuts(assets: Blobs, ruleset: Ruleset, whole: Asset): Promise<void> {
  const deadline = performance.now() + CUTTING_MS;
  await pLimit(AT_ONCE).map(playableFactions(ruleset), async (faction) => {
    const key = cutKey(whole, faction.id);
    if (!key || performance.now() > deadline) return;
    // A display script may show any unit's picture.
    const { displays, thumbnails } = ruleset;
    const text = JSON.stringify(
      RULESET_TYPE.stamped({ ...forFaction(ruleset, faction), displays, thumbnails }),
    );
    if (text.length < whole.bytes / 2)
      await assets.put(key, await promisify(gzip)(text, { level: 1 }), "application/gzip");
  });
}

/** To a reader that may not list the bucket, S3 tells of an absent blob by refusing it. */
export async function getCut(assets: BlobReader, key: string): Promise<Compiled | undefined> {
  try {
    const packed = await assets.get(key);
    const json = packed && gunzipSync(packed);
    return json && { ruleset: RULESET_TYPE.read(JSON.parse(String(json))), bytes: json.length };
  } catch {
    return undefined;
  }
}
