import fc from "fast-check";
import { PICTURE } from "#test/pictures.ts";
import { shareOf } from "#test/quick.ts";
import {
  costs,
  fields,
  group,
  option,
  rulesetFiles,
  take,
  takeGroup,
  takeUnit,
  unit,
} from "#test/rulesets.ts";

export const holds = (runs, ...parts) =>
  fc.assert(fc.asyncProperty(...parts), { seed: 18, numRuns: shareOf(runs) });

/** Costs are in hundredths, so that the second statement of the rule can use whole numbers. */
const cents = fc.integer({ min: -500, max: 5000 });
const { choices } = fc.letrec((tie) => ({
  choices: fc.oneof(
    { maxDepth: 3, withCrossShrink: true },
    fc.constant([]),
    fc.array(tie("choice"), { maxLength: 3 }),
  ),
  choice: fc.record({
    isGroup: fc.boolean(),
    wrapped: fc.boolean(),
    base: cents,
    perModel: cents,
    count: fc.nat(3),
    inner: tie("choices"),
  }),
}));
export const trees = fc.array(
  fc.record({ base: cents, perModel: cents, models: fc.integer({ min: 1, max: 30 }), inner: choices }),
  { minLength: 1, maxLength: 4 },
);

const priced = ({ base, perModel }) => costs((base / 100).toFixed(2), (perModel / 100).toFixed(2));
const declare = (parts, prefix) =>
  parts
    .map((part, index) =>
      part.isGroup
        ? group(prefix + index, declare(part.inner, prefix + index))
        : option(prefix + index, priced(part) + declare(part.inner, prefix + index)),
    )
    .join("");
export const unitsOf = (tree) =>
  tree.map((part, index) => unit(`u${index}`, priced(part) + declare(part.inner, "o"))).join("");
const select = (parts, prefix) =>
  parts
    .map((part, index) => {
      const inner = select(part.inner, prefix + index);
      if (!part.isGroup) return take(prefix + index, part.count, inner);
      return part.wrapped ? takeGroup(prefix + index, inner) : inner;
    })
    .join("");
export const picksOf = (tree) =>
  tree.map((part, index) => takeUnit(`u${index}`, part.models, select(part.inner, "o"))).join("");

export const NAME = "Żółw i łoś";
const LONG_PICTURE = `${"żółw-".repeat(30)}.png`;
export const richFiles = (units = "") =>
  rulesetFiles({
    name: NAME,
    units:
      unit(
        "007",
        `<description>${NAME}</description><thumbnail>${LONG_PICTURE}</thumbnail>${costs(1.5)}${fields({ Move: "4+" })}${option("o")}`,
        'minCount="2"',
      ) + units,
    validator: "twNotice(twArmy.name)\nreturn",
    files: { [`media/${LONG_PICTURE}`]: PICTURE },
  });
