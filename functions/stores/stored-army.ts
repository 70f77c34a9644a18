import { withStatedEncoding } from "#core/host/armies.ts";
import type { Migration } from "./format.ts";

/** Of each type of record that holds an army under `twa`. */
export const ARMY_MIGRATIONS: readonly Migration[] = [
  (record) => ({ ...record, twa: withStatedEncoding(String(record.twa)) }),
];
