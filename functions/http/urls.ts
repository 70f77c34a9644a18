import type { Address } from "../stores/catalogue.ts";

export const COLLECTIONS = { ruleset: "rulesets", box: "boxes" } as const;

/** The path of a revision's page. Under /v1 it is that of its manifest. */
export function pathOf({ kind, name, version }: Address): string {
  return `/${COLLECTIONS[kind]}/${encodeURIComponent(name)}/${encodeURIComponent(version)}`;
}
