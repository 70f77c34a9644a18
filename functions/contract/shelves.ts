// How each kind is hosted. It matches the core's table of kinds, and the compiler lists what a new one lacks.

import { clip, isPlaytest, revisionText } from "#core/host/basics.ts";
import type { Picture } from "#core/host/models.ts";
import type { Kind, Manifests, Subject } from "#core/host/reports.ts";
import { gistOf } from "#core/host/reports.ts";
import type { Listing, UploadData } from "./bodies.ts";
import type { RouteSpec } from "./route-spec.ts";
import type { SchemaName } from "./schemas.ts";

/** A ruleset's uid and revision, or a box's bname and version. */
export interface Address {
  readonly kind: Kind;
  readonly name: string;
  readonly version: string;
}

/** The part of a manifest that cannot grow with the file. Long text in it is cut. */
export interface ManifestHead {
  readonly name: string;
  readonly author: string;
  readonly description?: string;
  readonly md5?: string;
  readonly sha256?: string;
  readonly counts: Readonly<Record<string, number>>;
  /** The path of a picture that stands for it in lists. */
  readonly cover?: string;
}

interface Shelf<K extends Kind> {
  /** Its segment in URLs. */
  readonly collection: string;
  readonly title: string;
  readonly tag: RouteSpec["tag"];
  /** What it calls the two parts of its address. */
  readonly words: { readonly name: "uid" | "bname"; readonly version: "revision" | "version" };
  /** Those two parts, as the API and events give them. */
  readonly identity: (address: Address) => Pick<Listing, "uid" | "revision" | "bname" | "version">;
  /** A version as it follows a name in a sentence. */
  readonly versionText: (version: string) => string;
  /** Many people make boxes for one game, so each version has its own owner. */
  readonly ownedBy: "name" | "version";
  readonly manifestSchema: SchemaName;
  /** Armies name their ruleset by the MD5 of its file, so that is served as it came. */
  readonly download: { readonly asUploaded: boolean; readonly mediaType: string; readonly summary: string };
  /** What lists show of it, beside what every kind has. */
  readonly head: (manifest: Manifests[K]) => Partial<ManifestHead>;
  /** The count that stands for its size, and the word for one. */
  readonly size: readonly [count: keyof Manifests[K]["counts"], noun: string];
  readonly withPictures: (
    manifest: Manifests[K],
    change: <P extends Picture>(picture: P) => P,
  ) => Manifests[K];
}

export const SHELVES: { readonly [K in Kind]: Shelf<K> } = {
  ruleset: {
    collection: "rulesets",
    title: "Rulesets",
    tag: "Rulesets",
    words: { name: "uid", version: "revision" },
    identity: ({ name, version }) => ({ uid: name, revision: Number(version) }),
    versionText: (version) => revisionText(Number(version)),
    ownedBy: "name",
    manifestSchema: "RulesetManifest",
    download: {
      asUploaded: true,
      mediaType: "application/octet-stream",
      summary: "The file as it was uploaded, or packed anew if it held more than the game uses",
    },
    head: ({ description, md5, sha256 }) => ({ description: clip(description, 300), md5, sha256 }),
    size: ["units", "unit"],
    withPictures: (manifest, change) => ({ ...manifest, thumbnails: manifest.thumbnails.map(change) }),
  },
  box: {
    collection: "boxes",
    title: "Game boxes",
    tag: "Boxes",
    words: { name: "bname", version: "version" },
    identity: ({ name, version }) => ({ bname: name, version }),
    versionText: (version) => version,
    ownedBy: "version",
    manifestSchema: "BoxManifest",
    download: { asUploaded: false, mediaType: "application/zip", summary: "A zip that BOARD18 loads" },
    head: () => ({}),
    size: ["tileKinds", "tile kind"],
    withPictures: (manifest, change) => ({
      ...manifest,
      sheets: manifest.sheets.map(change),
      thumbnails: manifest.thumbnails.map(change),
    }),
  },
};

export function addressOf(subject: Subject): Address {
  const { key, version } = gistOf(subject);
  return { kind: subject.kind, name: key, version };
}

export function isPlaytestAt({ kind, version }: Address): boolean {
  return kind === "ruleset" && /^\d{16}$/.test(version) && isPlaytest(Number(version));
}

/** The address that an event tells of, if its file got so far. */
export function addressIn(data: UploadData): Address | undefined {
  if (data.kind === "unknown") return undefined;
  const { words } = SHELVES[data.kind];
  const [name, version] = [data[words.name], data[words.version]];
  return name && version ? { kind: data.kind, name, version: String(version) } : undefined;
}

/** The path of a revision's page. Under /v1 it is that of its manifest. */
export function pathOf({ kind, name, version }: Address): string {
  return `/${SHELVES[kind].collection}/${encodeURIComponent(name)}/${encodeURIComponent(version)}`;
}

export function headOf<K extends Kind>(subject: Subject<K>): ManifestHead {
  const { author, counts, thumbnails } = subject.manifest;
  return {
    name: clip(gistOf(subject).name, 200),
    ...SHELVES[subject.kind].head(subject.manifest),
    author: clip(author, 200),
    counts,
    cover: thumbnails[0]?.path,
  };
}

/** The manifest with the URL of each picture filled in. Stored manifests have none, since a host can move. */
export function withPictureUrls<K extends Kind>(
  { kind, manifest }: Subject<K>,
  baseUrl: string,
): Manifests[K] {
  return SHELVES[kind].withPictures(manifest, (picture) => ({
    ...picture,
    url: `${baseUrl}/${picture.path}`,
  }));
}

/** The path of a ruleset's builder. */
export function builderPath(uid: string, revision?: number): string {
  return `/build/${encodeURIComponent(uid)}${revision === undefined ? "" : `/${revision}`}`;
}

/** The key of each picture in a manifest. */
export function picturesOf<K extends Kind>({ kind, manifest }: Subject<K>): string[] {
  const paths: string[] = [];
  SHELVES[kind].withPictures(manifest, (picture) => {
    paths.push(picture.path);
    return picture;
  });
  return paths;
}
