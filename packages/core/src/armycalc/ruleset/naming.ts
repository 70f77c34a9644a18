import { type NamedPart, partText } from "../../findings/words/phrases.ts";
import type { Part } from "./model.ts";

/** A part of a ruleset, as a finding's argument. Groups often have no name, and then go by their options. */
export function partOf({ kind, uid, name, options }: Part): NamedPart {
  if (name || kind !== "group" || options.length === 0) return { kind, uid, name };
  return { kind, uid, name, options: options.map((option) => option.name || option.uid) };
}

export function nameOf(part: Part): string {
  return partText(partOf(part));
}
