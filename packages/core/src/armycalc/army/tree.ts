// An army once it is evaluated. Reports, rosters, Lua's tables and the builder's screens are views of this.

import type Big from "big.js";
import type { Finding } from "../../findings/finding.ts";
import type { Findings } from "../../findings/findings.ts";
import { Pointed } from "../../findings/place.ts";
import type { Spot } from "../../text/source.ts";
import { findChoice } from "../ruleset/find-choice.ts";
import type { Faction, Rule } from "../ruleset/game-schema.ts";
import type { Choice, Group, Option, Ruleset, Unit } from "../ruleset/model.ts";
import type { SelectedItem, Selection, Way } from "./selection.ts";

export interface Army {
  readonly selection: Selection;
  readonly ruleset: Ruleset;
  /** Absent if the game has none, or if the army's cannot be told. */
  readonly faction: Faction | undefined;
  /** Those of the ruleset's that bind it, by their positions there. */
  readonly rules: ReadonlyMap<number, Rule>;
  /** Gives a unit of the ruleset as this army has it, or would have it. One of its own has a `position`. */
  readonly adapt: (unit: Unit, item?: SelectedItem, position?: number) => Unit;
  readonly name: string;
  readonly size: number;
  readonly points: number;
  /** False past a limit on armies. No unit is then priced. */
  readonly isPriced: boolean;
  /** One for each unit of the selection, in its order. */
  readonly units: readonly ArmyNode<Unit>[];
  readonly findings: Findings;
  /** The units and options that each finding is about. */
  readonly subjects: Map<Finding, readonly ArmyNode[]>;
}

interface AnyNode {
  readonly uid: string;
  readonly name: string;
  readonly count: number;
  /** With everything under it. */
  points: number;
  /** Absent for a compulsory option that the army omits. */
  readonly selected: SelectedItem | undefined;
  readonly parent: ArmyNode | undefined;
  /** Among its parent's options, or the army's units. */
  readonly position: number;
  /** Looking through groups. Those that are not priced come last. */
  readonly options: ArmyNode<Option>[];
}

export interface PricedNode<Definition extends Unit | Option = Unit | Option> extends AnyNode {
  /** As this army has it, after changes. */
  readonly definition: Definition;
  /** The groups that an option was taken from, outermost first. */
  readonly groups: readonly Group[];
  /** For each of its groups, and each of its options that is selected or compulsory. Inner ones come first. */
  tallies: Map<Choice, Tally> | undefined;
  readonly strays: Stray[];
}

/** It is kept, so that reading the army back finds the same faults. */
export interface UnpricedNode extends AnyNode {
  readonly definition: undefined;
  readonly way: Way;
  /** Present if the ruleset does have it, but it has a count of 0 that it may not have. */
  readonly option?: Option;
}

export type ArmyNode<Definition extends Unit | Option = Unit | Option> =
  PricedNode<Definition> | UnpricedNode;

/** What is taken of one choice, in all. */
export interface Tally {
  /** For a group, its options' counts and one for each group inside it. */
  readonly count: number;
  /** Only of a group. */
  points: Big;
  /** Those around the choice, outermost first. */
  readonly groups: readonly Group[];
  readonly selected: readonly SelectedItem[];
}

/** An item that names nothing in its place, or several things. Only the second is priced. */
export interface Stray {
  readonly fault: "unknown" | "ambiguous";
  readonly selected: SelectedItem;
  /** Where it was sought. */
  readonly holder: Unit | Choice;
  /** The uids of the groups that the army has it in, outermost first. */
  readonly groups: readonly string[];
}

export function pricedAmong<Definition extends Unit | Option>(
  nodes: readonly ArmyNode<Definition>[],
): PricedNode<Definition>[] {
  return nodes.filter((node): node is PricedNode<Definition> => node.definition !== undefined);
}

/** These that are priced and all under them, each before its options. */
export function pricedThrough(nodes: readonly ArmyNode[], all: PricedNode[] = []): PricedNode[] {
  for (const node of nodes) {
    if (!node.definition) continue;
    all.push(node);
    pricedThrough(node.options, all);
  }
  return all;
}

/** The definitions of a node and of all that is taken under it. */
export function partsOf(node: ArmyNode): (Unit | Option)[] {
  return pricedThrough([node]).map(({ definition }) => definition);
}

/** Whether the ruleset has no such thing in its place. */
export function isUnknown(node: ArmyNode): boolean {
  return !node.definition && !node.option;
}

export function unitOf(node: ArmyNode): ArmyNode {
  return node.parent ? unitOf(node.parent) : node;
}

/** How often what is under a node is paid for: once for a unit, however many models it has. */
export function timesUnder(node: ArmyNode | undefined): number {
  return node?.parent ? node.count * timesUnder(node.parent) : 1;
}

export function wayOf(node: ArmyNode): Way {
  if (!node.definition) return node.way;
  return node.parent?.definition ? wayTo(node.groups, node.parent.definition) : {};
}

/** A node as a selection would have it, with what was added as compulsory. */
export function itemOf(node: ArmyNode): SelectedItem {
  const { uid, name, count, selected, options } = node;
  return { ...selected, uid, name, count, ...wayOf(node), options: options.map(itemOf) };
}

/** The innermost group is enough, unless it has a namesake. */
export function wayTo(groups: readonly Group[], owner: Unit | Option): Way {
  const named = groups.filter(({ uid }) => uid);
  const group = named.pop();
  if (!group) return {};
  const found = named.length > 0 ? findChoice(owner, owner, group.uid) : undefined;
  return !found || (found.choice === group && !found.ambiguous)
    ? { group: group.uid }
    : { group: group.uid, within: named.map(({ uid }) => uid) };
}

/** A JSON Pointer into the army as it was given if that was JSON, and else into its report. */
export function pointerTo({ selected, parent, position }: ArmyNode): string {
  const own = selected?.places?.object?.pointer;
  if (own !== undefined || !parent) return own ?? `/units/${position}`;
  // JSON has no place for what it omits.
  return !selected && unitOf(parent).selected?.places?.object
    ? pointerTo(parent)
    : `${pointerTo(parent)}/options/${position}`;
}

/** Where the army's file names a node, or else the nearest thing around it. */
export function spotOf(node: ArmyNode | undefined): Spot | undefined {
  return node && (node.selected?.places?.uid ?? spotOf(node.parent));
}

export function placeOfNode(node: ArmyNode, at: Spot | undefined = spotOf(node)): Pointed {
  return new Pointed(at, { path: pointerTo(node) });
}
