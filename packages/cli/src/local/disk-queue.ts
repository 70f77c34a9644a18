import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { BroadcastChannel } from "node:worker_threads";
import type { SQSEvent } from "aws-lambda";
import pLimit, { type LimitFunction } from "p-limit";
import { LIMITS } from "#core/host/basics.ts";
import type { QueueHandler } from "#functions/runtime/consume.ts";
import { RecordType } from "#functions/stores/format.ts";
import type { Queue } from "#functions/stores/queue.ts";
import { makeFolder, writeAtomically } from "./atomic-write.ts";
import { readRecord } from "./record-file.ts";
import { hasRoom } from "./room.ts";

const LONGEST_RETRY_MS: number = 30_000;
/** Past this many restarts with one message in hand, it is taken to be what brings the process down. */
const MOST_CUT_OFF: number = 50;
const AFTER_A_FAULT_MS: number = 5000;

interface Message {
  readonly id: string;
  readonly body: string;
  readonly sentAt: number;
  readonly dueAt: number;
  readonly receives: number;
  /** Tries that were begun, also those that the end of the process cut off. */
  readonly starts?: number;
}

const MESSAGE: RecordType<Message> = new RecordType("queue message");

export interface Consumer {
  readonly handler: QueueHandler;
  readonly concurrency: number;
  /** The wait after a first failure. It doubles with each further one. */
  readonly retryMs: number;
  /** Without one, a message is tried for ever. */
  readonly deadLetters?: { readonly queue: Queue; readonly afterReceives: number };
  readonly onError: (error: unknown) => void;
  /** Whether a message that is left from before is taken at once, however long it was to wait. */
  readonly hastens?: (body: string) => boolean;
}

/** A queue with one file for each message. A file goes only once its message is handled. Any thread can send. */
export class DiskQueue implements Queue {
  readonly #folder: string;
  readonly #otherThreads: BroadcastChannel;
  #consuming: { readonly consumer: Consumer; readonly limit: LimitFunction } | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    this.#otherThreads = new BroadcastChannel(folder).unref();
  }

  async send(body: string, delaySeconds = 0): Promise<void> {
    const sentAt = Date.now();
    const message: Message = {
      id: `${sentAt}-${randomUUID()}`,
      body,
      sentAt,
      dueAt: sentAt + delaySeconds * 1000,
      receives: 0,
    };
    await this.#save(message);
    if (this.#consuming) this.#schedule(message);
    else this.#otherThreads.postMessage(message);
  }

  /** Begins with the messages left from before. Call it before anything is sent. */
  async consume(consumer: Consumer): Promise<void> {
    await makeFolder(this.#folder);
    const waiting: Message[] = [];
    for (const name of (await readdir(this.#folder)).sort()) {
      const message =
        name.endsWith(".json") && (await readRecord(MESSAGE, join(this.#folder, name), consumer.onError));
      if (message) waiting.push(message);
    }
    this.#consuming = { consumer, limit: pLimit(consumer.concurrency) };
    this.#otherThreads.onmessage = (event) => this.#schedule((event as MessageEvent).data);
    for (const message of waiting)
      this.#schedule(consumer.hastens?.(message.body) ? { ...message, dueAt: 0 } : message);
  }

  #schedule(message: Message): void {
    if (!this.#consuming) return;
    const { consumer, limit } = this.#consuming;
    const receive = (): Promise<void> =>
      limit(() => this.#receive(message, consumer)).catch((error) => {
        consumer.onError(error);
        this.#schedule({ ...message, dueAt: Date.now() + AFTER_A_FAULT_MS });
      });
    // A message that waits is on disk, so it need not keep the process alive.
    setTimeout(receive, Math.max(0, message.dueAt - Date.now())).unref();
  }

  async #receive(waiting: Message, { handler, deadLetters, retryMs }: Consumer): Promise<void> {
    const { receives, starts = 0 } = waiting;
    if (deadLetters && (receives >= deadLetters.afterReceives || starts - receives >= MOST_CUT_OFF)) {
      await deadLetters.queue.send(waiting.body);
      return rm(this.#pathOf(waiting));
    }
    // A try counts only once it has failed, so a restart costs none.
    if (deadLetters) await this.#save({ ...waiting, starts: starts + 1 });
    const message = { ...waiting, receives: receives + 1, starts: starts + 1 };
    const { batchItemFailures } = await handler(eventOf(message));
    if (batchItemFailures.length === 0) return rm(this.#pathOf(message));
    if (deadLetters && !(await hasRoom(this.#folder, LIMITS.unpackedBytes)))
      throw new Error("The disk is nearly full, so this failure does not count as a try.");
    if (deadLetters) await this.#save(message);
    this.#schedule({
      ...message,
      dueAt: Date.now() + Math.min(LONGEST_RETRY_MS, retryMs * 2 ** receives),
    });
  }

  #save(message: Message): Promise<void> {
    return writeAtomically(this.#pathOf(message), JSON.stringify(MESSAGE.stamped(message)));
  }

  #pathOf({ id }: Message): string {
    return join(this.#folder, `${id}.json`);
  }
}

function eventOf({ id, body, sentAt, receives }: Message): SQSEvent {
  const attributes = {
    ApproximateReceiveCount: String(receives),
    SentTimestamp: String(sentAt),
    SenderId: "local",
    ApproximateFirstReceiveTimestamp: String(sentAt),
  };
  const source = {
    eventSource: "aws:sqs",
    eventSourceARN: "arn:aws:sqs:local:000000000000:muster",
    awsRegion: "local",
  };
  return {
    Records: [
      { messageId: id, receiptHandle: id, body, attributes, messageAttributes: {}, md5OfBody: "", ...source },
    ],
  };
}
