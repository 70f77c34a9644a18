import type { ArmyReading, Selection } from "#core/browser.ts";
import type * as ArmyReader from "../army-reader.ts";
import { Failure } from "../failure.ts";
import { UNREACHABLE } from "../request.ts";
import { loadFile, pathOfFile } from "./page-files.ts";

type Reader = typeof ArmyReader;

/** A browser remembers that a script failed to load, so each new try asks under another URL. */
let failures: number = 0;

export function loadReader(): Promise<Reader> {
  const url = `${pathOfFile("army-reader.js")}${failures ? `?try=${failures}` : ""}`;
  return import(url).catch(async () => {
    failures++;
    // A failed import does not say why.
    await loadFile("army-reader.js");
    throw new Failure(UNREACHABLE);
  });
}

export function readable({ selectionOf }: Reader, reading: ArmyReading): Selection {
  const selection = selectionOf(reading);
  if (selection) return selection;
  const [{ message = "", line = 0 } = {}] = reading.findings.list();
  throw new Failure(`${message}${line ? ` (line ${line})` : ""}`);
}
