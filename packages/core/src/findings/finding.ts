import { clip } from "../text/wording.ts";
import type { Code } from "./catalogue.ts";

export type Severity = "error" | "warning" | "notice";

/** A line of source, and the stretch of it that a finding is about. */
export interface Excerpt {
  readonly text: string;
  readonly start: number;
  readonly length: number;
}

export interface Finding {
  readonly code: Code;
  readonly severity: Severity;
  readonly message: string;
  readonly hint?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly excerpt?: Excerpt;
}

/** How many findings there were, those left out by the cap included. */
export interface Summary {
  readonly errors: number;
  readonly warnings: number;
  readonly notices: number;
}

/** "units.xml:40:5", or as much of it as is known. */
export function placeOf(finding: Finding): string {
  return [finding.file, finding.line, finding.column].filter((part) => part !== undefined).join(":");
}

/** A finding of bounded size, for a message or a list that must stay small. */
export function briefFinding({
  excerpt: _excerpt,
  message,
  hint,
  file,
  ...finding
}: Finding): Omit<Finding, "excerpt"> {
  return {
    ...finding,
    message: clip(message, 400),
    hint: hint && clip(hint, 200),
    file: file && clip(file, 200),
  };
}
