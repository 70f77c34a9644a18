import { LIMITS } from "../limits.ts";
import { clip } from "../text/wording.ts";
import { CATALOGUE, type Code } from "./catalogue.ts";
import { type Finding, placeOf, type Severity, type Summary } from "./finding.ts";
import { locate, type Place } from "./place.ts";
import type { Medium } from "./words/phrases.ts";
import { type Args, type Fault, wordsFor } from "./words.ts";

/** For what is costly to work out: it is asked for only if the finding is listed. */
type Deferrable<T> = T | (() => T);

const STOPPED: string = "Checking stopped here, so there may be more faults.";

const RANK: Record<Severity, number> = { error: 0, warning: 1, notice: 2 };

/** Collects the findings of one report, and caps the repeats of each code. */
export class Findings {
  /** What the author wrote, whose terms the findings still to come will use. */
  medium: Medium;
  readonly #kept: Finding[] = [];
  readonly #counts: Map<Code, number> = new Map();

  #path: string | undefined;
  #stopped = false;
  /** Where the latest finding is in the list; nowhere, if it lay past the cap. */
  #latest: number | undefined;

  constructor(medium: Medium = "xml") {
    this.medium = medium;
  }

  static of(fault: Fault, medium?: Medium): Findings {
    const findings = new Findings(medium);
    findings.raise(fault);
    return findings;
  }

  /** Gives the finding, unless it lies past the cap. */
  add<C extends Code>(
    code: C,
    args: Deferrable<Args<C>>,
    place?: Deferrable<Place | undefined>,
  ): Finding | undefined {
    if (!this.#isFull(code))
      return this.raise({ code, args: settled(args) as object, place: settled(place) });
    this.#latest = undefined;
    this.addUnlisted(code, 1);
    return undefined;
  }

  /** As `add`, for a reader that then has nothing to give. */
  refuse<C extends Code>(code: C, args: Args<C>, place?: Place): undefined {
    this.add(code, args, place);
  }

  raise(fault: Fault): Finding | undefined {
    const { code, args, place } = fault;
    const finding: Finding = {
      code,
      severity: CATALOGUE[code].severity,
      ...wordsFor(fault, this.medium),
      args: bounded(args) as Finding["args"],
      ...(this.#path !== undefined && { path: this.#path }),
      ...locate(place),
    };
    const isFull = this.#isFull(code);
    this.#latest = undefined;
    // A cell can be used in many places, and is at fault only once.
    if (finding.cell && this.#kept.some((other) => isRepeat(finding, other))) return undefined;
    this.addUnlisted(code, 1);
    if (isFull) return undefined;
    this.#latest = this.#kept.push(finding) - 1;
    return finding;
  }

  /** Records that the latest finding left something unchecked. Its message says so, and so does the summary. */
  stopHere(): void {
    const index = this.#latest ?? -1;
    const cause = this.#kept[index];
    if (cause) this.#kept[index] = { ...cause, message: `${cause.message} ${STOPPED}` };
    this.#latest = undefined;
    this.#stopped = true;
  }

  /** Gives the findings of `work` this path, unless their place has one of its own. */
  within<T>(path: string, work: () => T): T {
    const outer = this.#path;
    this.#path = path;
    const result = work();
    this.#path = outer;
    return result;
  }

  /** Counts findings that lie past the cap. */
  addUnlisted(code: Code, count: number): void {
    this.#counts.set(code, (this.#counts.get(code) ?? 0) + count);
  }

  #isFull(code: Code): boolean {
    return (this.#counts.get(code) ?? 0) >= LIMITS.findingsPerCode;
  }

  absorb(other: Findings): this {
    this.#kept.push(...other.#kept);
    for (const [code, count] of other.#counts) this.addUnlisted(code, count);
    this.#stopped ||= other.#stopped;
    return this;
  }

  copy(): Findings {
    return new Findings().absorb(this);
  }

  get hasErrors(): boolean {
    return this.summary().errors > 0;
  }

  summary(): Summary {
    const totals: Record<Severity, number> = { error: 0, warning: 0, notice: 0 };
    for (const [code, count] of this.#counts) totals[CATALOGUE[code].severity] += count;
    const { error: errors, warning: warnings, notice: notices } = totals;
    return { errors, warnings, notices, ...(this.#stopped && { stopped: true }) };
  }

  /** Errors first, then warnings, then notices; each in the order found. */
  list(): Finding[] {
    const capped = new Findings();
    for (const [code, count] of this.#counts) {
      const omitted = count - LIMITS.findingsPerCode;
      if (omitted > 0) capped.add("report.capped", { code, omitted });
    }
    return bySeverity([...this.#kept, ...capped.#kept]);
  }
}

export function bySeverity(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
}

function isRepeat(one: Finding, other: Finding): boolean {
  return one.cell === other.cell && one.message === other.message && placeOf(one) === placeOf(other);
}

/** Arguments as a report holds them: plain JSON, with long texts and lists cut. */
function bounded(value: unknown): unknown {
  if (typeof value === "string") return clip(value, LIMITS.argumentLength);
  if (Array.isArray(value)) return value.slice(0, LIMITS.argumentItems).map(bounded);
  if (typeof value !== "object" || value === null) return value;
  const cut: Record<string, unknown> = {};
  for (const [key, each] of Object.entries(value)) if (each !== undefined) cut[key] = bounded(each);
  return cut;
}

function settled<T>(value: Deferrable<T>): T {
  return typeof value === "function" ? (value as () => T)() : value;
}
