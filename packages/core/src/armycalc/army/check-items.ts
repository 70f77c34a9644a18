// Says what is wrong with a priced army's units: items that name nothing, and limits that are broken.

import type { Finding } from "../../findings/finding.ts";
import { mendedBy, Pointed } from "../../findings/place.ts";
import type { Bound, InUnit } from "../../findings/words/army.ts";
import { nearest } from "../../text/nearest.ts";
import type { Spot } from "../../text/source.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import { type Choice, type Group, innerGroups, type Option, type Unit } from "../ruleset/model.ts";
import { partOf } from "../ruleset/naming.ts";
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
  const checker = new ItemChecker(army);
  for (const unit of army.units) checker.unit(unit);
}

class ItemChecker {
  readonly #army: Army;

  constructor(army: Army) {
    this.#army = army;
  }

  unit(node: ArmyNode<Unit>): void {
    if (node.definition) {
      this.#count(node, node.definition, node.count, node.selected ? [node.selected] : []);
      this.#under(node);
      return;
    }
    const { uid } = node;
    const meant = (): string | undefined => nearest(uid, unitsByUid(this.#army.ruleset).keys());
    const place = (): Pointed =>
      new Pointed(spotOf(node), { path: `${pointerTo(node)}/uid`, suggestion: meant() });
    this.#note(
      node,
      this.#army.findings.add(
        "army.unknown-uid",
        () => ({ cause: "unit" as const, uid, meant: meant() }),
        place,
      ),
    );
  }

  #under(node: PricedNode): void {
    for (const stray of node.strays) this.#stray(node, stray);
    for (const option of node.options) if (option.definition) this.#under(option);
    for (const [choice, tally] of node.tallies ?? []) {
      const { count, selected } = tally;
      if (choice.kind === "group") this.#group(node, choice, tally);
      else if (selected.length > 0) this.#count(node, choice, count, selected);
      else
        this.#note(
          node,
          this.#army.findings.add(
            "army.option-added",
            () => ({ ...this.#inUnit(node, choice), count }),
            () => placeOfNode(node),
          ),
        );
    }
  }

  #stray(node: PricedNode, { fault, selected, holder }: Stray): void {
    const { findings } = this.#army;
    const { uid, isGroup, places } = selected;
    const at = (suggestion?: string): Pointed => placeOfKey(node, selected, "uid", places?.uid, suggestion);
    const kind = isGroup ? "group" : "option";
    const meant = (): string | undefined => nearest(uid, uidsUnder(holder, kind));
    const isOption = (): boolean | undefined => isGroup && nearest(uid, uidsUnder(holder, "option")) === uid;
    const finding =
      fault === "ambiguous"
        ? findings.add("army.ambiguous-uid", () => ({ ...this.#inUnit(node, holder), uid }), at)
        : findings.add(
            "army.unknown-uid",
            () => ({
              ...this.#inUnit(node, holder),
              uid,
              ...(isOption()
                ? ({ cause: "optionAsGroup" } as const)
                : ({ cause: "choice", kind, meant: meant() } as const)),
            }),
            () => at(isOption() ? undefined : meant()),
          );
    if (finding) this.#note(nodeFor(node, selected) ?? node, finding);
  }

  /** An option that is listed more than once is judged by the sum. */
  #count(node: PricedNode, part: Unit | Option, count: number, items: readonly SelectedItem[]): void {
    const [broken, last] = [brokenBound(count, part.minCount, part.maxCount), items.at(-1)];
    if (!broken || !last) return;
    const finding = this.#army.findings.add(
      "army.count-out-of-limits",
      () => ({ ...this.#inUnit(node, part), ...broken, count }),
      () =>
        placeOfKey(
          node,
          last,
          "count",
          last.places?.count ?? last.places?.uid,
          items.length === 1 ? broken.limit : undefined,
        ),
    );
    if (finding) this.#note(nodeFor(node, last) ?? node, finding);
  }

  #group(node: PricedNode, group: Group, { count, points: spent, selected }: Tally): void {
    const { findings } = this.#army;
    const place = (): Pointed => placeOfNode(node, selected[0]?.places?.uid);
    const points = spent.toNumber();
    const [ofCount, ofCost] = [
      brokenBound(count, group.minCount, group.maxCount),
      brokenBound(points, group.minCost, group.maxCost),
    ];
    if (ofCount)
      this.#note(
        node,
        findings.add(
          "army.group-count",
          () => ({ ...this.#inUnit(node, group), ...ofCount, count, groups: innerGroups(group) }),
          place,
        ),
      );
    if (ofCost)
      this.#note(
        node,
        findings.add("army.group-cost", () => ({ ...this.#inUnit(node, group), ...ofCost, points }), place),
      );
  }

  #inUnit(node: ArmyNode, part: Unit | Choice): InUnit {
    const unit = unitOf(node);
    const alike: readonly ArmyNode[] = this.#army.units.filter(
      ({ definition, name }) => definition && name === unit.name,
    );
    const which = alike.length > 1 && {
      nth: alike.indexOf(unit) + 1,
      namesakes: alike.length,
    };
    return { unit: { kind: "unit", uid: unit.uid, name: unit.name, ...which }, part: partOf(part) };
  }

  #note(node: ArmyNode, finding: Finding | undefined): void {
    if (finding) this.#army.subjects.set(finding, [node]);
  }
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
