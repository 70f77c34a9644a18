import type { Findings } from "../../findings/findings.ts";
import { type Medium, VOICES, type Voice } from "../../findings/words/phrases.ts";
import type { Renaming } from "../../findings/words/ruleset.ts";
import { LIMITS } from "../../limits.ts";
import type { ChangeType } from "../../report/change-types.ts";
import type { Change, Changes } from "../../report/changes.ts";
import { ChangeList } from "../../report/changes.ts";
import { nearest } from "../../text/nearest.ts";
import type { Spot } from "../../text/source.ts";
import { clip, quote } from "../../text/wording.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import type { Part, Ruleset, Unit } from "../ruleset/model.ts";
import { nameOf } from "../ruleset/naming.ts";
import { newlyAmbiguous } from "./ambiguity.ts";
import { moduleChanges, partDifferences, rulesetDifferences, scriptChanges } from "./details.ts";
import { Pairing } from "./pairing.ts";
import { ruleChanges } from "./rules.ts";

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
  const comparison = new Comparison(before, after, most, voice);
  const { changes } = comparison;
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
  for (const change of ruleChanges(before.rules, after.rules)) changes.add(change);
  comparison.compareUnits();
  return changes.between(before.revision, after.revision);
}

class Comparison {
  readonly changes: ChangeList;
  readonly #before: Ruleset;
  readonly #after: Ruleset;
  readonly #voice: Voice;
  /** They are noted last. */
  readonly #added: (readonly [Part, Unit | undefined])[] = [];

  constructor(before: Ruleset, after: Ruleset, most: number | undefined, voice: Voice) {
    this.#voice = voice;
    this.changes = new ChangeList(most);
    this.#before = before;
    this.#after = after;
  }

  compareUnits(): void {
    const [earlier, later] = [unitsByUid(this.#before), unitsByUid(this.#after)];
    for (const unit of this.#after.units) if (!earlier.has(unit.uid)) this.#added.push([unit, undefined]);
    for (const unit of this.#before.units) {
      const next = later.get(unit.uid);
      if (!next) this.#removed(unit, undefined);
      else {
        const pairing = new Pairing(unit, next);
        this.#compare(unit, next, undefined);
        this.#compareChoices(unit, next, pairing, true);
        for (const { part, rival } of newlyAmbiguous(unit, pairing))
          this.#note(
            "changed",
            part,
            next,
            `now shares its ${this.#voice.uid} ${quote(part.uid)} with one in the ${nameOf(rival)}, so an army that does not name its group no longer finds it`,
            { breaking: true },
          );
        this.#findAdded(next, next, pairing);
      }
    }
    for (const [part, unit] of this.#added) this.#note("added", part, unit, "is added");
    if (
      isReordered(
        this.#before.units.map(({ uid }) => later.get(uid)),
        this.#after.units,
      )
    )
      this.changes.add({
        type: "reordered",
        subject: "ruleset",
        message: "The units are in another order.",
        breaking: false,
      });
  }

  /** `isKept` is false under a part that is gone, where only what lives on elsewhere is listed. */
  #compareChoices(holder: Part, unit: Unit, pairing: Pairing, isKept: boolean): void {
    const nextHolder = pairing.successors.get(holder)?.part;
    for (const choice of holder.options) {
      const next = pairing.successors.get(choice);
      if (next?.holder && next.holder !== nextHolder)
        this.#note(
          "moved",
          next.part,
          unit,
          `is moved from the ${nameOf(holder)} to the ${nameOf(next.holder)}`,
          { breaking: next.lost },
        );
      if (next) this.#compare(choice, next.part, unit);
      else if (isKept) this.#removed(choice, unit);
      // No army names a group without a uid, so each of its options is a loss of its own.
      this.#compareChoices(choice, unit, pairing, next !== undefined || (isKept && !choice.uid));
    }
    if (
      nextHolder &&
      isReordered(
        holder.options.map((choice) => pairing.successors.get(choice)?.part),
        nextHolder.options,
      )
    )
      this.#note(
        "reordered",
        nextHolder,
        nextHolder === unit ? undefined : unit,
        "has its options in another order",
      );
  }

  #findAdded(holder: Part, unit: Unit, pairing: Pairing): void {
    for (const choice of holder.options) {
      if (!pairing.taken.has(choice)) this.#added.push([choice, unit]);
      if (pairing.taken.has(choice) || !choice.uid) this.#findAdded(choice, unit, pairing);
    }
  }

  #compare(old: Part, next: Part, unit: Unit | undefined): void {
    const prices = pricesOf(old, next, this.#voice);
    if (prices)
      this.#note("repriced", next, unit, `is repriced: ${prices.text}`, {
        before: prices.before,
        after: prices.after,
      });
    const what = partDifferences(old, next, this.#before, this.#after, this.#voice);
    if (what) this.#note("changed", next, unit, `changes its ${what}`);
  }

  #removed(part: Part, unit: Unit | undefined): void {
    this.#note(
      "removed",
      part,
      unit,
      `is removed${part.uid && `; its ${this.#voice.uid} was ${quote(part.uid)}`}`,
      {
        breaking: part.uid !== "",
      },
    );
  }

  #note(type: ChangeType, part: Part, unit: Unit | undefined, what: string, more?: Partial<Change>): void {
    this.changes.add({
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

function pricesOf(
  part: Part,
  next: Part,
  voice: Voice,
): (Pick<Change, "before" | "after"> & { text: string }) | undefined {
  if (part.kind === "group" || next.kind === "group") return undefined;
  const changed = (["baseCost", "costPerUnit"] as const).filter((key) => part[key] !== next[key]);
  if (changed.length === 0) return undefined;
  return {
    text: changed.map((key) => `${voice[key]} from ${part[key]} to ${next[key]}`).join(", "),
    before: { baseCost: part.baseCost, costPerUnit: part.costPerUnit },
    after: { baseCost: next.baseCost, costPerUnit: next.costPerUnit },
  };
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
  const listed = items.filter((change) => change.breaking);
  for (const change of listed) {
    const renaming = renamingOf(change, changes);
    const at = renaming?.successor ? cellOf?.(renaming.successor, change.unit) : undefined;
    findings.add("ruleset.uid-removed", { change: change.message, revision, renaming }, at);
  }
  findings.addUnlisted("ruleset.uid-removed", breaking - listed.length);
}
