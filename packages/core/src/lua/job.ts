import type { Severity } from "../findings/finding.ts";

/** One run of a script. It is plain data, so that it can be sent to another thread. */
export interface ScriptJob {
  readonly source: string;
  /** Trusted Lua that gives the script its globals. It gets `emit(channel, text)`, and `data` as a function. */
  readonly host: string;
  /** A Lua chunk of literals. */
  readonly data: string;
  readonly milliseconds: number;
  /** Whether the next job is likely to have the same host and data, so that a copy of what they make is worth keeping. */
  readonly sharesData?: boolean;
}

/** What each number that Lua passes to `emit` stands for. A subject adds its own number times their count. */
export const CHANNELS = ["error", "warning", "notice", "output"] as const;

export interface ScriptMessage {
  readonly severity: Severity;
  readonly text: string;
  readonly line?: number;
  /** The number, from 1, that the host gave to what the message is about. */
  readonly subject?: number;
}

export interface ScriptFailure {
  readonly cause: "error" | "time" | "memory" | "output";
  /** Completes "The script …". */
  readonly text: string;
  readonly line?: number;
}

/** What a script said and wrote, up to its end or its failure. */
export interface ScriptRun {
  readonly messages: readonly ScriptMessage[];
  readonly output: string;
  readonly failure?: ScriptFailure;
}

/** Runs a job in a fresh state, and cuts it off at its limits. It rejects only if Lua itself cannot be started. */
export type ScriptRunner = (job: ScriptJob) => Promise<ScriptRun>;

export function outOfTime(milliseconds: number): ScriptFailure {
  return { cause: "time", text: `went past its time limit of ${milliseconds / 1000} s` };
}
