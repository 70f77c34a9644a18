import { findChoice, namesakeOf } from "../ruleset/find-choice.ts";
import type { Option, Part, Unit } from "../ruleset/model.ts";
import type { Pairing } from "./pairing.ts";

/** A choice of the later revision, and what holds its new namesake. */
interface Ambiguity {
  readonly part: Part;
  readonly rival: Part;
}

/** An army may leave groups out. These are the choices that it found so before, and that it no longer does. */
export function newlyAmbiguous(unit: Unit, { successors }: Pairing): Ambiguity[] {
  const found: Ambiguity[] = [];
  /** `scopes` are the owner, and the groups between it and the holder. */
  const visit = (holder: Part, owner: Unit | Option, scopes: readonly Part[]): void => {
    const nextOwner = successors.get(owner)?.part;
    for (const choice of holder.options) {
      const next = successors.get(choice);
      if (choice.uid && next && !next.lost && nextOwner && nextOwner.kind !== "group")
        for (const scope of scopes) {
          const nextScope = successors.get(scope)?.part;
          const rival = nextScope && namesakeOf(nextOwner, nextScope, next.part);
          const before = rival && findChoice(owner, scope, choice.uid);
          if (!rival || before?.choice !== choice || before.ambiguous) continue;
          found.push({ part: next.part, rival: rival.holder });
          break;
        }
      if (choice.options.length === 0) continue;
      if (choice.kind === "group") visit(choice, owner, [...scopes, choice]);
      else visit(choice, choice, [choice]);
    }
  };
  visit(unit, unit, [unit]);
  return found;
}
