import { createRequire } from "node:module";

/** The path of a file in an installed package. */
export function packagedFile(specifier: string): string {
  return createRequire(import.meta.url).resolve(specifier);
}
