// Requests to AWS with its signer alone, for render: the SDK's two clients would double its cold start.

import { createHash, createHmac, type Hash, type Hmac } from "node:crypto";
import { type IncomingMessage, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { SignatureV4 } from "@smithy/signature-v4";

/** As the SDK's standard mode has it. */
const TRIES: number = 3;
const FIRST_WAIT_MS: number = 100;
/** Of silence on the connection, so a large object that keeps coming is not cut off. */
const TIMEOUT_MS: number = 5000;
const WORTH_RETRYING: RegExp = /Throttl|ThroughputExceeded|RequestLimitExceeded|RequestTimeout|SlowDown/;

export interface Account {
  readonly region: string;
  readonly credentials: {
    readonly accessKeyId: string;
    readonly secretAccessKey: string;
    readonly sessionToken?: string;
  };
  /** In place of AWS's own. */
  readonly endpoint?: string;
  readonly timeoutMs?: number;
}

export interface SignedCall {
  readonly service: "dynamodb" | "s3";
  readonly url: URL;
  readonly headers?: Record<string, string>;
  /** A call with a body is a POST. */
  readonly body?: string;
}

interface SignedReply {
  readonly status: number;
  readonly bytes: Buffer;
}

class Sha256 {
  readonly #hash: Hash | Hmac;

  constructor(secret?: unknown) {
    this.#hash = secret ? createHmac("sha256", secret as string | Uint8Array) : createHash("sha256");
  }

  update(data: unknown): void {
    this.#hash.update(data as string | Uint8Array);
  }

  async digest(): Promise<Uint8Array> {
    return this.#hash.digest();
  }
}

export function hostOf(service: SignedCall["service"], region: string): string {
  return `${service}.${region}.amazonaws.com${region.startsWith("cn-") ? ".cn" : ""}`;
}

async function tryOnce(
  { region, credentials, timeoutMs = TIMEOUT_MS }: Account,
  { service, url, body, ...call }: SignedCall,
): Promise<SignedReply> {
  const { protocol, hostname, host, pathname: path } = url;
  const method = body === undefined ? "GET" : "POST";
  const signer = new SignatureV4({
    service,
    region,
    credentials,
    sha256: Sha256,
    uriEscapePath: service !== "s3",
  });
  const { headers } = await signer.sign({
    method,
    protocol,
    hostname,
    path,
    body,
    query: Object.fromEntries(url.searchParams),
    headers: { ...call.headers, host },
  });
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = (protocol === "https:" ? secureRequest : plainRequest)(
      url,
      { method, headers, timeout: timeoutMs },
      resolve,
    );
    request
      .on("error", reject)
      .on("timeout", () => request.destroy(new Error(`${service} did not answer in time.`)));
    request.end(body);
  });
  const chunks: Buffer[] = [];
  for await (const chunk of response) chunks.push(chunk);
  return { status: response.statusCode ?? 0, bytes: Buffer.concat(chunks) };
}

/** Gives the body of a success. Any other reply is thrown as an error that is named by AWS's code. */
export async function signedRequest(account: Account, call: SignedCall): Promise<Buffer> {
  for (let turn = 1; ; turn++) {
    let isFinal = turn === TRIES;
    try {
      const { status, bytes } = await tryOnce(account, call);
      if (status === 200) return bytes;
      const said = bytes.toString().slice(0, 1000);
      const name = /(?:<Code>|"__type"\s*:\s*"(?:[^"#]*#)?)(\w+)/.exec(said)?.[1] ?? "Error";
      isFinal ||= status < 500 && status !== 429 && !WORTH_RETRYING.test(name);
      // Only the code is kept: AWS can quote the request, session token and all.
      throw Object.assign(new Error(`${call.service} answered ${status}: ${name}`), { name });
    } catch (error) {
      if (isFinal) throw error;
    }
    await sleep(Math.random() * FIRST_WAIT_MS * 2 ** (turn - 1));
  }
}
