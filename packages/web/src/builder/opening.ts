// Works out which army the page's URL asks for, and loads what that needs.

import {
  capitalised,
  findScript,
  isPlaytest,
  plural,
  pointsText,
  type Ruleset,
  revisionText,
  type Selection,
  sizeFault,
  sizeIn,
} from "#core/browser.ts";
import { call, noneIfAbsent, type Tournament } from "../api.ts";
import { revisionsOf } from "../armies/hosted.ts";
import { Failure } from "../failure.ts";
import { IS_OFFLINE } from "../offline/answers.ts";
import { armyFrom, type BuiltArmy, selectionFor } from "./army.ts";
import { type FactionQuestion, plainFaction } from "./factions.ts";
import { UNSAVED } from "./keeper.ts";
import { under } from "./moves.ts";
import { fragment } from "./place.ts";
import { loadReader, readable } from "./reader.ts";
import { LoadedRuleset } from "./rules.ts";
import { newId, readStored, type Saved } from "./saved.ts";

const LAST_TERMS: string =
  "The tournament's terms are as they were when this device last reached the server.";

/** What the server's page says. Unless it is pinned, the revision is the newest. */
export interface Asked {
  readonly uid: string;
  /** Absent if none is published. */
  readonly revision: number | undefined;
  readonly isPinned: boolean;
  /** Gives the id of the faction that the player chooses. */
  readonly choose: (question: FactionQuestion) => Promise<string>;
}

export interface OpenedArmy {
  readonly id: string;
  readonly army: BuiltArmy;
  readonly rules: LoadedRuleset;
  /** What storage held of it when it was read, which may be a while before its rules have come. */
  readonly storedText?: string;
  readonly needsSaving?: boolean;
  readonly notices: readonly string[];
}

/** The same, once a revision is known to start from. */
interface AskedGame extends Asked {
  readonly revision: number;
  readonly terms?: Tournament;
}

/** The army that the URL names, as the browser has it. */
export function savedAtAddress(): Saved | undefined {
  const [id, unsaved] = [fragment().get("army") ?? "", UNSAVED.recall()];
  return readStored(id)?.saved ?? (unsaved?.id === id ? unsaved.saved : undefined);
}

/** The playtest that the URL's army is for. Its game may have no revision for the page to name. */
async function playtestAtAddress(): Promise<number | undefined> {
  const twa = fragment().get("twa");
  const army = twa ? (await loadReader()).decodeArmy("army", twa).draft : savedAtAddress()?.army;
  const { revision = 0 } = army?.ruleset ?? {};
  return isPlaytest(revision) ? revision : undefined;
}

/** They are asked for each time, since an organiser can change them. */
async function termsOf(id: string | undefined, uid: string): Promise<Tournament | undefined> {
  const found = id && (await call("GET /v1/tournaments/{id}", { id, orLastKnown: true }).catch(noneIfAbsent));
  return found && found.ruleset === uid ? found : undefined;
}

/** What the server's page would have said, for the page that stands in for it. `named` is the revision in the path. */
export async function askedOffline(uid: string, named: number, choose: Asked["choose"]): Promise<Asked> {
  return { uid, revision: named || (await revisionsOf(uid))[0], isPinned: named > 0, choose };
}

/** Loads all that opening a saved army would, and shows nothing. */
export async function rulesOfSaved(saved: Saved): Promise<LoadedRuleset> {
  const { ruleset, tournament } = saved.army;
  const asked = await askedOffline(ruleset.uid, 0, () => Promise.reject(new Failure("It has no faction.")));
  const terms = await termsOf(tournament?.id, ruleset.uid);
  const game = { ...asked, revision: terms?.revision ?? asked.revision ?? ruleset.revision, terms };
  const own = await reopened("", saved, game);
  return (terms ? await forTournament(own, terms, game) : own).rules;
}

