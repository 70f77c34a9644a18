import type { Game, Traits } from "./game-schema.ts";
import type { Part, Unit } from "./model.ts";
import { eachPart, finderIn } from "./selectors.ts";

/** Gives the parts that were just read what the game file says of them. They stay the same objects, whose places are known. */
export function addTraits(units: readonly Unit[], { parts = [] }: Game): void {
  if (parts.length === 0) return;
  const entriesFor = finderIn(parts, ({ units, options, groups }) => ({ units, options, groups }));
  for (const unit of units)
    eachPart(unit, (part, keys) => {
      for (const { units: _units, options: _options, groups: _groups, ...traits } of entriesFor(keys))
        Object.assign(part, together(part, traits));
    });
}

function together(part: Part, traits: Traits): Traits {
  const joined = Object.entries(traits).map(([key, value]) => {
    const before = part[key as keyof Traits];
    return [key, Array.isArray(before) ? [...new Set(before.concat(value))] : value];
  });
  return Object.fromEntries(joined);
}
