import { SendMessageCommand, SQSClient, type SQSClientConfig } from "@aws-sdk/client-sqs";
import type { Queue } from "./queue.ts";

export class SqsQueue implements Queue {
  readonly #client: SQSClient;
  readonly #url: string;

  constructor(url: string, config: SQSClientConfig = {}) {
    this.#client = new SQSClient({ useQueueUrlAsEndpoint: false, ...config });
    this.#url = url;
  }

  async send(body: string, delaySeconds = 0): Promise<void> {
    await this.#client.send(
      new SendMessageCommand({ QueueUrl: this.#url, MessageBody: body, DelaySeconds: delaySeconds }),
    );
  }
}
