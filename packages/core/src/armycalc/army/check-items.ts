// Says what is wrong with a priced army's units: items that name nothing, and limits that are broken.

import type { Code } from "../../findings/catalogue.ts";
import type { Finding } from "../../findings/finding.ts";
import { mendedBy, Pointed } from "../../findings/place.ts";
import type { Bound, InUnit } from "../../findings/words/army.ts";
import type { Args } from "../../findings/words.ts";
import { nearest } from "../../text/nearest.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import { type Choice, innerGroups, type Option, type Unit } from "../ruleset/model.ts";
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
  unitOf,
} from "./tree.ts";

export function checkItems(army: Army): void {
  for (const unit of army.units) {
    if (unit.definition) {
      if (unit.selected) checkCount(army, unit, unit.definition, unit.count, [unit.selected]);
      checkUnder(army, unit);
      continue;
    }
    const { uid } = unit;
    const meant = (): string | undefined => nearest(uid, unitsByUid(army.ruleset).keys());
    const place = (): Pointed =>
      new Pointed(spotOf(unit), { path: `${pointerTo(unit)}/uid`, suggestion: meant() });
    about(
      army,
      unit,
      army.findings.add("army.unknown-uid", () => ({ cause: "unit" as const, uid, meant: meant() }), place),
    );
  }
}

/** A finding is about a node, or about what was grown from one of its items. */
function about({ subjects }: Army, node: ArmyNode, finding: Finding | undefined, item?: SelectedItem): void {
  if (finding) subjects.set(finding, [(item && nodeFor(node, item)) ?? node]);
}

function checkUnder(army: Army, node: PricedNode): void {
  if (node.definition.isWithheld) {
    const args = (): Args<"army.not-offered"> => ({
      faction: army.faction?.name ?? "",
      ...inUnit(army, node, node.definition),
    });
    about(
      army,
      node,
      army.findings.add("army.not-offered", args, () => placeOfNode(node)),
    );
  }
  for (const stray of node.strays) about(army, node, checkStray(army, node, stray), stray.selected);
  for (const option of node.options) if (option.definition) checkUnder(army, option);
  for (const [choice, { count, points: spent, selected }] of node.tallies ?? []) {
    const [first] = selected;
    if (choice.kind === "group") {
      const points = toNumber(spent);
      const ofCount = brokenBound(count, choice.minCount, choice.maxCount);
      const ofCost = brokenBound(points, choice.minCost, choice.maxCost);
      if (ofCount)
        note(army, node, choice, first, "army.group-count", {
          count,
          groups: innerGroups(choice),
          ...ofCount,
        });
      if (ofCost) note(army, node, choice, first, "army.group-cost", { points, ...ofCost });
    } else if (first) checkCount(army, node, choice, count, selected);
    else {
      if (count > 0) note(army, node, choice, first, "army.option-added", { count });
      const broken = brokenBound(count, choice.minCount, choice.maxCount);
      if (broken) note(army, node, choice, first, "army.count-out-of-limits", { count, ...broken });
    }
  }
}

/** What is costly is given as a function, which is not called past the cap on findings. */
function note<C extends Code>(
  army: Army,
  node: PricedNode,
  choice: Choice,
  item: SelectedItem | undefined,
  code: C,
  own: Omit<Args<C>, keyof InUnit>,
): void {
  const args = (): Args<C> => ({ ...own, ...inUnit(army, node, choice) }) as Args<C>;
  about(
    army,
    node,
    army.findings.add(code, args, () => placeOfNode(node, item?.places?.uid)),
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
  const { sizes } = part;
  if (last && sizes && !sizes.includes(count) && !broken) {
    const args = { count, sizes, ...inUnit(army, node, part) };
    about(army, node, army.findings.add("army.bad-size", args, placeOfKey(node, last, "count")), last);
  }
  if (!broken || !last) return;
  const finding = army.findings.add(
    "army.count-out-of-limits",
    () => ({ count, ...broken, ...inUnit(army, node, part) }),
    () => placeOfKey(node, last, "count", items.length === 1 ? broken.limit : undefined),
  );
  about(army, node, finding, last);
}

function checkStray(army: Army, node: PricedNode, { fault, selected, holder }: Stray): Finding | undefined {
  const { uid, isGroup } = selected;
  const named = (): InUnit & { uid: string } => ({ uid, ...inUnit(army, node, holder) });
  const place = (suggestion?: string): Pointed => placeOfKey(node, selected, "uid", suggestion);
  if (fault === "ambiguous") return army.findings.add("army.ambiguous-uid", named, place);
  const meantAs = (kind: Choice["kind"]): string | undefined => nearest(uid, uidsUnder(holder, kind));
  const kind = isGroup ? "group" : "option";
  const args = (): Args<"army.unknown-uid"> =>
    isGroup && meantAs("option") === uid
      ? { cause: "optionAsGroup", ...named() }
      : { cause: "choice", kind, meant: meantAs(kind), ...named() };
  return army.findings.add("army.unknown-uid", args, () =>
    place(args().cause === "choice" ? meantAs(kind) : undefined),
  );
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
  key: "uid" | "count",
  suggestion?: string | number,
): Pointed {
  const [at, own] = [item.places?.[key] ?? item.places?.uid, item.places?.object?.pointer];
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
