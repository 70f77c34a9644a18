import type { Finding } from "#core/findings/finding.ts";

/** Throws a problem's own words. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init);
  if (response.ok) return response;
  const { detail, findings }: { detail?: string; findings?: Finding[] } = await response
    .json()
    .catch(() => ({}));
  const line = findings?.[0]?.line;
  throw new Error(`${detail ?? `The server answered ${response.status}.`}${line ? ` (line ${line})` : ""}`);
}
