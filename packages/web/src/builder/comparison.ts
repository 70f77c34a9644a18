import {
  type ArmyNode,
  evaluate,
  type Finding,
  isUnknown,
  labelOf,
  ownPoints,
  pointsText,
  type Ruleset,
  wayOf,
} from "#core/browser.ts";
import { type BuiltArmy, type BuiltItem, selectionFor } from "./army.ts";
import { type Judgement, judged } from "./judgement.ts";
import { under } from "./moves.ts";
import { validatorIn } from "./opening.ts";
import type { Workbench } from "./workbench.ts";

/** What moving an army to another revision would do to it. */
export interface RevisionPreview {
  readonly before: Judgement;
  readonly after: Judgement;
  readonly changes: readonly string[];
  readonly raised: readonly Finding[];
  readonly mended: readonly Finding[];
}

export async function compared(
  bench: Workbench,
  army: BuiltArmy,
  revision: number,
): Promise<RevisionPreview> {
  const [old, next] = await Promise.all([
    bench.rulesFor(army, army.ruleset.revision),
    bench.rulesFor(army, revision),
  ]);
  const { validator, notices } = validatorIn(next.ruleset.value, army.validator);
  const judgedBy = (built: BuiltArmy, ruleset: Ruleset): Promise<Judgement> =>
    judged(built, evaluate(selectionFor(built), ruleset), bench.runner);
  const before = await judgedBy(army, old.ruleset.value);
  const after = await judgedBy({ ...under(army, next.ruleset.value), validator }, next.ruleset.value);
  const changes = army.units.flatMap(({ item }, index) =>
    changesTo(item, before.checked.army?.units[index], after.checked.army?.units[index]),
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
  const said = new Set(other.remarks.map(({ finding }) => finding.message));
  return one.remarks.flatMap(({ finding }) => (said.has(finding.message) ? [] : finding));
}

/** The options that are priced, by their way from the unit. */
function pricedOptions({ options }: ArmyNode, way = ""): [string, ArmyNode][] {
  return options.flatMap((option): [string, ArmyNode][] => {
    const own = `${way}/${option.uid}`;
    return isUnknown(option) ? [] : [[own, option], ...pricedOptions(option, own)];
  });
}

function repriced(what: string, before: number, after: number): string | false {
  return before !== after && `${what} goes from ${pointsText(before)} to ${pointsText(after)}.`;
}

function changesTo(item: BuiltItem, before: ArmyNode | undefined, after: ArmyNode | undefined): string[] {
  if (!before || !after) return [];
  const label = labelOf(item);
  if (isUnknown(after))
    return isUnknown(before)
      ? []
      : [`${label} is not in that revision. It stays in your list, unpriced, until you remove it.`];
  const [had, has] = [new Map(pricedOptions(before)), new Map(pricedOptions(after))];
  const gained = new Set([...has].flatMap(([way, option]) => (had.has(way) ? [] : option)));
  const movedTo = ({ uid, name }: ArmyNode): ArmyNode | undefined => {
    const next = [...gained].find((option) => option.uid === uid || option.name === name);
    if (next) gained.delete(next);
    return next;
  };
  return [
    after.name !== item.name && `${label} is renamed ${after.name}.`,
    repriced(label, before.points, after.points),
    had.size + has.size > 0 && repriced(`Without options, ${label}`, ownPoints(before), ownPoints(after)),
    ...[...had].flatMap(([way, old]) => {
      const next = has.get(way) ?? movedTo(old);
      if (!next) return `${label} can no longer take ${old.name}.`;
      const option = `In ${label}, ${old.name}`;
      const isMoved = !has.has(way) || wayOf(old).group !== wayOf(next).group;
      return [
        old.name !== next.name && `${option} is renamed ${next.name}.`,
        isMoved && `${option} is offered in another place, and is still taken.`,
        repriced(option, ownPoints(old), ownPoints(next)),
      ];
    }),
    ...[...gained].map(({ name }) => `${label} gains ${name}.`),
  ].filter((change) => change !== false);
}