export async function opened(asked: Asked): Promise<OpenedArmy> {
  const id = fragment().get("tournament") ?? savedAtAddress()?.army.tournament?.id;
  const terms = await termsOf(id, asked.uid);
  const stale = IS_OFFLINE.peek() ? [LAST_TERMS] : [];
  const revision = terms?.revision ?? asked.revision ?? (await playtestAtAddress());
  if (revision === undefined)
    throw new Failure(
      `${savedAtAddress()?.army.ruleset.name ?? `The game “${asked.uid}”`} is not published here, or is no longer, so no army for it can be priced or changed.`,
    );
  const game = { ...asked, revision, terms };
  const own = await asGiven(game);
  if (terms) return forTournament({ ...own, notices: [...own.notices, ...stale] }, terms, game);
  const { tournament: _gone, ...army } = own.army;
  const notice = "Its tournament is no longer here, so this army follows its own terms.";
  return id ? { ...own, army, notices: [...own.notices, notice] } : own;
}

export function termsText({ revision, size, validator, factions }: Tournament): string {
  return `${revisionText(revision, "a")}, ${size} points${validator ? `, the validator “${validator}”` : ""}${factions ? `, a choice of ${plural(factions.length, "faction")}` : ""}`;
}

async function forTournament(own: OpenedArmy, terms: Tournament, asked: AskedGame): Promise<OpenedArmy> {
  const { tournament: was, ...army } = own.army;
  const { id, name, revision, size, closesAt, state, factions } = terms;
  const rules =
    revision === own.rules.ruleset.value.revision
      ? own.rules
      : await rulesOf(revision, selectionFor(army), asked);
  const { validator } = validatorIn(rules.ruleset.value, terms.validator ?? "");
  const moved = under(army, rules.ruleset.value, rules.faction);
  const notices = [...own.notices];
  const isChanged = revision !== army.ruleset.revision || size !== army.size || validator !== army.validator;
  if (was && (isChanged || String(factions) !== String(was.factions)))
    notices.push(`The organiser has changed the terms, and this army now follows them: ${termsText(terms)}.`);
  if (JSON.stringify(moved.units) !== JSON.stringify(army.units))
    notices.push(
      `This army has been brought up to date with ${revisionText(revision, "a")}. A list that you handed in before has not, so hand this one in.`,
    );
  const isRevealed = state === "revealed" || undefined;
  const tournament = { id, name, closesAt, validator: terms.validator, factions, isRevealed };
  return { ...own, rules, army: { ...moved, size, validator, tournament }, notices };
}

async function asGiven(asked: AskedGame): Promise<OpenedArmy> {
  const given = fragment();
  const [id, twa] = [given.get("army"), given.get("twa")];
  if (twa) return copyOf(twa, given, asked);
  const stored = id ? readStored(id) : undefined;
  const unsaved = UNSAVED.recall();
  if (id && unsaved?.id === id) {
    const { saved, isNew } = unsaved;
    if (!stored || (!isNew && saved.savedAt > (stored.saved?.savedAt ?? 0)))
      return { ...(await reopened(id, saved, asked)), storedText: stored?.text, needsSaving: !isNew };
  }
  if (stored?.saved) return { ...(await reopened(stored.id, stored.saved, asked)), storedText: stored.text };
  const preset = given.get("faction") || undefined;
  const faction = preset && asked.terms?.factions?.includes(preset) === false ? undefined : preset;
  const rules = await rulesOf(asked.revision, { faction, units: [] }, asked);
  const lost = stored
    ? "The army at that address could not be read. It is still in My armies. This is a new one."
    : "The army at that address is not saved in this browser, so this is a new one. To pass an army on, use Share.";
  return {
    id: newId(),
    army: armyFrom({ faction: rules.faction?.id, units: [] }, rules.ruleset.value),
    rules,
    notices: id ? [lost] : [],
  };
}

