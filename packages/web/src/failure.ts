import type { Finding } from "#core/browser.ts";

/** An error whose message is written for the user. */
export class Failure extends Error {
  /** Absent if nothing shows that the request was refused. */
  readonly status: number | undefined;
  readonly findings: readonly Finding[];
  /** The ways on that the server offers. */
  readonly links: readonly { readonly label: string; readonly url: string }[];

  constructor(message: string, { status, findings = [], links = [], cause }: FailureDetails = {}) {
    super(message, { cause });
    this.status = status;
    this.findings = findings;
    this.links = links;
  }
}

type FailureDetails = Partial<Pick<Failure, "status" | "findings" | "links" | "cause">>;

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
