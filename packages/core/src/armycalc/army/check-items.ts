// Says what is wrong with a priced army's units: items that name nothing, and limits that are broken.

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
      checkNode(army, unit);
      continue;
    }
    const { uid } = unit;
    const meant = (): string | undefined => nearest(uid, unitsByUid(army.ruleset).keys());
    const finding = army.findings.add(
      "army.unknown-uid",
      () => ({ cause: "unit" as const, uid, meant: meant() }),
      () => new Pointed(spotOf(unit), { path: `${pointerTo(unit)}/uid`, suggestion: meant() }),
    );
    if (finding) army.subjects.set(finding, [unit]);
  }
}

/** Arguments and places are given as functions, which are not called past the cap on findings. */
function checkNode(army: Army, node: PricedNode): void {
  const about = (finding: Finding | undefined, item?: SelectedItem): void => {
    if (finding) army.subjects.set(finding, [(item && nodeFor(node, item)) ?? node]);
  };
  const { findings } = army;
  // An option that is listed more than once is judged by the sum.
  const checkCount = (part: Unit | Option, count: number, items: readonly SelectedItem[]): void => {
    const [broken, last] = [brokenBound(count, part.minCount, part.maxCount), items.at(-1)];
    if (!broken || !last) return;
    const args = (): Args<"army.count-out-of-limits"> => ({ count, ...broken, ...inUnit(army, node, part) });
    const place = (): Pointed =>
      placeOfKey(node, last, "count", items.length === 1 ? broken.limit : undefined);
    about(findings.add("army.count-out-of-limits", args, place), last);
  };
  if (!node.parent && node.selected) checkCount(node.definition, node.count, [node.selected]);
  for (const stray of node.strays) about(checkStray(army, node, stray), stray.selected);
  for (const option of node.options) if (option.definition) checkNode(army, option);
  for (const [choice, { count, points: spent, selected }] of node.tallies ?? []) {
    const place = (): Pointed => placeOfNode(node, selected[0]?.places?.uid);
    const args =
      <Own>(own: Own) =>
      (): Own & InUnit => ({ ...own, ...inUnit(army, node, choice) });
    if (choice.kind === "group") {
      const points = toNumber(spent);
      const ofCount = brokenBound(count, choice.minCount, choice.maxCount);
      const ofCost = brokenBound(points, choice.minCost, choice.maxCost);
      if (ofCount)
        about(
          findings.add("army.group-count", args({ count, groups: innerGroups(choice), ...ofCount }), place),
        );
      if (ofCost) about(findings.add("army.group-cost", args({ points, ...ofCost }), place));
    } else if (selected.length > 0) checkCount(choice, count, selected);
    else about(findings.add("army.option-added", args({ count }), place));
  }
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
