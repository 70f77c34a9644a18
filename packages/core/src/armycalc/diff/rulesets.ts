import type { Findings } from "../../findings/findings.ts";
import { type Medium, VOICES, type Voice } from "../../findings/words/phrases.ts";
import type { Renaming } from "../../findings/words/ruleset.ts";
import { LIMITS } from "../../limits.ts";
import type { ChangeType } from "../../report/change-types.ts";
import { type Change, ChangeList, type Changes, harmless } from "../../report/changes.ts";
import { nearest } from "../../text/nearest.ts";
import type { Spot } from "../../text/source.ts";
import { clip, listed, quote } from "../../text/wording.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Option, Part, Ruleset, Unit } from "../ruleset/model.ts";
import { nameOf } from "../ruleset/naming.ts";
import { newlyAmbiguous } from "./ambiguity.ts";
import { moduleChanges, partComparer, rulesetDifferences, scriptChanges } from "./details.ts";
import { gameChanges } from "./game.ts";
import { Pairing } from "./pairing.ts";
import { withdrawalFinder } from "./withdrawn.ts";

/** Finds the cell that names a part, by its uid and its unit's. */
export type CellFinder = (uid: string, unit: string | undefined) => Spot | undefined;

/** Parts are matched by uid, just as a saved army finds them. What is under an added or removed part is not listed. */
export function diffRulesets(
  before: Ruleset,
  after: Ruleset,
  most?: number,
  medium: Medium = "xml",
): Changes {
  const voice = VOICES[medium];
  const changes = new ChangeList(most);
  const what = rulesetDifferences(before, after, voice);
  if (what)
    changes.add({
      type: "changed",
      subject: "ruleset",
      message: `The ruleset changes its ${what}.`,
      breaking: before.uid !== after.uid,
    });
  for (const change of scriptChanges("validator", before.validators, after.validators)) changes.add(change);
  for (const change of scriptChanges("display script", before.displays, after.displays)) changes.add(change);
  for (const change of moduleChanges(before, after)) changes.add(change);
  for (const change of gameChanges(before, after)) changes.add(change);
  compareUnits(before, after, voice, changes);
  return changes.between(before.revision, after.revision);
}

