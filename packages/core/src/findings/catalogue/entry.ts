export interface CodeEntry {
  readonly severity: "error" | "warning" | "notice";
  readonly explanation: string;
  readonly fix: string;
}

/** Certainly broken: the file is not valid, and is not published. */
export function error(explanation: string, fix: string): CodeEntry {
  return { severity: "error", explanation, fix };
}

/** Probably wrong, judged by a threshold, or mended without guessing. */
export function warning(explanation: string, fix: string): CodeEntry {
  return { severity: "warning", explanation, fix };
}

/** Worth knowing. */
export function notice(explanation: string, fix: string): CodeEntry {
  return { severity: "notice", explanation, fix };
}
