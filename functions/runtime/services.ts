import type { Policy } from "../outbound/guard.ts";
import type { Blobs } from "../stores/blobs.ts";
import type { Queue } from "../stores/queue.ts";
import type { Rulesets } from "../stores/rulesets.ts";
import type { Table } from "../stores/table.ts";
import type { Telemetry } from "./telemetry.ts";

/** What it takes to read the catalogue, and all that render has. */
export interface ReadingServices {
  readonly table: Table;
  readonly assets: Blobs;
  readonly rulesets: Rulesets;
  readonly outbound: Policy;
  /** Without a closing slash. */
  readonly publicUrl: string;
  readonly telemetry: Telemetry;
}

export interface ApiServices extends ReadingServices {
  readonly inbox: Blobs;
  readonly ingestQueue: Queue;
  readonly webhookQueue: Queue;
  readonly adminKeyHash: string;
  /** The file that the build makes of browser/home.ts. */
  readonly browserScript: URL;
}
