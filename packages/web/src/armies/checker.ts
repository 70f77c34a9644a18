import { type Signal, signal } from "@preact/signals";
import { sizeFault } from "#core/browser.ts";
import { Failure } from "../failure.ts";
import type { GivenFile } from "../files/given.ts";
import { purposeOf } from "../files/recognise.ts";
import { historyMemory, type Memory } from "../memory.ts";
import { answerFor, type Check } from "./answer.ts";
import { type Submission, submissionOf } from "./submission.ts";
import { type AskedTerms, OWN_RULESET } from "./terms.ts";

const LAST_CHECK: Memory<Check> = historyMemory("check");

export type CheckState =
  | { readonly is: "busy"; readonly label: string }
  | { readonly is: "misplaced"; readonly files: readonly GivenFile[] }
  | { readonly is: "failed"; readonly error: unknown }
  | { readonly is: "checked"; readonly check: Check };

/** The home page's army check. What it shows is always of the last drop, on the terms in the fields. */
export class Checker {
  readonly terms: Signal<AskedTerms> = signal(LAST_CHECK.recall()?.terms ?? { ...OWN_RULESET, size: "" });
  readonly state: Signal<CheckState | undefined> = signal();
  /** The page must not move under someone who is typing the terms. */
  mayScroll: boolean = false;
  submission: Submission | undefined = LAST_CHECK.recall()?.submission;
  #running: AbortController | undefined;

  constructor() {
    const check = LAST_CHECK.recall();
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    // A reload asks afresh, since what is hosted may have changed.
    if (check && arrival?.type === "back_forward") this.state.value = { is: "checked", check };
    else this.recheck({});
  }

  /** For what is given in this zone, which may be meant for the other. */
  take(given: Promise<readonly GivenFile[]>): void {
    this.submission = undefined;
    this.#run("Reading", true, async (signal) => {
      const files = await given;
      return (await purposeOf(files)) === "publish"
        ? { is: "misplaced", files }
        : this.#submit(files, signal);
    });
  }

  check(files: readonly GivenFile[]): void {
    this.submission = undefined;
    this.#run("Checking", true, (signal) => this.#submit(files, signal));
  }

  /** `wait` is for more typing. */
  recheck(change: Partial<AskedTerms>, { mayScroll = false, wait = 0 } = {}): void {
    const { submission } = this;
    this.terms.value = { ...this.terms.value, ...change };
    if (!submission) return;
    this.#run(`Checking ${submission.name}`, mayScroll, async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, wait));
      signal.throwIfAborted();
      return this.#ask(submission, signal);
    });
  }

  /** Shows what `work` gives, or why it failed, unless later work has begun by then. */
  async #run(
    label: string,
    mayScroll: boolean,
    work: (signal: AbortSignal) => Promise<CheckState>,
  ): Promise<void> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    LAST_CHECK.keep(undefined);
    [this.mayScroll, this.state.value] = [mayScroll, { is: "busy", label }];
    const state = await work(signal).catch((error): CheckState => ({ is: "failed", error }));
    if (signal.aborted) return;
    if (state.is === "checked") LAST_CHECK.keep(state.check);
    this.state.value = state;
  }

  async #submit(files: readonly GivenFile[], signal: AbortSignal): Promise<CheckState> {
    const submission = await submissionOf(files);
    signal.throwIfAborted();
    this.submission = submission;
    return this.#ask(submission, signal);
  }

  async #ask(submission: Submission, signal: AbortSignal): Promise<CheckState> {
    const terms = { ...this.terms.value, size: this.terms.value.size.trim() };
    const fault = terms.size && sizeFault("The points limit", terms.size);
    if (fault) throw new Failure(fault, { status: 400 });
    const answer = await answerFor(submission, terms, signal);
    return { is: "checked", check: { submission, terms, answer } };
  }
}
