import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { EXIT, type ExitStatus } from "../exit.ts";
import { writeNewFiles } from "../output.ts";
import { print, shellWord } from "../terminal.ts";

/** Each file's name, and where it is copied from. */
type Template = readonly (readonly [name: string, from: string])[];

/** The command runs from dist/. */
function packaged(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

async function gameTemplate(isFull: boolean): Promise<Template> {
  const example = packaged(isFull ? "../examples/sheets" : "../examples/template");
  const tests = (await readdir(join(example, "tests"))).map((name) => join("tests", name));
  return [
    ["game.xlsx", packaged(isFull ? "web/ember-road.xlsx" : "web/template.xlsx")],
    ...["muster.json", ...tests].map((name) => [name, join(example, name)] as const),
  ];
}

/** The example's map and market, and as many of its pieces as the small sheet lists. */
async function boxTemplate(): Promise<Template> {
  const sheet = packaged("../examples/box-template.csv");
  const pieces = new Set((await readFile(sheet, "utf8")).match(/[\w/-]+\.svg/g));
  const pictures = ["Map.svg", "Market.svg", ...pieces];
  return [
    ["box.csv", sheet],
    ...pictures.map((name) => [name, packaged(`../examples/box-sources/${name}`)] as const),
  ];
}

export async function init(
  folder: string,
  { full = false, box }: { readonly full?: boolean; readonly box?: boolean },
): Promise<ExitStatus> {
  const files = new Map<string, Uint8Array>();
  for (const [name, from] of await (box ? boxTemplate() : gameTemplate(full)))
    files.set(join(folder, name), await readFile(from));
  await writeNewFiles(files);
  const word = shellWord(folder);
  const advice = box
    ? "Put your map, market and pieces in place of the example's, and list the pieces in box.csv."
    : "Open game.xlsx, and put your game in place of the example. Replace the example's tests too, or\ndelete muster.json and tests/.";
  print(
    `${[...files.keys()].join("\n")}\n\n${advice} Then:\n  muster check ${word} --watch\n  muster ${box ? "pack" : "upload"} ${word}\n`,
  );
  return EXIT.valid;
}
