// What an organiser asks for, made into a tournament's terms.

import { chooseScripts } from "#core/host/armies.ts";
import { oneLine, quote } from "#core/host/basics.ts";
import { hasPoints } from "#core/host/models.ts";
import { Findings } from "#core/host/reports.ts";
import type { ApiBody } from "../contract/bodies.ts";
import { Problem } from "../http/problem.ts";
import { entryIdOf } from "../stores/entries.ts";
import type { Stores } from "../stores/stores.ts";
import { stateOf, type TournamentTerms } from "../stores/tournaments.ts";
import { allowedIn } from "./factions.ts";

type JudgingTerms = Pick<
  TournamentTerms,
  "ruleset" | "rulesetName" | "revision" | "validator" | "factions" | "factionNames"
>;
type AskedRules = Pick<ApiBody<"NewTournament">, "ruleset" | "revision" | "size" | "validator" | "factions">;

/** A name on one line. "" if nothing of it can be seen. */
export function plainName(text: string): string {
  const name = oneLine(text)
    .replace(/\p{Cs}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();
  return /[^\s\p{Default_Ignorable_Code_Point}]/u.test(name) ? name : "";
}

function utc(time: string): string {
  const text = new Date(time).toISOString();
  if (!/^\d{4}-/.test(text)) throw new Problem(400, `The time ${quote(time)} is out of range.`);
  return text;
}

async function rulesOf(
  { catalogue, rulesets }: Stores,
  { ruleset: uid, revision: wanted, size, validator, factions }: AskedRules,
  isKept = false,
): Promise<JudgingTerms> {
  const hosted = await catalogue.revisions("ruleset", uid);
  const revision = isKept
    ? await catalogue.revision({ kind: "ruleset", name: uid, version: String(wanted) })
    : ((await rulesets.playtest(uid, wanted)) ??
      hosted.find(({ version }) => wanted === undefined || version === String(wanted)));
  if (!revision)
    throw new Problem(
      422,
      `${hosted.length > 0 ? `Revision ${wanted} of the` : "The"} ruleset ${quote(uid)} is not hosted here.`,
    );
  const ruleset = await rulesets.load(revision);
  if (size === 0 && hasPoints(ruleset))
    throw new Problem(400, "The points limit must be more than 0, since this game has points.");
  const findings = new Findings();
  const chosen = chooseScripts(ruleset, { validator: validator || undefined }, findings);
  if (!chosen)
    throw new Problem(
      422,
      findings
        .list()
        .map(({ message }) => message)
        .join(" "),
      findings.list(),
    );
  return {
    ruleset: uid,
    rulesetName: revision.manifest.name,
    revision: ruleset.revision,
    validator: validator ? chosen.validator?.name : undefined,
    ...(factions && allowedIn(ruleset, factions)),
  };
}

function checked(terms: TournamentTerms): TournamentTerms {
  if (!terms.name) throw new Problem(400, "The tournament needs a name.");
  if (terms.revealAt && terms.revealAt < terms.closesAt)
    throw new Problem(400, "The lists cannot be revealed before the deadline. Move the reveal too.");
  return terms;
}

function namesOf(players: readonly string[] | undefined): string[] | undefined {
  const names = players?.map(plainName).filter(Boolean);
  const ids = names?.map((name) => entryIdOf("", name));
  return names?.filter((_, index) => ids?.indexOf(ids[index] ?? "") === index);
}

export async function newTerms(stores: Stores, asked: ApiBody<"NewTournament">): Promise<TournamentTerms> {
  const terms = checked({
    name: plainName(asked.name),
    size: asked.size,
    closesAt: utc(asked.closesAt),
    revealAt: asked.revealAt ? utc(asked.revealAt) : undefined,
    players: namesOf(asked.players),
    ...(await rulesOf(stores, asked)),
  });
  if (stateOf(terms) !== "open") throw new Problem(400, "The deadline has already passed.");
  return terms;
}

export async function changedTerms(
  stores: Stores,
  old: TournamentTerms,
  asked: ApiBody<"TournamentChange">,
): Promise<TournamentTerms> {
  const {
    revision = old.revision,
    size = old.size,
    validator = old.validator,
    factions = old.factions,
    closesAt = old.closesAt,
    revealAt = old.revealAt,
  } = asked;
  const { ruleset, rulesetName, factionNames } = old;
  const keepsRules =
    revision === old.revision &&
    (validator || undefined) === old.validator &&
    asked.factions === undefined &&
    asked.size !== 0;
  const terms = {
    name: plainName(asked.name ?? old.name),
    size,
    closesAt: utc(closesAt),
    revealAt: revealAt ? utc(revealAt) : undefined,
    players: namesOf(asked.players ?? old.players),
    ...(keepsRules
      ? { ruleset, rulesetName, revision, validator: old.validator, factions: old.factions, factionNames }
      : await rulesOf(stores, { ruleset, revision, size, validator, factions }, revision === old.revision)),
  };
  if (stateOf(old) === "revealed" && (terms.closesAt !== old.closesAt || terms.revealAt !== old.revealAt))
    throw new Problem(
      409,
      "The lists have been revealed, so the deadline and the reveal can no longer change.",
    );
  if (stateOf(old) !== "revealed" && stateOf(terms) === "revealed")
    throw new Problem(
      400,
      `That time for the reveal has already passed, so nothing was changed. Give a later time. Only "Reveal now" reveals the lists at once.`,
    );
  return checked(terms);
}
