import { randomBytes } from "node:crypto";
import pLimit from "p-limit";
import { sha256 } from "#core/host/basics.ts";
import type { ApiBody, UploadStatus } from "../contract/bodies.ts";
import type { Address } from "../contract/shelves.ts";
import type { Asset } from "./assets.ts";
import { RecordType } from "./format.ts";
import { ADMIN, type Publishers } from "./publishers.ts";
import {
  cursorAfter,
  expiryAfterDays,
  followed,
  type ItemTable,
  type Key,
  type Page,
  type PageRequest,
  positionOf,
} from "./table.ts";

export const INBOX_PREFIX: string = "inbox/";
const UPLOAD_ID: RegExp = /^[\da-f]{32}$/;

const ABANDONED_AFTER_DAYS: number = 1;
const LISTS_AT_ONCE: number = 16;

/** An object in the inbox, as an S3 event tells of it. */
export interface Arrival {
  readonly key: string;
  readonly size: number;
  readonly time: string;
  readonly versionId?: string;
  readonly sequencer?: string;
}

export interface Conclusion {
  readonly status: Exclude<UploadStatus, "pending">;
  readonly report: Asset;
  /** Kept, so that every redelivery announces the very same event. A dry run has only its time. */
  readonly event?: ApiBody<"UploadEvent">;
  readonly finishedAt?: string;
  /** For one that is not published: when its pictures expire. A stored one may lack it, and have public pictures. */
  readonly picturesUntil?: string;
}

export interface Upload extends Partial<Omit<Conclusion, "status">> {
  readonly id: string;
  readonly publisher: string;
  readonly filename: string;
  readonly key: string;
  readonly status: UploadStatus;
  readonly createdAt: string;
  readonly strict?: true;
  readonly dryRun?: true;
  readonly playtest?: true;
  /** When its form was signed, if it came through one. */
  readonly signedAt?: string;
  /** For a second file through one form, the id of the upload that the form was for. */
  readonly formOf?: string;
  /** The id of such a file. */
  readonly secondFile?: string;
  /** Absent until the file arrives. */
  readonly arrival?: Arrival;
  /** Noted just before its commit, for whoever must conclude it if all that follows fails. */
  readonly committing?: { readonly address: Address; readonly report: Asset };
}

const UPLOAD: RecordType<Upload> = new RecordType("upload");
const LISTED: RecordType<{ id: string }> = new RecordType("listed upload");

function uploadKey(id: string): Key {
  return { pk: `upload#${id}`, sk: "status" };
}

/** The publisher is the key's first folder. Only the bucket's keeper can write outside one, and that is the admin. */
function originOf(key: string): { publisher: string; filename: string } {
  const [first = "", ...rest] = key.slice(INBOX_PREFIX.length).split("/");
  return rest.length === 0
    ? { publisher: ADMIN, filename: first }
    : { publisher: first || "/", filename: rest.join("/") };
}

export function hasTrialPictures({ picturesUntil }: Upload): boolean {
  return picturesUntil !== undefined && picturesUntil > new Date().toISOString();
}

export class Uploads {
  readonly #table: ItemTable;

  readonly #publishers: Publishers;

  constructor(table: ItemTable, publishers: Publishers) {
    this.#table = table;
    this.#publishers = publishers;
  }

  /** An upload that is announced before its file is sent. It expires if the file never comes. */
  async announce(
    publisher: string,
    { filename, strict, dryRun, playtest }: ApiBody<"NewUpload">,
  ): Promise<Upload> {
    const id = randomBytes(16).toString("hex");
    const now = new Date().toISOString();
    const upload: Upload = {
      id,
      publisher,
      filename,
      key: `${INBOX_PREFIX}${publisher}/${id}`,
      status: "pending",
      createdAt: now,
      signedAt: now,
      ...(strict && { strict }),
      ...(dryRun && { dryRun }),
      ...(playtest && { playtest }),
    };
    const expiresAt = expiryAfterDays(ABANDONED_AFTER_DAYS);
    await Promise.all([
      this.#table.put(UPLOAD, uploadKey(id), { ...upload, expiresAt }),
      this.#addToList(upload, publisher, expiresAt),
    ]);
    return upload;
  }

