/** SQS delays a message by no more than this. */
export const LONGEST_DELAY_SECONDS: number = 900;

/** A queue: SQS on AWS, a folder in local mode. Each message is delivered at least once, in no set order. */
export interface Queue {
  send(body: string, delaySeconds?: number): Promise<void>;
}
