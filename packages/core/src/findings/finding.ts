import { clip } from "../text/wording.ts";
import type { Described, findingSchema, summarySchema } from "./schema.ts";

export type Finding = Described<typeof findingSchema>;
export type Severity = Finding["severity"];
export type Summary = Described<typeof summarySchema>;

/** "units.xml:40:5" or "game.xlsx:Units!D7", or as much of it as is known. */
export function placeOf(finding: Finding): string {
  if (finding.cell) return `${finding.file}:${finding.sheet}!${finding.cell}`;
  return [finding.file, finding.line, finding.column].filter((part) => part !== undefined).join(":");
}

/** A finding of bounded size, for a message or a list that must stay small. */
export function briefFinding({
  excerpt: _excerpt,
  args: _args,
  message,
  hint,
  file,
  path,
  suggestion,
  ...finding
}: Finding): Omit<Finding, "excerpt" | "args"> {
  return {
    ...finding,
    message: clip(message, 400),
    hint: hint && clip(hint, 200),
    file: file && clip(file, 200),
    // Half a pointer, or half a value, would be a wrong one.
    ...(`${path}${suggestion}`.length <= 200 && { path, suggestion }),
  };
}