  /** The upload that an object is: the same one however often, and in whatever order, its event comes. */
  async receive(arrival: Arrival): Promise<Upload> {
    const { key, versionId, sequencer } = arrival;
    const { publisher, filename } = originOf(key);
    // A version id is random, which makes the id as hard to guess as an announced one.
    const objectId = sha256(JSON.stringify([key, versionId ?? sequencer])).slice(0, 32);
    const announced =
      UPLOAD_ID.test(filename) &&
      (await this.#table.update(UPLOAD, uploadKey(filename), {
        set: { arrival, objectId },
        remove: ["expiresAt"],
        when: "#key = :key AND (attribute_not_exists(#objectId) OR #objectId = :new_objectId)",
        values: { ":key": key },
      }));
    const upload = announced || (await this.#unannounced(objectId, arrival));
    // An object under a mistyped name is listed for the admin, who alone can see to it.
    const isKnown = announced || (await this.#publishers.exists(publisher));
    await this.#addToList(upload, isKnown ? publisher : ADMIN);
    return upload;
  }

  /** An object that was put straight into the bucket, or a second file sent through one form. */
  async #unannounced(id: string, arrival: Arrival): Promise<Upload> {
    const { key } = arrival;
    const origin = originOf(key);
    const first = await this.get(origin.filename);
    const form = first?.key === key && {
      filename: first.filename,
      formOf: first.id,
      ...(first.dryRun && { dryRun: first.dryRun }),
    };
    if (form) await this.#table.update(UPLOAD, uploadKey(form.formOf), { set: { secondFile: id } });
    const upload: Upload = {
      id,
      ...origin,
      ...form,
      key,
      status: "pending",
      createdAt: new Date().toISOString(),
      arrival,
    };
    return this.#table.putOnce(UPLOAD, uploadKey(id), upload);
  }

  /** Records the outcome, unless there already is a verdict. Gives the upload as it then stands. */
  async conclude({ id }: Upload, conclusion: Conclusion): Promise<Upload> {
    const open = conclusion.status === "failed" ? "#status = :pending" : "#status IN (:pending, :failed)";
    const values = { ":pending": "pending", ...(conclusion.status !== "failed" && { ":failed": "failed" }) };
    const upload =
      (await this.#table.update(UPLOAD, uploadKey(id), { set: { ...conclusion }, when: open, values })) ??
      (await this.get(id));
    if (!upload) throw new Error(`The upload ${id} is gone.`);
    return upload;
  }

  async noteCommit({ id }: Upload, committing: Upload["committing"]): Promise<void> {
    await this.#table.update(UPLOAD, uploadKey(id), { set: { committing } });
  }

  async endPictures({ id }: Upload): Promise<void> {
    await this.#table.update(UPLOAD, uploadKey(id), { set: { picturesUntil: new Date().toISOString() } });
  }

  /** Sets a failed upload back to pending. */
  async reopen({ id }: Upload): Promise<void> {
    await this.#table.update(UPLOAD, uploadKey(id), {
      set: { status: "pending" },
      remove: ["report", "event", "finishedAt"],
      when: "#status = :failed",
      values: { ":failed": "failed" },
    });
  }

  async get(id: string): Promise<Upload | undefined> {
    return UPLOAD_ID.test(id) ? this.#table.get(UPLOAD, uploadKey(id)) : undefined;
  }

  /** Newest first. */
  async list(publisher: string, request: PageRequest): Promise<Page<Upload>> {
    const ids = await this.#table.page(LISTED, `uploads#${publisher}`, {
      ...request,
      descending: true,
    });
    return followed(ids, ({ id }) => this.get(id));
  }

  /** Newest first. Every publisher's index has the same sort key, so one cursor serves them all. */
  async listAll({ limit, cursor }: PageRequest): Promise<Page<Upload>> {
    const pages = await pLimit(LISTS_AT_ONCE).map(await this.#publishers.names(), (publisher) =>
      this.#table.page(LISTED, `uploads#${publisher}`, { limit, cursor, descending: true }),
    );
    // A list with more to come says nothing of what lies past its cursor, so the page must end there.
    const end =
      pages
        .flatMap(({ next }) => (next ? positionOf(next) : []))
        .sort()
        .at(-1) ?? "";
    const known = pages
      .flatMap(({ keys }) => keys)
      .filter((key) => key >= end)
      .sort()
      .reverse();
    const keys = known.slice(0, limit);
    const last = keys.length < known.length ? keys.at(-1) : end;
    return followed({ items: keys, next: last ? cursorAfter(last) : null }, (key) =>
      this.get(key.slice(key.indexOf("#") + 1)),
    );
  }

  async #addToList({ id, createdAt }: Upload, listedFor: string, expiresAt?: number): Promise<void> {
    await this.#table.put(
      LISTED,
      { pk: `uploads#${listedFor}`, sk: `${createdAt}#${id}` },
      { id, expiresAt },
    );
  }
}
