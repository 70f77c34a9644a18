import { sizeFault } from "#core/browser.ts";
import { failureAlert } from "../action.ts";
import { actions, button, byId, element, reveal } from "../dom.ts";
import { Failure } from "../failure.ts";
import type { GivenFile } from "../files/given.ts";
import { purposeOf } from "../files/recognise.ts";
import { wrongZone } from "../files/wrong-zone.ts";
import { historyMemory, type Memory } from "../memory.ts";
import { answerFor, type Check } from "./answer.ts";
import { armyView } from "./army-view.ts";
import { batchView } from "./batch-view.ts";
import { findingList } from "./parts.ts";
import { type Submission, submissionOf } from "./submission.ts";
import type { Terms } from "./terms.ts";
import { TermsForm } from "./terms-form.ts";

const LAST_CHECK: Memory<Check> = historyMemory("check");

/** The home page's army check. What it shows is always of the last drop, on the terms in the fields. */
export class Checker {
  readonly #outcome: HTMLElement = byId("army-outcome");
  readonly #form: TermsForm = new TermsForm((wait) => this.#check({ scroll: false, wait }));
  readonly #publish: (files: readonly GivenFile[]) => void;
  #submission: Submission | undefined;
  #running: AbortController | undefined;

  constructor(publish: (files: readonly GivenFile[]) => void) {
    this.#publish = publish;
    const last = LAST_CHECK.recall();
    this.#form.set(last?.terms ?? {});
    this.#submission = last?.submission;
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    // A reload asks afresh, since what is hosted may have changed.
    if (last && arrival?.type === "back_forward") this.#outcome.replaceChildren(this.#view(last));
    else this.#check({ scroll: false });
  }

  /** For what is given in this zone, which may be meant for the other. */
  take(given: Promise<readonly GivenFile[]>): void {
    this.#submission = undefined;
    this.#run("Reading", true, async (signal) => {
      const files = await given;
      if ((await purposeOf(files)) !== "publish") return this.#submit(files, signal);
      const handOver = (): void => {
        this.#outcome.replaceChildren();
        this.#publish(files);
      };
      return wrongZone(
        files,
        "a ruleset or a box, not an army",
        button("Publish it", handOver),
        button("Check it as armies anyway", () => this.check(files), "button quiet"),
      );
    });
  }

  check(files: readonly GivenFile[]): void {
    this.#submission = undefined;
    this.#run("Checking", true, (signal) => this.#submit(files, signal));
  }

  #check({ scroll, wait = 0 }: { scroll: boolean; wait?: number }): void {
    const submission = this.#submission;
    if (!submission) return;
    this.#run(`Checking ${submission.name}`, scroll, async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, wait));
      signal.throwIfAborted();
      return this.#ask(submission, signal);
    });
  }

  /** Shows what `work` makes, or why it failed, unless later work has begun by then. */
  async #run(label: string, scroll: boolean, work: (signal: AbortSignal) => Promise<Node>): Promise<void> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    LAST_CHECK.keep(undefined);
    this.#outcome.replaceChildren(element("progress", { "aria-label": label }));
    const content = await work(signal).catch((error) => !signal.aborted && this.#failureView(error));
    if (!content || signal.aborted) return;
    // The page must not move under someone who is typing the terms.
    if (scroll) reveal(this.#outcome, content);
    else this.#outcome.replaceChildren(content);
  }

  async #submit(files: readonly GivenFile[], signal: AbortSignal): Promise<Node> {
    const submission = await submissionOf(files);
    signal.throwIfAborted();
    this.#submission = submission;
    return this.#ask(submission, signal);
  }

  async #ask(submission: Submission, signal: AbortSignal): Promise<Node> {
    const { terms } = this.#form;
    const fault = terms.size && sizeFault("The points limit", terms.size);
    if (fault) return element("p", { class: "error", role: "alert" }, fault);
    const check = { submission, terms, answer: await answerFor(submission, terms, signal) };
    signal.throwIfAborted();
    LAST_CHECK.keep(check);
    return this.#view(check);
  }

  #view(check: Check): Node {
    const { verdicts, uid } = check.answer;
    this.#form.follow(verdicts.find(({ army }) => army?.ruleset.uid === uid)?.army?.ruleset);
    const recheck = (change: Partial<Terms>): void => {
      this.#form.set(change);
      this.#again();
    };
    const [only] = check.submission.isBatch ? [] : verdicts;
    const content = only ? armyView(check, only, recheck) : batchView(check, recheck);
    return element("section", { class: "card" }, ...content);
  }

  /** For a button in the outcome, which is about to go and would take the focus with it. */
  #again(): void {
    this.#outcome.focus({ preventScroll: true });
    this.#check({ scroll: true });
  }

  #failureView(error: unknown): Node {
    const { findings = [], status = 0 } = error instanceof Failure ? error : {};
    const mayPass = this.#submission && (status < 400 || status === 429 || status >= 500);
    return element(
      "section",
      { class: "card" },
      findings.length > 0 ? element("div", { role: "alert" }, findingList(findings)) : failureAlert(error),
      mayPass && actions(button("Try again", () => this.#again())),
    );
  }
}
