import type { Described } from "../findings/schema.ts";
import { revisionText } from "../text/revisions.ts";
import { plural } from "../text/wording.ts";
import { KIND_NAMES, type Kind } from "./kind-names.ts";
import type { Report } from "./report.ts";
import type { boxManifestSchema, rulesetManifestSchema } from "./schema.ts";

export type RulesetManifest = Described<typeof rulesetManifestSchema>;
export type BoxManifest = Described<typeof boxManifestSchema>;

export interface Manifests {
  readonly ruleset: RulesetManifest;
  readonly box: BoxManifest;
}

export type Manifest = Manifests[Kind];

/** A manifest, tagged with its kind. */
export type Subject<K extends Kind = Kind> = {
  [Each in K]: { readonly kind: Each; readonly manifest: Manifests[Each] };
}[K];

/** What every kind has, whatever it calls it. */
export interface Gist {
  /** What it is filed under: a uid or a bname. */
  readonly key: string;
  readonly name: string;
  readonly version: string;
  /** What it is and holds, in a phrase. */
  readonly phrase: string;
  /** Its cells in a table of reports. */
  readonly cells: Readonly<Record<string, string | number>>;
}

const GISTS: { readonly [K in Kind]: (manifest: Manifests[K]) => Gist } = {
  ruleset: ({ uid, name, revision, counts: { units, options } }) => ({
    key: uid,
    name,
    version: String(revision),
    // A revision that could not be read stands as 0.
    phrase: `${name}${revision > 0 ? ` ${revisionText(revision)}` : ""}, ${plural(units, "unit")}, ${plural(options, "option")}`,
    cells: { name, ruleset: uid, revision, units },
  }),
  box: ({ bname, version, counts: { tileKinds, tiles }, trays }) => ({
    key: bname,
    name: bname,
    version,
    phrase: `${bname} ${version}, ${plural(tileKinds, "tile kind")}, ${supplyText(trays, "tile", tiles, (count) => plural(count, "tile"))}`,
    cells: { name: bname, revision: version },
  }),
};

/** A supply from `counts`, with the kinds that never run out, which it leaves out. */
export function supplyText(
  trays: BoxManifest["trays"],
  type: "tile" | "btok",
  supply: number,
  show: (supply: number) => string,
): string {
  const endless = trays
    .flatMap((tray) => (tray.type === type ? tray.pieces : []))
    .filter(({ dups }) => dups === 0);
  if (endless.length === 0) return show(supply);
  return supply === 0
    ? "unlimited supply"
    : `${show(supply)} plus ${plural(endless.length, "unlimited kind")}`;
}

export function gistOf<K extends Kind>({ kind, manifest }: Subject<K>): Gist {
  return GISTS[kind](manifest);
}

export function isKind(kind: string): kind is Kind {
  return KIND_NAMES.some((name) => name === kind);
}

/** The schema cannot say that a report's manifest is of the report's kind, but it is. */
export function subjectOf({ kind, manifest }: Report): Subject | undefined {
  return manifest && ({ kind, manifest } as Subject);
}
