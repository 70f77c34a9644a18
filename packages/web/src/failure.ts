import type { Finding } from "#core/browser.ts";

/** An error whose message is written for the user. */
export class Failure extends Error {
  /** Absent if nothing shows that the request was refused. */
  readonly status: number | undefined;
  readonly findings: readonly Finding[];
  readonly links: readonly Link[];

  constructor(message: string, { status, findings = [], links = [], cause }: FailureDetails = {}) {
    super(message, { cause });
    this.status = status;
    this.findings = findings;
    this.links = links;
  }
}

/** A way on that the server offers. */
export interface Link {
  readonly label: string;
  readonly url: string;
}

interface FailureDetails {
  readonly links?: readonly Link[];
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
