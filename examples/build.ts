// Makes the example box from its sources, and the example ruleset's pictures from theirs.

import { readdir, readFile, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { checkPath } from "../packages/cli/src/input.ts";
import { writeOutput } from "../packages/cli/src/output.ts";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const { report, contents } = await checkPath(here("box-sources"));
if (!contents || report.findings.length > 0) throw new Error(JSON.stringify(report.findings, null, 1));
await rm(here("box"), { recursive: true });
for (const [path, bytes] of contents.files) await writeOutput(here(path.replace(/^[^/]+/, "box")), bytes);

for (const name of await readdir(here("emblems"))) {
  // Flat art loses nothing to a palette, and the files ship in the npm package.
  const image = sharp(await readFile(here(`emblems/${name}`))).png({ palette: true, dither: 0 });
  await image.toFile(here(`ruleset/media/${name.replace(/svg$/, "png")}`));
}
