// The workbooks that `muster init` writes, made from the sheets of the examples.

import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { type WrittenSheet, writeWorkbook } from "../packages/core/src/sheet/write.ts";

const SHEETS = {
  template: ["Units", "Rules", "Game", "Factions", "Profiles", "Glossary", "Changes", "#Help"],
  sheets: ["Units", "Rules", "Game", "Factions", "Models", "Weapons", "Rites", "Glossary", "Changes"],
} as const;
const NUMERIC: RegExp = /^(Points|Per model|Min|Max|Min points|Max points|Per)$/;

async function sheetOf(folder: string, name: string): Promise<WrittenSheet> {
  const rows = parse(await readFile(`examples/${folder}/${name}.csv`));
  const numeric = rows[0]?.flatMap((heading, column) => (NUMERIC.test(heading) ? column : [])) ?? [];
  const typed = (text: string, column: number): string | number =>
    numeric.includes(column) && /^-?[\d.]+$/.test(text) ? Number(text) : text;
  return { name, numeric, rows: rows.map((row) => row.map(typed)) };
}

export async function exampleWorkbook(folder: keyof typeof SHEETS): Promise<Uint8Array> {
  return writeWorkbook(await Promise.all(SHEETS[folder].map((name) => sheetOf(folder, name))));
}
