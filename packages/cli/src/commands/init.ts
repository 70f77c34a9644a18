import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { writeOutput } from "../output.ts";
import { print, shellWord } from "../terminal.ts";

/** The command runs from dist/. */
function packaged(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export async function init(
  folder: string,
  { full: isFull }: { readonly full?: boolean },
): Promise<ExitStatus> {
  const workbook = packaged(isFull ? "web/ember-road.xlsx" : "web/template.xlsx");
  const example = packaged(isFull ? "../examples/sheets" : "../examples/template");
  const beside = [
    "muster.json",
    ...(await readdir(join(example, "tests"))).map((name) => join("tests", name)),
  ];
  const files = new Map([
    [join(folder, "game.xlsx"), workbook],
    ...beside.map((name) => [join(folder, name), join(example, name)] as const),
  ]);
  const taken = [...files.keys()].find((path) => existsSync(path));
  if (taken) throw new UsageError(`${taken} is already there. Name another folder.`);
  for (const [path, from] of files) await writeOutput(path, await readFile(from));
  const word = shellWord(folder);
  print(
    `${[...files.keys()].join("\n")}\n\nOpen game.xlsx, and put your game in place of the example. Replace the example's tests too, or\ndelete muster.json and tests/. Then:\n  muster check ${word} --watch\n  muster upload ${word}\n`,
  );
  return EXIT.valid;
}
