import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./command.ts";

/** Real files with their right answers. Much of their artwork is not ours, so they are kept outside the project. */
export function corpusPath(...parts) {
  const folder = resolve(ROOT, process.env.MUSTER_CORPUS ?? "../shared/corpus");
  if (!existsSync(folder))
    throw new Error(`There is no corpus at ${folder}. Set MUSTER_CORPUS to its folder.`);
  return join(folder, ...parts);
}

export const corpusFile = (...parts) => readFileSync(corpusPath(...parts));
