import {
  type ArmyNode,
  evaluate,
  type Finding,
  isUnknown,
  labelOf,
  mainCategory,
  ownPoints,
  pointsText,
  type Ruleset,
  wayOf,
} from "#core/browser.ts";
import { type BuiltArmy, type BuiltItem, selectionFor } from "./army.ts";
import { type FactionQuestion, plainFaction } from "./factions.ts";
import { type Judgement, judged } from "./judgement.ts";
import { under } from "./moves.ts";
import { validatorIn } from "./opening.ts";
import type { Workbench } from "./workbench.ts";

/** What moving an army to another revision or faction would do to it. */
export interface MovePreview {
  readonly kind: "preview";
  readonly before: Judgement;
  readonly after: Judgement;
  readonly changes: readonly string[];
  readonly raised: readonly Finding[];
  readonly mended: readonly Finding[];
}

/** Where that revision lacks the faction, and no other is plainly the army's, the player must first choose one. */
export async function compared(
  bench: Workbench,
  army: BuiltArmy,
  revision: number,
  faction: string | undefined,
): Promise<MovePreview | (FactionQuestion & { readonly kind: "question" })> {
  const [old, next] = await Promise.all([
    bench.rulesFor(army, army.ruleset.revision, army.faction?.id),
    bench.rulesFor(army, revision, faction),
  ]);
  if (next.ruleset.value.factions?.length && !next.faction) {
    const question = { ruleset: next.ruleset.value, selection: { ...selectionFor(army), faction } };
    const plain = plainFaction(question);
    return plain ? compared(bench, army, revision, plain.id) : { kind: "question", ...question };
  }
  const { validator, notices } = validatorIn(next.ruleset.value, army.validator);
  const judgedBy = (built: BuiltArmy, ruleset: Ruleset): Promise<Judgement> =>
    judged(built, evaluate(selectionFor(built), ruleset), bench.runner);
  const before = await judgedBy(army, old.ruleset.value);
  const after = await judgedBy(
    { ...under(army, next.ruleset.value, next.faction), validator },
    next.ruleset.value,
  );
  const changes = army.units.flatMap(({ item }, index) =>
    changesTo(item, before.checked.army?.units[index], after.checked.army?.units[index]),
  );
  return {
    kind: "preview",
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

/** The options that are priced and offered, by their way from the unit. */
function pricedOptions({ options }: ArmyNode, way = ""): [string, ArmyNode][] {
  return options.flatMap((option): [string, ArmyNode][] => {
    const own = `${way}/${option.uid}`;
    return isUnknown(option) || option.definition?.isWithheld
      ? []
      : [[own, option], ...pricedOptions(option, own)];
  });
}

function repriced(what: string, before: number, after: number): string | false {
  return before !== after && `${what} goes from ${pointsText(before)} to ${pointsText(after)}.`;
}

function categoryOf({ definition }: ArmyNode): string | undefined {
  return definition?.kind === "unit" ? mainCategory(definition) : undefined;
}

function changesTo(item: BuiltItem, before: ArmyNode | undefined, after: ArmyNode | undefined): string[] {
  if (!before || !after) return [];
  const label = labelOf(item);
  if (isUnknown(after))
    return isUnknown(before)
      ? []
      : [`${label} is not in that revision. It stays in your list, unpriced, until you remove it.`];
  if (after.definition?.isWithheld)
    return before.definition?.isWithheld
      ? []
      : [`${label} is no longer offered. It stays in your list until you remove it.`];
  const [from, to] = [categoryOf(before), categoryOf(after)];
  const [had, has] = [new Map(pricedOptions(before)), new Map(pricedOptions(after))];
  const gained = new Set([...has].flatMap(([way, option]) => (had.has(way) ? [] : option)));
  const movedTo = ({ uid, name }: ArmyNode): ArmyNode | undefined => {
    const next = [...gained].find((option) => option.uid === uid || option.name === name);
    if (next) gained.delete(next);
    return next;
  };
  return [
    after.name !== item.name && `${label} is renamed ${after.name}.`,
    from !== undefined && to !== undefined && from !== to && `${label} moves from ${from} to ${to}.`,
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
