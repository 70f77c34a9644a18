import { expect, test } from "vitest";
import { broughtBack, identityOf, tollOf, UNHARMED, withinSize } from "./losses.ts";

test.each([
  [{ models: 4 }, 4, false],
  [{ models: 5 }, 5, true],
  [{ models: 9 }, 5, true],
  [{ models: 1, isDestroyed: true }, 1, true],
])("of a unit of five, %j is %i models", (losses, models, isDestroyed) => {
  expect(withinSize({ wounds: 2, ...losses }, 5)).toEqual({ wounds: 2, models, isDestroyed });
});

test("a unit that is brought back has its counts, and at least one model", () => {
  expect([2, 5].map((models) => broughtBack({ wounds: 1, models, isDestroyed: true }, 5))).toEqual([
    { wounds: 1, models: 2 },
    { wounds: 1, models: 4 },
  ]);
});

test("the toll counts destroyed units whole, and lost models by their share", () => {
  const unit = (points, count, losses) => ({ node: { points, count }, losses: { ...UNHARMED, ...losses } });
  expect(
    tollOf([
      unit(0.1, 5, { models: 2, isDestroyed: true }),
      unit(0.2, 1, { isDestroyed: true }),
      unit(100, 3, { models: 1 }),
      unit(70, 1, { wounds: 2 }),
    ]),
  ).toEqual({ units: 2, points: 0.3, partly: 33.3 });
});

test("a unit that takes a removed one's key does not take its losses", () => {
  const guard = { key: 1, item: { uid: "guard" } };
  const others = [
    { ...guard, item: { uid: "guard", count: 9 } },
    { ...guard, addedAt: 5 },
    { ...guard, item: { uid: "captain" } },
  ];
  expect(others.map((other) => identityOf(other) === identityOf(guard))).toEqual([true, false, false]);
});