function compareUnits(before: Ruleset, after: Ruleset, voice: Voice, changes: ChangeList): void {
  const differencesOf = partComparer(before, after, voice);
  const losersOf = withdrawalFinder(before, after);
  const [earlier, later] = [unitsByUid(before), unitsByUid(after)];
  /** They are noted last. */
  const added: (readonly [Part, Unit | undefined])[] = [];

  for (const unit of after.units) if (!earlier.has(unit.uid)) added.push([unit, undefined]);
  for (const unit of before.units) {
    const next = later.get(unit.uid);
    if (next) compareUnit(unit, next);
    else noteRemoved(unit, undefined);
  }
  for (const [part, unit] of added) note("added", part, unit, "is added");
  const successors = before.units.map(({ uid }) => later.get(uid));
  if (isReordered(successors, after.units))
    changes.add(harmless("reordered", "ruleset", "The units are in another order."));

  function compareUnit(old: Unit, next: Unit): void {
    const pairing = new Pairing(old, next);
    compare(old, next, undefined);
    noteWithdrawn(old, next, next);
    compareChoices(old, next, pairing, true);
    for (const { part, rival } of newlyAmbiguous(old, pairing)) {
      const what = `now shares its ${voice.uid} ${quote(part.uid)} with one in the ${nameOf(rival)}, so an army that does not name its group no longer finds it`;
      note("changed", part, next, what, { breaking: true });
    }
    findAdded(next, next, pairing);
  }

  /** `isKept` is false under a part that is gone, where only what lives on elsewhere is listed. */
  function compareChoices(holder: Part, unit: Unit, pairing: Pairing, isKept: boolean): void {
    const nextHolder = pairing.successors.get(holder)?.part;
    for (const choice of holder.options) {
      const next = pairing.successors.get(choice);
      if (next?.holder && next.holder !== nextHolder) {
        const what = `is moved from the ${nameOf(holder)} to the ${nameOf(next.holder)}`;
        note("moved", next.part, unit, what, { breaking: next.lost });
      }
      if (next) noteWithdrawn(choice, next.part, unit);
      if (next) compare(choice, next.part, unit);
      else if (isKept) noteRemoved(choice, unit);
      // No army names a group without a uid, so each of its options is a loss of its own.
      compareChoices(choice, unit, pairing, next !== undefined || (isKept && !choice.uid));
    }
    if (!nextHolder) return;
    const successors = holder.options.map((choice) => pairing.successors.get(choice)?.part);
    if (isReordered(successors, nextHolder.options))
      note(
        "reordered",
        nextHolder,
        nextHolder === unit ? undefined : unit,
        "has its options in another order",
      );
  }

  function findAdded(holder: Part, unit: Unit, pairing: Pairing): void {
    for (const choice of holder.options) {
      if (!pairing.taken.has(choice)) added.push([choice, unit]);
      if (pairing.taken.has(choice) || !choice.uid) findAdded(choice, unit, pairing);
    }
  }

  function compare(old: Part, next: Part, unit: Unit | undefined): void {
    if (old.kind !== "group" && next.kind !== "group") comparePrices(old, next, unit);
    const what = differencesOf(old, next);
    if (what) note("changed", next, unit, `changes its ${what}`);
  }

  function comparePrices(old: Unit | Option, next: Unit | Option, unit: Unit | undefined): void {
    const changed = (["baseCost", "costPerUnit"] as const).filter((key) => old[key] !== next[key]);
    if (changed.length === 0) return;
    const prices = changed.map((key) => `${voice[key]} from ${old[key]} to ${next[key]}`);
    note("repriced", next, unit, `is repriced: ${prices.join(", ")}`, {
      before: { baseCost: old.baseCost, costPerUnit: old.costPerUnit },
      after: { baseCost: next.baseCost, costPerUnit: next.costPerUnit },
    });
  }

  function noteWithdrawn(old: Part, next: Part, unit: Unit): void {
    const losers = losersOf([old, earlier.get(unit.uid) ?? unit], [next, unit]);
    if (losers.length === 0) return;
    const what = `is no longer offered to ${listed(losers, ({ name }) => quote(name))}`;
    note("moved", next, next === unit ? undefined : unit, what, { breaking: true });
  }

  function noteRemoved(part: Part, unit: Unit | undefined): void {
    const former = part.uid && `; its ${voice.uid} was ${quote(part.uid)}`;
    note("removed", part, unit, `is removed${former}`, { breaking: part.uid !== "" });
  }

  function note(
    type: ChangeType,
    part: Part,
    unit: Unit | undefined,
    what: string,
    more?: Partial<Change>,
  ): void {
    changes.add({
      type,
      subject: part.kind,
      message: `The ${nameOf(part)}${unit ? ` of the ${nameOf(unit)}` : ""} ${what}.`,
      breaking: false,
      uid: clip(part.uid, LIMITS.pathLength),
      unit: unit && clip(unit.uid, LIMITS.pathLength),
      ...more,
    });
  }
}

/** Whether those of `successors` that are among `parts` stand there in another order. */
function isReordered(successors: readonly (Part | undefined)[], parts: readonly Part[]): boolean {
  if (parts.length < 2) return false;
  const positions = new Map<Part | undefined, number>(parts.map((part, position) => [part, position]));
  const order = successors.flatMap((part) => positions.get(part) ?? []);
  return order.some((position, index) => position < (order[index - 1] ?? 0));
}

/** How to keep a part in reach of saved armies, if it seems to have been renamed or has a new namesake. */
export function renamingOf(
  { type, subject, unit, uid, breaking }: Change,
  { items }: Changes,
): Renaming | undefined {
  if (type === "changed" && breaking && uid) return { isAmbiguous: true };
  if (type !== "removed" || !uid) return undefined;
  const added = items.flatMap(
    (change) =>
      (change.type === "added" && change.subject === subject && change.unit === unit && change.uid) || [],
  );
  if (added.length === 0) return undefined;
  return { isAmbiguous: false, uid, successor: added.length === 1 ? added[0] : nearest(uid, added) };
}

/** `cellOf` is for a ruleset from sheets. */
export function warnOfRemovedUids(changes: Changes, findings: Findings, cellOf?: CellFinder): void {
  const { from: revision, items, breaking = 0 } = changes;
  const shown = items.filter((change) => change.breaking);
  for (const change of shown) {
    const renaming = renamingOf(change, changes);
    const at = renaming?.successor ? cellOf?.(renaming.successor, change.unit) : undefined;
    findings.add("ruleset.uid-removed", { change: change.message, revision, renaming }, at);
  }
  findings.addUnlisted("ruleset.uid-removed", breaking - shown.length);
}
