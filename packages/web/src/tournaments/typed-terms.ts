// The terms in an organiser's form, and what a change to them would do.

import { plural, sizeFault, sizeIn } from "#core/browser.ts";
import type { Entry, Tournament } from "../armies/tournaments.ts";
import { Failure } from "../failure.ts";
import { fieldValue } from "../times.ts";

export interface TypedTerms {
  readonly name?: string;
  readonly ruleset?: string;
  readonly revision?: number;
  readonly size?: number;
  readonly validator?: string | null;
  readonly closesAt?: string | null;
  readonly revealAt?: string | null;
  readonly players?: readonly string[];
  readonly version?: number;
}

/** With `old`, only what was touched. */
export function termsIn(values: FormData, old: Tournament | undefined): TypedTerms {
  const text = (name: string): string => String(values.get(name) ?? "").trim();
  const fault = sizeFault("The points limit", text("size"));
  if (fault) throw new Failure(fault);
  // A field holds no seconds, so a time is compared as the field showed it.
  const time = (name: "closesAt" | "revealAt"): string | null | undefined =>
    !values.has(name) || (old && text(name) === fieldValue(old[name]))
      ? undefined
      : text(name)
        ? new Date(text(name)).toISOString()
        : null;
  const changed = <Value>(value: Value, was: Value | undefined): Value | undefined =>
    old && JSON.stringify(value) === JSON.stringify(was) ? undefined : value;
  const players = text("players")
    .split("\n")
    .filter((line) => line.trim());
  const size = changed(sizeIn(text("size")), old?.size);
  if (size === 0) throw new Failure("The points limit must be more than 0.");
  return {
    name: changed(text("name"), old?.name),
    ruleset: text("ruleset") || undefined,
    revision: changed(Number(text("revision")), old?.revision),
    size,
    validator: changed(text("validator") || null, old?.validator ?? null),
    closesAt: time("closesAt"),
    revealAt: time("revealAt"),
    players: changed<readonly string[]>(players, old?.players ?? []),
  };
}

/** What the organiser must know before the lists are judged again at a time when no player can mend theirs. */
export function warningOver(
  terms: TypedTerms,
  { state, closesAt }: Tournament,
  entries: readonly Entry[],
): string | undefined {
  const isEnded = terms.closesAt
    ? Date.parse(terms.closesAt) <= Date.now()
    : state !== "open" || Date.parse(closesAt) <= Date.now();
  if (
    !isEnded ||
    entries.length === 0 ||
    [terms.size, terms.revision, terms.validator].every((term) => term === undefined)
  )
    return undefined;
  const over = entries.filter(({ points = 0 }) => points > (terms.size ?? Number.POSITIVE_INFINITY)).length;
  return `Handing in has ended, so no player can mend a list that these terms make invalid.${over > 0 ? ` Over the new limit: ${plural(over, "list")}.` : ""} You can accept such lists${state === "revealed" ? "" : ", or move the deadline too"}.`;
}
