import { Failure } from "./failure.ts";

/** For the replies that AWS gives in Muster's place, which are not problems and explain nothing. */
const GATEWAY_FAILURES: Readonly<Record<number, string>> = {
  413: "The request is too large for the server. Send a smaller file.",
  429: "The server is busy. Wait a moment, then try again.",
  500: "The server failed, or ran out of time. Try again.",
  503: "The server is busy, or took too long to answer. Wait a moment, then try again.",
  504: "The server took too long to answer. Try again, or send a smaller file.",
};

export const UNREACHABLE: string = "The server could not be reached. Check your connection, then try again.";

export const TOO_SLOW: string = "The server gave no answer in time. Check your connection, then try again.";
export const NOT_MUSTER: string =
  "The answer did not come from Muster. If this network has a sign-in page, sign in.";

/** How long nothing may come. A function has 29 seconds to answer. */
export const SILENCE_MS: number = 35_000;
/** Of a poor connection. fetch cannot tell how much of a body has gone. */
const BYTES_A_MS: number = 10;

/** A response and its whole body, unless the network falls silent. */
async function received(path: string, init: RequestInit): Promise<[Response, Blob]> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (more = 0): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MS + more);
  };
  init.signal?.addEventListener("abort", () => silence.abort());
  try {
    init.signal?.throwIfAborted();
    wait(init.body instanceof Uint8Array ? init.body.length / BYTES_A_MS : 0);
    const response = await fetch(path, { ...init, signal: silence.signal });
    const [reader, parts] = [response.body?.getReader(), [] as Uint8Array<ArrayBuffer>[]];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      parts.push(part.value);
      wait();
    }
    return [response, new Blob(parts, { type: response.headers.get("content-type")?.split(";")[0] })];
  } catch (cause) {
    throw new Failure(silence.signal.aborted ? TOO_SLOW : UNREACHABLE, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** A response's whole body. Throws a problem's own words, and plain ones for any other failure. */
export async function request(path: string, init: RequestInit = {}): Promise<Blob> {
  const [{ ok, status, headers, url }, body] = await received(path, init);
  // What is large is redirected to, by a signed link to the bucket. On AWS, pictures come from there too.
  const isFromBucket = /signature=/i.test(url)
    ? body.type !== "text/html"
    : path.startsWith("/media/") && body.type.startsWith("image/");
  if (ok && (headers.has("muster-version") || isFromBucket)) return body;
  if (body.type === "application/problem+json" || (status === 429 && body.type === "application/json")) {
    const { detail, findings, links } = JSON.parse(await body.text());
    throw new Failure(detail ?? GATEWAY_FAILURES[status], { status, findings, links });
  }
  throw new Failure(GATEWAY_FAILURES[status] ?? NOT_MUSTER, {
    status: status === 413 || status === 429 ? status : undefined,
  });
}
