import type { BlobReader, Blobs } from "./blobs.ts";
import { Catalogue } from "./catalogue.ts";
import { Deliveries } from "./deliveries.ts";
import { Endpoints } from "./endpoints.ts";
import { Entries } from "./entries.ts";
import { Items } from "./items.ts";
import { KeptArmies } from "./kept-armies.ts";
import { Links } from "./links.ts";
import { Publishers } from "./publishers.ts";
import { Purges } from "./purges.ts";
import { Rulesets } from "./rulesets.ts";
import type { ItemTable } from "./table.ts";
import { Tournaments } from "./tournaments.ts";
import { Uploads } from "./uploads.ts";

/** What it takes to render an army. */
export interface ArmyStores {
  readonly assets: BlobReader;
  readonly catalogue: Catalogue;
  readonly rulesets: Rulesets;
  readonly links: Links;
}

/** All that Muster keeps, over its table and its bucket of assets. */
export interface Stores extends ArmyStores {
  readonly assets: Blobs;
  readonly publishers: Publishers;
  readonly uploads: Uploads;
  readonly endpoints: Endpoints;
  readonly deliveries: Deliveries;
  readonly tournaments: Tournaments;
  readonly entries: Entries;
  readonly keptArmies: KeptArmies;
  readonly items: Items;
  readonly purges: Purges;
}

export function createArmyStores(table: ItemTable, assets: BlobReader): ArmyStores {
  const catalogue = new Catalogue(table);
  return { assets, catalogue, rulesets: new Rulesets(catalogue, assets), links: new Links(table) };
}

export function createStores(table: ItemTable, assets: Blobs): Stores {
  const publishers = new Publishers(table);
  return {
    ...createArmyStores(table, assets),
    assets,
    publishers,
    uploads: new Uploads(table, publishers),
    endpoints: new Endpoints(table),
    deliveries: new Deliveries(table),
    tournaments: new Tournaments(table),
    entries: new Entries(table),
    keptArmies: new KeptArmies(table),
    items: new Items(table),
    purges: new Purges(table),
  };
}
