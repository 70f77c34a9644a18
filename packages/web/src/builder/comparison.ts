import { type Finding, type ItemReport, labelOf, pointsText } from "#core/browser.ts";
import type { Army, Item } from "./army.ts";
import { type Judgement, judged, remarksOn } from "./judgement.ts";
import { under } from "./moves.ts";
import { validatorIn } from "./opening.ts";
import { basePoints, ownPoints } from "./own-points.ts";
import type { Workbench } from "./workbench.ts";

/** What moving an army to another revision would do to it. */
export interface Comparison {
  readonly before: Judgement;
  readonly after: Judgement;
  readonly changes: readonly string[];
  readonly raised: readonly Finding[];
  readonly mended: readonly Finding[];
}

export async function compared(bench: Workbench, army: Army, revision: number): Promise<Comparison> {
  const [old, next] = await Promise.all([
    bench.rulesFor(army, army.ruleset.revision),
    bench.rulesFor(army, revision),
  ]);
  const { validator, notices } = validatorIn(next.ruleset.value, army.validator);
  const before = await judged(army, old.ruleset.value, bench.runner);
  const after = await judged(
    { ...under(army, next.ruleset.value), validator },
    next.ruleset.value,
    bench.runner,
  );
  const changes = army.units.flatMap(({ item }, index) =>
    changesTo(item, before.checked.report.army?.units[index], after.checked.report.army?.units[index]),
  );
  return {
    before,
    after,
    changes: [...notices, ...changes],
    raised: onlyIn(after, before),
    mended: onlyIn(before, after),
  };
}

function onlyIn(one: Judgement, other: Judgement): Finding[] {
  const said = new Set(other.checked.report.findings.map(({ message }) => message));
  const own = one.checked.report.findings.filter(({ message }) => !said.has(message));
  return remarksOn(one.army, own).map(({ finding }) => finding);
}

/** The options that are priced, by their way from the unit. */
function pricedOptions({ options }: ItemReport, way = ""): [string, ItemReport][] {
  return options.flatMap((option): [string, ItemReport][] => {
    const own = `${way}/${option.uid}`;
    return option.unknown ? [] : [[own, option], ...pricedOptions(option, own)];
  });
}

function changesTo(item: Item, before: ItemReport | undefined, after: ItemReport | undefined): string[] {
  if (!before || !after) return [];
  const label = labelOf(item);
  if (after.unknown)
    return before.unknown
      ? []
      : [`${label} is not in that revision. It stays in your list, unpriced, until you remove it.`];
  const [had, has] = [new Map(pricedOptions(before)), new Map(pricedOptions(after))];
  const gained = new Set([...has].flatMap(([way, option]) => (had.has(way) ? [] : option)));
  const movedTo = ({ uid, name }: ItemReport): ItemReport | undefined => {
    const next = [...gained].find((option) => option.uid === uid || option.name === name);
    if (next) gained.delete(next);
    return next;
  };
  return [
    ...(after.name === item.name ? [] : [`${label} is renamed ${after.name}.`]),
    ...(after.points === before.points
      ? []
      : [`${label} goes from ${pointsText(before.points)} to ${pointsText(after.points)}.`]),
    ...(basePoints(before) === basePoints(after) || had.size + has.size === 0
      ? []
      : [
          `Without options, ${label} goes from ${pointsText(basePoints(before))} to ${pointsText(basePoints(after))}.`,
        ]),
    ...[...had].flatMap(([way, old]) => {
      const next = has.get(way) ?? movedTo(old);
      if (!next) return `${label} can no longer take ${old.name}.`;
      return [
        ...(old.name === next.name ? [] : [`In ${label}, ${old.name} is renamed ${next.name}.`]),
        ...(has.has(way) && old.group === next.group
          ? []
          : [`In ${label}, ${old.name} is offered in another place, and is still taken.`]),
        ...(ownPoints(old) === ownPoints(next)
          ? []
          : [
              `In ${label}, ${old.name} goes from ${pointsText(ownPoints(old))} to ${pointsText(ownPoints(next))}.`,
            ]),
      ];
    }),
    ...[...gained].map(({ name }) => `${label} gains ${name}.`),
  ];
}
