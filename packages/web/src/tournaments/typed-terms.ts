// The terms in an organiser's form, and what a change to them would do.

import { plural, revisionText, sizeFault, sizeIn } from "#core/browser.ts";
import type { ApiBody } from "#functions/contract/bodies.ts";
import type { ShownEntry, Tournament } from "../api.ts";
import { Failure } from "../failure.ts";
import { fieldValue } from "../times.ts";

export type TypedTerms = ApiBody<"TournamentChange"> & { readonly ruleset?: string };

/** Each term as a form shows it. A time has no seconds there. */
interface ShownTerms {
  readonly name: string;
  readonly revision: number;
  readonly size: number | undefined;
  readonly validator: string | null;
  readonly factions: readonly string[] | null;
  /** These two are absent after the reveal. */
  readonly closesAt: string | undefined;
  readonly revealAt: string | undefined;
  readonly players: readonly string[];
}

function shownIn(values: FormData): ShownTerms {
  const text = (name: string): string => String(values.get(name) ?? "").trim();
  const fault = sizeFault("The points limit", text("size"));
  if (fault) throw new Failure(fault);
  const factions = values.has("limitsFactions") ? values.getAll("factions").map(String).sort() : null;
  if (factions?.length === 0) throw new Failure("Tick at least one faction, or do not limit them.");
  return {
    name: text("name"),
    revision: Number(text("revision")),
    size: sizeIn(text("size")),
    validator: text("validator") || null,
    factions,
    closesAt: values.has("closesAt") ? text("closesAt") : undefined,
    revealAt: values.has("revealAt") ? text("revealAt") : undefined,
    players: text("players")
      .split("\n")
      .filter((line) => line.trim()),
  };
}

function shownFor(old: Tournament): ShownTerms {
  return {
    ...old,
    validator: old.validator ?? null,
    factions: old.factions ? [...old.factions].sort() : null,
    closesAt: fieldValue(old.closesAt),
    revealAt: fieldValue(old.revealAt),
    players: old.players ?? [],
  };
}

/**
 * With `old`, which the form was filled from, only what was touched. `now` may have changed since.
 * `tried` is what the form has sent before. That may have arrived, so a term that is typed back counts as touched.
 */
export function termsIn(
  values: FormData,
  old: Tournament | undefined,
  now: Tournament | undefined,
  tried: readonly FormData[],
): TypedTerms {
  const typed = shownIn(values);
  const earlier = old ? [shownFor(old), ...tried.map(shownIn)] : [];
  const touched = <Term extends keyof ShownTerms>(term: Term): ShownTerms[Term] | undefined =>
    old && earlier.every((terms) => JSON.stringify(terms[term]) === JSON.stringify(typed[term]))
      ? undefined
      : typed[term];
  const time = (text: string | undefined): string | null | undefined =>
    text === "" ? null : text && new Date(text).toISOString();
  return {
    name: touched("name"),
    ruleset: values.get("ruleset")?.toString(),
    revision: touched("revision"),
    size: touched("size"),
    validator: touched("validator"),
    factions: touched("factions"),
    closesAt: time(touched("closesAt")) ?? undefined,
    revealAt: time(touched("revealAt")),
    players: touched("players") && merged(typed.players, earlier, now?.players),
  };
}

/** The names that were typed, with those added and without those removed elsewhere. */
function merged(
  typed: readonly string[],
  earlier: readonly ShownTerms[],
  now: readonly string[] = [],
): string[] {
  const timesShown = (name: string): number => earlier.filter(({ players }) => players.includes(name)).length;
  const isRemoved = (name: string): boolean =>
    earlier.length > 0 && timesShown(name) === earlier.length && !now.includes(name);
  const added = now.filter((name) => timesShown(name) === 0 && !typed.includes(name));
  return [...typed.filter((name) => !isRemoved(name)), ...added];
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
