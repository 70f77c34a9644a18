import { sha256 } from "#core/host/basics.ts";
import type { Contents } from "#core/host/files.ts";
import { pack } from "#core/host/files.ts";
import { SHELVES } from "../contract/shelves.ts";
import { type Asset, putAsset, putJson, soundAsset } from "../stores/assets.ts";
import type { Blobs } from "../stores/blobs.ts";
import type { Revision } from "../stores/catalogue.ts";
import { putCuts } from "../stores/cuts.ts";
import type { Stores } from "../stores/stores.ts";
import { putPictures, squareWithPurges } from "./purge.ts";

type Assets = Revision["assets"];

export interface Restoration {
  readonly restored: readonly (keyof Assets)[];
  /** A ruleset's download is the very file that was published, which another packing of it cannot stand for. */
  readonly downloadIsLost: boolean;
}

type AssetWriters = { readonly [Name in keyof Assets]-?: () => Promise<Assets[Name]> };

/** How each of a revision's blobs is stored. */
export function assetWriters(assets: Blobs, bytes: Uint8Array, contents: Contents): AssetWriters {
  const { manifest, ruleset } = contents;
  return {
    manifest: (): Promise<Asset> => putJson(assets, "manifests", manifest),

    download: async (): Promise<Asset> =>
      putAsset(
        assets,
        "downloads",
        SHELVES[contents.kind].download.asUploaded ? bytes : await pack(contents),
        "application/octet-stream",
      ),
    async ruleset(): Promise<Asset | undefined> {
      if (!ruleset) return undefined;
      const whole = await putJson(assets, "rulesets", ruleset);
      await putCuts(assets, ruleset, whole);
      return whole;
    },
    files: () => putJson(assets, "manifests/files", { digests: contents.digests() }),
  };
}

/** Writes again whichever of a revision's blobs are missing or altered, from an upload of the same files. */
export async function restore(
  stores: Stores,
  revision: Revision,
  packings: readonly [Uint8Array, ...Uint8Array[]],
  contents: Contents,
): Promise<Restoration> {
  const { assets, catalogue } = stores;
  const { md5, sha256: published } = revision.manifest;
  const asPublished: Contents =
    contents.ruleset && md5 && published
      ? {
          ...contents,
          manifest: { ...contents.manifest, md5, sha256: published },
          ruleset: { ...contents.ruleset, md5 },
        }
      : contents;
  const same = packings.find((bytes) => published === undefined || published === sha256(bytes));
  const write = assetWriters(assets, same ?? packings[0], asPublished);
  const links = { ...revision.assets };
  const restored: (keyof Assets)[] = [];
  let downloadIsLost = false;
  for (const name of ["manifest", "download", "ruleset", "files"] as const) {
    const asset = links[name];
    if (!asset || (await soundAsset(assets, asset.key))) continue;
    if (name === "download" && !same) downloadIsLost = true;
    else {
      links[name] = (await write[name]()) ?? asset;
      restored.push(name);
    }
  }
  // A later release may write other bytes for the same files.
  if (restored.some((name) => links[name]?.key !== revision.assets[name]?.key))
    await catalogue.relink(revision, links);
  await putPictures(stores, contents.media);
  await squareWithPurges(stores, revision, contents.media);
  return { restored, downloadIsLost };
}
