// Says what is wrong with a priced army's units: items that name nothing, and limits that are broken.

import type { Code } from "../../findings/catalogue.ts";
import { mendedBy, Pointed } from "../../findings/place.ts";
import type { Bound, InUnit } from "../../findings/words/army.ts";
import type { Args } from "../../findings/words.ts";
import { nearest } from "../../text/nearest.ts";
import type { Spot } from "../../text/source.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import { type Choice, type Group, innerGroups, type Option, type Unit } from "../ruleset/model.ts";
import { partOf } from "../ruleset/naming.ts";
import { toNumber } from "./price.ts";
import type { SelectedItem } from "./selection.ts";
import {
  type Army,
  type ArmyNode,
  type PricedNode,
  placeOfNode,
  pointerTo,
  type Stray,
  spotOf,
  type Tally,
  unitOf,
} from "./tree.ts";

export function checkItems(army: Army): void {
  for (const unit of army.units) {
    if (unit.definition) {
      checkCount(army, unit, unit.definition, unit.count, unit.selected ? [unit.selected] : []);
      checkUnder(army, unit);
      continue;
    }
    const { uid } = unit;
    const meant = (): string | undefined => nearest(uid, unitsByUid(army.ruleset).keys());
    const place = (): Pointed =>
      new Pointed(spotOf(unit), { path: `${pointerTo(unit)}/uid`, suggestion: meant() });
    note(army, unit, "army.unknown-uid", () => ({ cause: "unit" as const, uid, meant: meant() }), place);
  }
}

/** A finding on a node, or on what was grown from one of its items. Past the cap, neither function is called. */
function note<C extends Code>(
  army: Army,
  node: ArmyNode,
  code: C,
  args: () => Args<C>,
  place: () => Pointed,
  item?: SelectedItem,
): void {
  const finding = army.findings.add(code, args, place);
  if (finding) army.subjects.set(finding, [(item && nodeFor(node, item)) ?? node]);
}

function checkUnder(army: Army, node: PricedNode): void {
  for (const stray of node.strays) checkStray(army, node, stray);
  for (const option of node.options) if (option.definition) checkUnder(army, option);
  for (const [choice, tally] of node.tallies ?? []) {
    const { count, selected } = tally;
    if (choice.kind === "group") checkGroup(army, node, choice, tally);
    else if (selected.length > 0) checkCount(army, node, choice, count, selected);
    else
      note(
        army,
        node,
        "army.option-added",
        () => ({ count, ...inUnit(army, node, choice) }),
        () => placeOfNode(node),
      );
  }
}

function checkStray(army: Army, node: PricedNode, { fault, selected, holder }: Stray): void {
  const { uid, isGroup, places } = selected;
  const named = (): InUnit & { uid: string } => ({ uid, ...inUnit(army, node, holder) });
  const place = (suggestion?: string): Pointed => placeOfKey(node, selected, "uid", places?.uid, suggestion);
  const meantAs = (kind: Choice["kind"]): string | undefined => nearest(uid, uidsUnder(holder, kind));
  const kind = isGroup ? "group" : "option";
  const args = (): Args<"army.unknown-uid"> =>
    isGroup && meantAs("option") === uid
      ? { cause: "optionAsGroup", ...named() }
      : { cause: "choice", kind, meant: meantAs(kind), ...named() };
  if (fault === "ambiguous") note(army, node, "army.ambiguous-uid", named, place, selected);
  else
    note(
      army,
      node,
      "army.unknown-uid",
      args,
      () => place(args().cause === "choice" ? meantAs(kind) : undefined),
      selected,
    );
}

/** An option that is listed more than once is judged by the sum. */
function checkCount(
  army: Army,
  node: PricedNode,
  part: Unit | Option,
  count: number,
  items: readonly SelectedItem[],
): void {
  const [broken, last] = [brokenBound(count, part.minCount, part.maxCount), items.at(-1)];
  if (!broken || !last) return;
  const [at, suggestion] = [
    last.places?.count ?? last.places?.uid,
    items.length === 1 ? broken.limit : undefined,
  ];
  const args = (): Args<"army.count-out-of-limits"> => ({ count, ...broken, ...inUnit(army, node, part) });
  note(
    army,
    node,
    "army.count-out-of-limits",
    args,
    () => placeOfKey(node, last, "count", at, suggestion),
    last,
  );
}

function checkGroup(
  army: Army,
  node: PricedNode,
  group: Group,
  { count, points: spent, selected }: Tally,
): void {
  const points = toNumber(spent);
  const ofCount = brokenBound(count, group.minCount, group.maxCount);
  const ofCost = brokenBound(points, group.minCost, group.maxCost);
  if (!ofCount && !ofCost) return;
  const place = (): Pointed => placeOfNode(node, selected[0]?.places?.uid);
  if (ofCount)
    note(
      army,
      node,
      "army.group-count",
      () => ({ count, groups: innerGroups(group), ...ofCount, ...inUnit(army, node, group) }),
      place,
    );
  if (ofCost)
    note(army, node, "army.group-cost", () => ({ points, ...ofCost, ...inUnit(army, node, group) }), place);
}

function inUnit({ units }: Army, node: ArmyNode, part: Unit | Choice): InUnit {
  const { uid, name, position } = unitOf(node);
  const alike = units.filter((unit) => unit.definition && unit.name === name);
  const nth = alike.findIndex((unit) => unit.position === position) + 1;
  return { unit: { kind: "unit", uid, name, nth, namesakes: alike.length }, part: partOf(part) };
}

function brokenBound(value: number, least: number, most: number | null): Bound | undefined {
  if (value < least) return { bound: "minimum", limit: least };
  return most !== null && value > most ? { bound: "maximum", limit: most } : undefined;
}

/** The node itself, or the one of its options, that was grown from an item. */
function nodeFor(node: ArmyNode, item: SelectedItem): ArmyNode | undefined {
  return [node, ...node.options].find(({ selected }) => selected === item);
}

function placeOfKey(
  node: ArmyNode,
  item: SelectedItem,
  key: string,
  at: Spot | undefined,
  suggestion?: string | number,
): Pointed {
  const own = item.places?.object?.pointer;
  if (own !== undefined) return new Pointed(at, { path: `${own}/${key}`, suggestion });
  if (at?.pointer !== undefined) return mendedBy(at, suggestion);
  const grown = nodeFor(node, item);
  return new Pointed(
    at,
    grown ? { path: `${pointerTo(grown)}/${key}`, suggestion } : { path: pointerTo(node) },
  );
}

function* uidsUnder({ options }: Unit | Choice, kind: Choice["kind"]): Generator<string> {
  for (const choice of options) {
    if (choice.kind === kind) yield choice.uid;
    if (choice.kind === "group") yield* uidsUnder(choice, kind);
  }
}
