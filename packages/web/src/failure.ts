import type { Finding } from "#core/browser.ts";

/** An error whose message is written for the user. */
export class Failure extends Error {
  /** Absent if the server gave no answer. */
  readonly status: number | undefined;
  readonly findings: readonly Finding[];

  constructor(message: string, { status, findings = [], cause }: FailureDetails = {}) {
    super(message, { cause });
    this.status = status;
    this.findings = findings;
  }
}

interface FailureDetails {
  readonly status?: number;
  readonly findings?: readonly Finding[];
  readonly cause?: unknown;
}

const FILE_ERRORS: readonly string[] = [
  "NotFoundError",
  "NotReadableError",
  "EncodingError",
  "SecurityError",
];

/** A browser's own messages mean nothing to the user, so they go to the console. */
export function failureText(error: unknown): string {
  if (error instanceof Failure) return error.message;
  console.error(error);
  return error instanceof DOMException && FILE_ERRORS.includes(error.name)
    ? "A file could not be read. It may have been moved or changed, so choose it again."
    : "Something went wrong in this page. Reload it, then try again.";
}
