import { findChoice } from "../ruleset/find-choice.ts";
import type { Choice, Option, Part, Unit } from "../ruleset/model.ts";

interface Placed {
  readonly part: Choice;
  readonly holder: Part;
}

/** The choices of one unit, each beside its successor in the next revision. */
export class Pairing {
  /** `lost` says that a saved army no longer finds it where it was. */
  readonly successors: Map<Part, { readonly part: Part; readonly holder?: Part; readonly lost: boolean }> =
    new Map();
  readonly taken: Set<Part> = new Set();

  /** First as a saved army finds them. What is left is then sought anywhere in the unit. */
  constructor(before: Unit, after: Unit) {
    this.#pair(before, after, undefined, false, after);
    const missing = placedUnder(before).filter(({ part }) => part.uid && !this.successors.has(part));
    if (missing.length === 0) return;
    const free = new Map<string, Placed>();
    const owners = new Map<Part, Unit | Option>();
    for (const placed of placedUnder(after)) {
      const { part, holder } = placed;
      const key = `${part.kind} ${part.uid}`;
      if (!this.taken.has(part) && !free.has(key)) free.set(key, placed);
      owners.set(part, holder.kind === "group" ? (owners.get(holder) ?? after) : holder);
    }
    for (const { part } of missing) {
      const found = free.get(`${part.kind} ${part.uid}`);
      if (found && !this.successors.has(part) && !this.taken.has(found.part))
        this.#pair(part, found.part, found.holder, true, owners.get(found.part) ?? after);
    }
  }

  #pair(old: Part, next: Part, holder: Part | undefined, lost: boolean, around: Unit | Option): void {
    this.successors.set(old, { part: next, holder, lost });
    this.taken.add(next);
    this.#seek(old.options, next.kind === "group" ? around : next, next, true);
  }

  /** `isOwnPlace` is false for the choices of a group that is gone, which may live on without it. */
  #seek(choices: readonly Choice[], owner: Unit | Option, scope: Part, isOwnPlace: boolean): void {
    const nameless = isOwnPlace ? namelessPairs(choices, scope.options) : undefined;
    for (const choice of choices) {
      const found = choice.uid
        ? findChoice(owner, scope, choice.uid)
        : { choice: nameless?.get(choice), holder: scope };
      if (found?.choice?.kind === choice.kind && !this.taken.has(found.choice))
        this.#pair(choice, found.choice, found.holder, false, owner);
      else if (choice.kind === "group" && choice.options.length > 0)
        this.#seek(choice.options, owner, scope, false);
    }
  }
}

/** An army cannot name a group without a uid, so those go by an option that they share, or else by their order. */
function namelessPairs(before: readonly Choice[], after: readonly Choice[]): Map<Choice, Choice | undefined> {
  const pairs = new Map<Choice, Choice | undefined>();
  const old = before.filter(({ uid }) => !uid);
  if (old.length === 0) return pairs;
  const free = new Set(after.filter(({ uid }) => !uid));
  const holders = new Map<string, Choice>();
  for (const group of free)
    for (const { uid } of group.options) if (uid && !holders.has(uid)) holders.set(uid, group);
  for (const group of old) {
    const next = group.options
      .map(({ uid }) => holders.get(uid))
      .find((holder) => holder && free.has(holder));
    if (next && free.delete(next)) pairs.set(group, next);
  }
  const rest = [...free].reverse();
  for (const group of old) if (!pairs.has(group)) pairs.set(group, rest.pop());
  return pairs;
}

/** Parents first. */
function placedUnder(holder: Part, all: Placed[] = []): Placed[] {
  for (const part of holder.options) {
    all.push({ part, holder });
    placedUnder(part, all);
  }
  return all;
}
