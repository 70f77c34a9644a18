import { randomBytes } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "#core/host/basics.ts";
import { DAY_MS, EXPIRY_DAYS } from "#functions/contract/blob-keys.ts";
import type { UploadForm } from "#functions/contract/bodies.ts";
import type { Blobs, DownloadOptions } from "#functions/stores/blobs.ts";
import { removeFile, writeAtomically } from "./atomic-write.ts";
import type { Signer } from "./signer.ts";

export interface FolderBlobsOptions {
  readonly folder: string;
  /** Where blob-routes.ts serves this bucket. */
  readonly url: string;
  readonly signer: Signer;
  readonly versioned?: boolean;
}

/** A bucket in a folder. Files are named by the hash of their key, so that any key is safe on any disk. */
export class FolderBlobs implements Blobs {
  readonly #options: FolderBlobsOptions;

  constructor(options: FolderBlobsOptions) {
    this.#options = options;
  }

  async get(key: string, version?: string): Promise<Uint8Array | undefined> {
    const current = await readIfThere(this.#pathOf(key, version));
    // In a versioned bucket, the file under the bare key holds the newest version's id.
    return current && this.#options.versioned && version === undefined
      ? this.get(key, current.toString())
      : current;
  }

  async put(key: string, bytes: Uint8Array): Promise<string | undefined> {
    if (this.#options.versioned) return this.putVersion(key, randomBytes(16).toString("hex"), bytes);
    await writeAtomically(this.#pathOf(key), bytes);
    return undefined;
  }

  async putVersion(key: string, version: string, bytes: Uint8Array): Promise<string> {
    await writeAtomically(this.#pathOf(key, version), bytes);
    await writeAtomically(this.#pathOf(key), version);
    return version;
  }

  delete(key: string): Promise<void> {
    return removeFile(this.#pathOf(key));
  }

  /** What the bucket's lifecycle rules do on AWS. */
  async expire(now: number = Date.now()): Promise<void> {
    for (const [prefix, days] of Object.entries(EXPIRY_DAYS)) {
      const folder = join(this.#options.folder, prefix);
      for (const name of existsSync(folder) ? await readdir(folder) : []) {
        const file = statSync(join(folder, name), { throwIfNoEntry: false });
        if (file && file.mtimeMs + days * DAY_MS <= now) await removeFile(join(folder, name));
      }
    }
  }

  async signUpload(key: string, maxBytes: number): Promise<UploadForm> {
    const { url, signer } = this.#options;
    return { url, fields: signer.sign(`POST ${url}`, { key, maxBytes: String(maxBytes) }) };
  }

  async signDownload(key: string, { contentType, disposition = "" }: DownloadOptions): Promise<string> {
    const { url, signer } = this.#options;
    return `${url}?${new URLSearchParams(signer.sign(`GET ${url}`, { key, contentType, disposition }))}`;
  }

  /** Whether a request to this bucket has the fields that were signed, and no others. */
  verify(method: "GET" | "POST", fields: Record<string, string>): boolean {
    return this.#options.signer.verify(`${method} ${this.#options.url}`, fields);
  }

  #pathOf(key: string, version?: string): string {
    const name = sha256(JSON.stringify([key, version]));
    const expiring = Object.keys(EXPIRY_DAYS).find((prefix) => key.startsWith(`${prefix}/`));
    return join(this.#options.folder, expiring ?? name.slice(0, 2), name);
  }
}

async function readIfThere(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
