import { setTimeout as sleep } from "node:timers/promises";
import type { ApiBody } from "#functions/contract/bodies.ts";
import { UsageError } from "../exit.ts";
import { reach } from "./reach.ts";

export interface Connection {
  readonly api: string;
  readonly key?: string;
}

export type UploadTerms = Omit<ApiBody<"NewUpload">, "filename">;
export type UploadState = ApiBody<"Upload">;

/** An upload that is begun and never sent expires. */
const REPEATABLE: RegExp = /^(GET|PUT) |^POST \/v1\/(store\/items|uploads)$/;

async function refusal(
  response: Response,
  lead: string = `The server answered ${response.status}.`,
): Promise<UsageError> {
  const problem = (await response.json().catch(() => undefined)) as Partial<ApiBody<"Problem">> | undefined;
  return new UsageError(`${lead} ${problem?.detail ?? ""}`.trim());
}

/** A client of Muster's HTTP API. */
export class ApiClient {
  readonly base: string;
  readonly #key: string;

  constructor({ api, key }: Connection) {
    if (!/^https?:\/\//.test(api) || !URL.canParse(api))
      throw new UsageError(`--api must be an http or https URL, not "${api}".`);
    if (!key?.trim()) throw new UsageError("This needs a key. Give it with --key, or in MUSTER_KEY.");
    this.base = api.replace(/\/+$/, "");
    this.#key = key.trim();
  }

  /** A reply that is a success. Any other is told in one line. */
  async request(method: string, path: string, body?: string | Uint8Array): Promise<Response> {
    const response = await this.#send(method, path, body);
    if (response.ok) return response;
    throw await refusal(response);
  }

  /** Nothing for a 404. */
  async find(path: string): Promise<Uint8Array | undefined> {
    const response = await this.#send("GET", path);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    if (response.status === 404) return undefined;
    throw await refusal(response);
  }

  /** A redirect is followed only to read, and without the key. */
  async #send(method: string, path: string, body?: string | Uint8Array): Promise<Response> {
    // A URL resolves these, so the request would go to whatever stands above them.
    if (/^[^?]*\/\.\.?(\/|\?|$)/.test(path)) throw new UsageError('Nothing is called "." or "..".');
    const type = typeof body === "string" ? "application/json" : "application/octet-stream";
    const headers = { authorization: `Bearer ${this.#key}`, "content-type": type };
    const response = await reach(
      this.base + path,
      { method, headers, body, redirect: method === "GET" ? "manual" : "follow" },
      REPEATABLE.test(`${method} ${path}`),
    );
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    return location ? reach(this.#nearby(new URL(location, this.base + path).href)) : response;
  }

  /** Local mode's buckets are where its API is, also while its public address leads elsewhere, as during a move. */
  #nearby(url: string): string {
    const { pathname, search } = new URL(url);
    return /^\/buckets\/(inbox|assets)$/.test(pathname) ? this.base + pathname + search : url;
  }

  async download(path: string): Promise<Uint8Array> {
    return new Uint8Array(await (await this.request("GET", path)).arrayBuffer());
  }

  /** Gives the JSON of the reply; nothing for a 204. */
  async call<T>(method: string, path: string, body?: object): Promise<T> {
    // On AWS, a text body with a bare U+FFFD is taken to be garbled.
    const response = await this.request(
      method,
      path,
      body && JSON.stringify(body).replaceAll("\uFFFD", "\\ufffd"),
    );
    const reply = (await response.json().catch(() => undefined)) as T;
    if (reply === undefined && response.status !== 204)
      throw new UsageError(`${this.base} does not answer as Muster does.`);
    return reply;
  }

  async *pages<T>(path: string): AsyncGenerator<T[]> {
    for (let page: string | null = path; page; ) {
      const reply: { items: T[]; next: string | null } = await this.call("GET", page);
      yield reply.items;
      // The key goes only to the host that it was given for.
      page = reply.next && `${path.split("?")[0]}${new URL(reply.next).search}`;
    }
  }

  /** Every item of a list, through all its pages. */
  async list<T>(path: string): Promise<T[]> {
    const pages: T[][] = [];
    for await (const items of this.pages<T>(path)) pages.push(items);
    return pages.flat();
  }

  /** Sends a file by the signed form, and gives the upload's id. */
  async upload(filename: string, bytes: Uint8Array, terms: UploadTerms = {}): Promise<string> {
    const { id, url, fields } = await this.call<ApiBody<"UploadForm">>("POST", "/v1/uploads", {
      filename,
      ...terms,
    });
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.append(name, value);
    body.append("file", new Blob([bytes]), "upload");
    const response = await reach(this.#nearby(url), { method: "POST", body }, false);
    if (!response.ok) throw await refusal(response, `The file was refused with status ${response.status}.`);
    return id;
  }

  status(id: string): Promise<UploadState> {
    return this.call("GET", `/v1/uploads/${id}`);
  }

  /** Waits for the verdict. The upload is still pending if `seconds` pass without one. */
  async verdict(id: string, seconds = 600): Promise<UploadState> {
    const deadline = Date.now() + seconds * 1000;
    for (let wait = 50; ; wait = Math.min(wait * 1.5, 2000)) {
      const state = await this.status(id);
      if (state.status !== "pending" || Date.now() > deadline) return state;
      await sleep(wait);
    }
  }
}
