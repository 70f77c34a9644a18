import pLimit from "p-limit";
import { LIMITS } from "#core/host/basics.ts";
import type { Kind, Summary } from "#core/host/reports.ts";
import type { Address, ManifestHead } from "../contract/shelves.ts";
import { isPlaytestAt, SHELVES } from "../contract/shelves.ts";
import type { Asset } from "./assets.ts";
import { RecordType } from "./format.ts";
import { type ListRequest, type NamedEdition, Names } from "./names.ts";
import { followed, type ItemTable, type Key, type Page } from "./table.ts";

/** One published revision of a ruleset, or version of a box. What it says never changes, but it can be unpublished. */
export interface Revision extends Address {
  readonly manifest: ManifestHead;
  readonly summary: Summary;
  /** Of the files inside, however they were packed. */
  readonly digest: string;
  readonly publisher: string;
  readonly uploadId: string;
  readonly publishedAt: string;
  readonly unpublishedAt?: string;
  readonly isPurged?: true;
  readonly fileName: string;
  readonly assets: {
    readonly manifest: Asset;
    readonly download: Asset;
    readonly ruleset?: Asset;
    /** The digests of its files. A stored revision may lack them. */
    readonly files?: Asset;
  };
}

export interface Claim {
  readonly version: string;
  readonly owner: string | undefined;
}

/** Orders REP2 before REP10, and 9 before 10, by the same rule on every machine. */
export function compareVersions(a: string, b: string): number {
  const natural = (version: string): string =>
    `${version.replace(/\d+/g, (digits) => digits.padStart(30, "0"))}\0${version}`;
  return a === b ? 0 : natural(a) < natural(b) ? -1 : 1;
}

const NAMES_AT_ONCE: number = 16;
const MOST_EDITIONS: number = 200;
const REVISION: RecordType<Revision> = new RecordType("revision");
const OWNER: RecordType<{ owner: string }> = new RecordType("owner");

function revisionKey({ kind, name, version }: Address): Key {
  return { pk: `${kind}#${name}`, sk: version };
}

function ownerKey({ kind, name, version }: Address): Key {
  return { pk: `owner#${kind}#${name}`, sk: SHELVES[kind].ownedBy === "name" ? "all" : version };
}

/** A label must fit in an item, and no publisher may push another out of it. */
function editionsOf(kind: Kind, revisions: readonly Revision[]): NamedEdition[] {
  const counts = new Map<string, number>();
  const ranked = revisions.map(({ version, publisher, manifest: { author } }) => {
    counts.set(publisher, (counts.get(publisher) ?? 0) + 1);
    return { rank: counts.get(publisher) ?? 0, edition: { version, author, publisher } };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, SHELVES[kind].ownedBy === "name" ? 1 : MOST_EDITIONS)
    .map(({ edition }) => edition);
}

/** What is published, and who owns it. */
export class Catalogue {
  readonly #table: ItemTable;
  readonly #names: Names;

  constructor(table: ItemTable) {
    this.#table = table;
    this.#names = new Names(table, async (kind, name) => {
      const all = await this.revisions(kind, name);
      return { title: all[0]?.manifest.name ?? name, editions: editionsOf(kind, all) };
    });
  }

  /** Also one that was unpublished. */
  revision(address: Address): Promise<Revision | undefined> {
    return this.#table.get(REVISION, revisionKey(address));
  }

  /** Nothing unless the address is that of a playtest which is still published. */
  async playtest(uid: string, version: string): Promise<Revision | undefined> {
    const address = { kind: "ruleset", name: uid, version } as const;
    if (uid.length > LIMITS.uidLength || !isPlaytestAt(address)) return undefined;
    const playtest = await this.revision(address);
    return playtest?.unpublishedAt ? undefined : playtest;
  }

  /** Those that are published, newest first. */
  async revisions(kind: Kind, name: string): Promise<Revision[]> {
    return (await this.history(kind, name)).filter(({ unpublishedAt }) => !unpublishedAt);
  }

  /** Those that were ever published, newest first. A playtest is not among them, and so is in no list. */
  async history(kind: Kind, name: string): Promise<Revision[]> {
    if (name.length > LIMITS.uidLength) return [];
    const all = await this.#table.all(REVISION, `${kind}#${name}`);
    return all
      .filter((revision) => !isPlaytestAt(revision))
      .sort((a, b) => compareVersions(b.version, a.version));
  }

  /** The newest revision that matches, of each ruleset and of each maker's box, in natural order of the name that it shows. */
  async list(kind: Kind, request: ListRequest): Promise<Page<Revision>> {
    const names = await this.#names.page(kind, request);
    return followed(names, async (address) => {
      const revision = await this.revision(address);
      return revision?.unpublishedAt ? undefined : revision;
    });
  }

  /** Claims an address for a publisher if nobody has, and gives its owner. */
  async claim(address: Address, publisher: string): Promise<string> {
    return (await this.#table.putOnce(OWNER, ownerKey(address), { owner: publisher })).owner;
  }

  async owner(address: Address): Promise<string | undefined> {
    return (await this.#table.get(OWNER, ownerKey(address)))?.owner;
  }

  /** Every name that was ever published. */
  names(kind: Kind): Promise<string[]> {
    return this.#names.all(kind);
  }

  /** The owner of each version under a name, also of those that were unpublished. */
  async claims(kind: Kind, name: string): Promise<Claim[]> {
    const revisions = await this.#table.all(REVISION, `${kind}#${name}`);
    const owned = SHELVES[kind].ownedBy === "name" ? revisions.slice(0, 1) : revisions;
    return Promise.all(
      owned.map(async (revision) => ({ version: revision.version, owner: await this.owner(revision) })),
    );
  }

  /** False if nobody owns the address. */
  async transfer(address: Address, owner: string): Promise<boolean> {
    return (await this.#table.update(OWNER, ownerKey(address), { set: { owner } })) !== undefined;
  }

  /** The commit point of publishing. Gives the revision that stands at the address afterwards, whoever put it. */
  async commit(revision: Revision): Promise<Revision> {
    // A name with no revision under it is not listed, so this can safely come first.
    await this.#names.add(revision.kind, revision.name);
    const standing = await this.#table.putOnce(REVISION, revisionKey(revision), revision);
    await this.#names.relabel(revision.kind, revision.name);
    return standing;
  }

  /** For blobs that were lost, and made again from the same files. */
  async relink(address: Address, assets: Revision["assets"]): Promise<void> {
    await this.#table.update(REVISION, revisionKey(address), { set: { assets } });
  }

  /** Gives the revision with the time at which it was first unpublished. */
  async unpublish(
    revision: Revision,
    purges: boolean,
  ): Promise<Revision & { readonly unpublishedAt: string }> {
    const { unpublishedAt = new Date().toISOString() } = revision;
    await this.#table.update(REVISION, revisionKey(revision), {
      set: { unpublishedAt, isPurged: purges || undefined },
    });
    await this.relabel(revision.kind, revision.name);
    return { ...revision, unpublishedAt };
  }

  /** For when the newest revision under a name may have changed. */
  relabel(kind: Kind, name: string): Promise<void> {
    return this.#names.relabel(kind, name);
  }

  /** Every revision of every name, published or not, and every playtest. */
  async everything(kind: Kind): Promise<Revision[]> {
    const names = await this.names(kind);
    return (
      await pLimit(NAMES_AT_ONCE).map(names, (name) => this.#table.all(REVISION, `${kind}#${name}`))
    ).flat();
  }
}
