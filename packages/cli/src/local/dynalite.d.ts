declare module "dynalite" {
  import type { Server } from "node:http";

  /** Without a `path`, the tables are held in memory. */
  export default function dynalite(options: { path?: string; createTableMs?: number }): Server;
}
