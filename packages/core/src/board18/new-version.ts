import { applyEdits, modify } from "jsonc-parser";
import type { Entry } from "../archive/entry.ts";
import type { BoxContents } from "./check.ts";

/** The box's files with only its version changed. Packing those renames all that depends on it. */
export function underVersion({ manifest: { id }, files }: BoxContents, version: string): Entry[] {
  return files.map(([name, bytes]) => {
    if (name !== `board18-${id}/${id}.json`) return { name, type: "file", bytes };
    const text = new TextDecoder().decode(bytes);
    return {
      name,
      type: "file",
      bytes: Buffer.from(applyEdits(text, modify(text, ["version"], version, {}))),
    };
  });
}
