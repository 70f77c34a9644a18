// Nothing locks a blob. A purge marks, deletes and then looks again; an upload writes and then looks for marks.
// Whichever is later sees the other, and puts it right.

import pLimit from "p-limit";
import { mediaTypeOf } from "#core/host/models.ts";
import { KIND_NAMES, subjectOf } from "#core/host/reports.ts";
import { type Address, picturesOf } from "../contract/shelves.ts";
import { Problem } from "../http/problem.ts";
import { getJson, soundAsset } from "../stores/assets.ts";
import type { Revision } from "../stores/catalogue.ts";
import { subjectAt } from "../stores/editions.ts";
import type { Stores } from "../stores/stores.ts";

const AT_ONCE: number = 16;

export type Pictures = ReadonlyMap<string, Uint8Array>;

/** From its manifest, or else from the report on its upload. Nothing if both are lost. */
async function picturesIn(stores: Stores, revision: Revision): Promise<string[] | undefined> {
  const { assets, uploads } = stores;
  try {
    return picturesOf(await subjectAt(stores, revision));
  } catch (error) {
    if (await soundAsset(assets, revision.assets.manifest.key)) throw error;
  }
  const report = (await uploads.get(revision.uploadId))?.report;
  const subject =
    report && (await soundAsset(assets, report.key)) && subjectOf(await getJson(assets, "reports", report));
  return subject ? picturesOf(subject) : undefined;
}

/** Those of the pictures that a published revision shows. `known` spares reading a manifest twice. */
async function shownAmong(
  stores: Stores,
  keys: string[],
  known: Map<string, string[]>,
): Promise<Set<string>> {
  const all = await Promise.all(KIND_NAMES.map((kind) => stores.catalogue.everything(kind)));
  const published = all.flat().filter(({ unpublishedAt }) => !unpublishedAt);
  const shown = await pLimit(AT_ONCE).map(published, async (revision) => {
    const { key } = revision.assets.manifest;
    const own = known.get(key) ?? (await picturesIn(stores, revision)) ?? [revision.manifest.cover ?? ""];
    known.set(key, own);
    return own;
  });
  const everyShown = new Set(shown.flat());
  return new Set(keys.filter((key) => everyShown.has(key)));
}

/** Deletes, for good, those of the pictures that no published revision shows. It can be repeated. */
export async function purgePictures(stores: Stores, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  const { assets, purges } = stores;
  const known = new Map<string, string[]>();
  const spared = await shownAmong(stores, keys, known);
  const doomed = [...new Set(keys)].filter((key) => !spared.has(key));
  const deleted = new Map<string, Uint8Array>();
  await pLimit(AT_ONCE).map(doomed, async (key) => {
    await purges.add(key);
    const bytes = await assets.get(key);
    if (!bytes) return;
    deleted.set(key, bytes);
    await assets.delete(key);
  });
  for (const key of await shownAmong(stores, doomed, known)) {
    const bytes = deleted.get(key);
    await purges.remove(key);
    if (bytes) await assets.put(key, bytes, mediaTypeOf(key));
  }
}

/** Deletes a revision's download and pictures. The compiled ruleset stays for the tournaments that are judged by it. */
export async function purge(stores: Stores, revision: Revision): Promise<void> {
  const { key } = revision.assets.download;
  await stores.purges.add(key);
  await stores.assets.delete(key);
  const pictures = await picturesIn(stores, revision);
  const { cover } = revision.manifest;
  await purgePictures(stores, pictures ?? (cover ? [cover] : []));
  if (!pictures && cover)
    throw new Problem(
      409,
      "Its download is deleted, but its manifest and its report are lost, so its pictures cannot be told. Import an export that has them, and purge again.",
    );
}

function putAll({ assets }: Stores, pictures: Iterable<[string, Uint8Array]>): Promise<unknown> {
  return pLimit(AT_ONCE).map(pictures, ([key, bytes]) => assets.put(key, bytes, mediaTypeOf(key)));
}

/** Before a commit. A picture that was purged waits until a published revision shows it. */
export async function putPictures(stores: Stores, pictures: Pictures): Promise<void> {
  const purged = await stores.purges.all();
  await putAll(
    stores,
    [...pictures].filter(([key]) => !purged.has(key)),
  );
}

/** After an upload has written a revision's blobs: gives it what other purges took, and repeats its own. */
export async function squareWithPurges(stores: Stores, address: Address, pictures: Pictures): Promise<void> {
  const { catalogue, purges } = stores;
  const purged = await purges.all();
  const taken = [...pictures].filter(([key]) => purged.has(key));
  if (taken.length > 0 && !(await catalogue.revision(address))?.unpublishedAt) {
    await putAll(stores, taken);
    await pLimit(AT_ONCE).map(taken, ([key]) => purges.remove(key));
  }
  const revision = await catalogue.revision(address);
  if (revision?.isPurged) await purge(stores, revision);
}