/** The revision that an army names, or the page's if that is not hosted; for its faction, which may have to be asked. */
async function rulesOf(
  wanted: number,
  selection: Selection,
  { uid, revision, terms, choose }: AskedGame,
): Promise<LoadedRuleset> {
  const uids = selection.units.map((unit) => unit.uid);
  const open = (number: number): Promise<LoadedRuleset> =>
    LoadedRuleset.open(uid, number, uids, terms?.id, selection.faction);
  const rules = await open(wanted).catch((error) => {
    if (error instanceof Failure && error.status === 404 && wanted !== revision) return open(revision);
    throw error;
  });
  const ruleset = rules.ruleset.value;
  if (rules.faction || !ruleset.factions?.length) return rules;
  const question = { ruleset, selection, allowed: terms?.factions };
  return rules.forFaction(plainFaction(question)?.id ?? (await choose(question)), uids);
}

/** The validator by the name that the ruleset gives it, and "" for its default or for one that it lacks. */
export function validatorIn(
  { validators }: Ruleset,
  wanted: string,
): { validator: string; notices: string[] } {
  const script = wanted ? findScript(validators, wanted) : validators[0];
  return {
    validator: script && script !== validators[0] ? script.name : "",
    notices:
      wanted && !script ? [`This revision has no validator called “${wanted}”, so its default is used.`] : [],
  };
}

async function reopened(id: string, { army, points }: Saved, asked: AskedGame): Promise<OpenedArmy> {
  const { uid, revision } = army.ruleset;
  if (uid !== asked.uid) throw new Failure(`That army is for ${army.ruleset.name}. Open it from My armies.`);
  const rules = await rulesOf(revision, selectionFor(army), asked);
  const ruleset = rules.ruleset.value;
  if (ruleset.revision === revision) {
    const isAsSaved = army.faction?.id === rules.faction?.id;
    return { id, army: isAsSaved ? army : under(army, ruleset, rules.faction), rules, notices: [] };
  }
  const { validator, notices } = validatorIn(ruleset, army.validator);
  const moved = `${capitalised(revisionText(revision, "the"))} is no longer hosted, so this army is shown under ${revisionText(ruleset.revision, "a")}, and moves to it when you change it.${points === undefined ? "" : ` It cost ${pointsText(points)} before.`}`;
  return {
    id,
    army: { ...under(army, ruleset, rules.faction), validator },
    rules,
    notices: [moved, ...notices],
  };
}

async function copyOf(twa: string, given: URLSearchParams, asked: AskedGame): Promise<OpenedArmy> {
  const reader = await loadReader();
  const reading = reader.decodeArmy("army", twa);
  const selection = readable(reader, reading);
  const { uid = asked.uid, revision = asked.revision } = selection.ruleset ?? {};
  if (uid !== asked.uid) throw new Failure(`That army is for the ruleset “${uid}”. Open it from My armies.`);
  const rules = await rulesOf(asked.isPinned ? asked.revision : revision, selection, asked);
  const ruleset = rules.ruleset.value;
  const { validator, notices } = validatorIn(ruleset, given.get("validator") ?? "");
  const askedSize = given.get("size");
  const size = sizeIn(askedSize ?? "") ?? selection.size;
  const fault = askedSize && sizeFault("The size in the link", askedSize);
  if (revision !== ruleset.revision)
    notices.unshift(
      `The army was made for ${revisionText(revision, "a")}. This copy is for ${revisionText(ruleset.revision, isPlaytest(revision) ? "another" : "a")}.`,
    );
  if (fault) notices.push(fault);
  const faults = reading.findings.list().filter(({ severity }) => severity === "error");
  for (const { message } of faults.slice(0, 10))
    notices.push(`Left out of this copy, since it could not be read: ${message}`);
  if (faults.length > 10)
    notices.push("There is more that could not be read. Check the file on the home page.");
  const army = armyFrom({ ...selection, size, faction: rules.faction?.id }, ruleset, validator);
  const wantedId = given.get("as");
  const id = wantedId && !readStored(wantedId) ? wantedId : newId();
  return {
    id,
    army: revision === ruleset.revision ? army : under(army, ruleset, rules.faction),
    rules,
    notices,
  };
}
