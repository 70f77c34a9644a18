// The built library's check in the shape of a function, so that it can be measured in a process of its own.

import { readFileSync } from "node:fs";
import { checkFile } from "../../dist/core.js";

export async function handler({ path }) {
  const { report } = await checkFile(path, readFileSync(path));
  if (
    !report.manifest?.thumbnails.length ||
    report.findings.some(({ code }) => code === "ruleset.trial-incomplete")
  ) {
    throw new Error(`The check of ${path} did not do all its work.`);
  }
  return report.summary;
}
