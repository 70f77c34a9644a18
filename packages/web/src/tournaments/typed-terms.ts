// The terms in an organiser's form, and what a change to them would do.

import { plural, revisionText, sizeFault, sizeIn } from "#core/browser.ts";
import type { ApiBody } from "#functions/contract/bodies.ts";
import type { ShownEntry, Tournament } from "../api.ts";
import { Failure } from "../failure.ts";
import { fieldValue } from "../times.ts";

export type TypedTerms = ApiBody<"TournamentChange"> & { readonly ruleset?: string };

/** With `old`, which the form was filled from, only what was touched. `now` may have changed since. */
export function termsIn(
  values: FormData,
  old: Tournament | undefined,
  now: Tournament | undefined,
): TypedTerms {
  const text = (name: string): string => String(values.get(name) ?? "").trim();
  if (!values.has("revision"))
    throw new Failure("The ruleset has not loaded yet. Set its terms once it has.");
  const fault = sizeFault("The points limit", text("size"));
  if (fault) throw new Failure(fault);
  // A field holds no seconds, so a time is compared as the field showed it.
  const time = (name: "closesAt" | "revealAt"): string | null | undefined => {
    if (!values.has(name) || (old && text(name) === fieldValue(old[name]))) return undefined;
    return text(name) ? new Date(text(name)).toISOString() : null;
  };
  const changed = <Value>(value: Value, was: Value | undefined): Value | undefined =>
    old && JSON.stringify(value) === JSON.stringify(was) ? undefined : value;
  const players = text("players")
    .split("\n")
    .filter((line) => line.trim());
  const size = changed(sizeIn(text("size")), old?.size);
  const factions = values.has("limitsFactions") ? values.getAll("factions").map(String).sort() : null;
  if (factions?.length === 0) throw new Failure("Tick at least one faction, or do not limit them.");
  return {
    name: changed(text("name"), old?.name),
    ruleset: text("ruleset") || undefined,
    revision: changed(Number(text("revision")), old?.revision),
    size,
    validator: changed(text("validator") || null, old?.validator ?? null),
    factions: changed(factions, old?.factions ? [...old.factions].sort() : null),
    closesAt: time("closesAt") ?? undefined,
    revealAt: time("revealAt"),
    players:
      changed<readonly string[]>(players, old?.players ?? []) && merged(players, old?.players, now?.players),
  };
}

/** The names that were typed, with those added and without those removed elsewhere. */
function merged(
  typed: readonly string[],
  old: readonly string[] = [],
  now: readonly string[] = [],
): string[] {
  const kept = typed.filter((name) => now.includes(name) || !old.includes(name));
  return [...kept, ...now.filter((name) => !old.includes(name) && !typed.includes(name))];
}

const TERM_NAMES = {
  name: "the name",
  revision: "the revision",
  size: "the points limit",
  validator: "the validator",
  factions: "the factions",
  closesAt: "the deadline",
  revealAt: "the reveal",
  players: "the players",
} as const;

export function differencesText(old: Tournament, now: Tournament): string {
  const terms = Object.keys(TERM_NAMES) as (keyof typeof TERM_NAMES)[];
  return terms
    .flatMap((term) => (String(old[term]) === String(now[term]) ? [] : TERM_NAMES[term]))
    .join(", ");
}

/** What the organiser must know before the lists are judged again. */
export function warningOver(
  terms: TypedTerms,
  { state, closesAt }: Tournament,
  entries: readonly ShownEntry[],
): string | undefined {
  const isEnded = terms.closesAt
    ? Date.parse(terms.closesAt) <= Date.now()
    : state !== "open" || Date.parse(closesAt) <= Date.now();
  const isRejudged = [terms.size, terms.revision, terms.validator, terms.factions].some(
    (term) => term !== undefined,
  );
  if (entries.length === 0 || !isRejudged) return undefined;
  if (!isEnded)
    return terms.revision === undefined
      ? undefined
      : `A list that holds what ${revisionText(terms.revision, "the")} has moved or removed becomes invalid. Tell the players to open theirs in the builder, which follows what has moved, and to hand it in again.`;
  const over = entries.filter(({ points = 0 }) => points > (terms.size ?? Number.POSITIVE_INFINITY)).length;
  const barred = entries.filter(
    ({ faction }) => faction && terms.factions?.includes(faction) === false,
  ).length;
  return `Handing in has ended, so no player can mend a list that these terms make invalid.${over > 0 ? ` Over the new limit: ${plural(over, "list")}.` : ""}${barred > 0 ? ` Of a faction that is not allowed: ${plural(barred, "list")}.` : ""} You can accept such lists${state === "revealed" ? "" : ", or move the deadline too"}.`;
}
