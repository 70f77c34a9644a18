import type { PricedArmy, PricedItem } from "./priced.ts";

export interface ItemReport {
  readonly uid: string;
  readonly name: string;
  readonly count: number;
  readonly points: number;
  /** The uid of the group that an option was taken from. */
  readonly group?: string;
  readonly options: readonly ItemReport[];
}

/** An army as a report gives it. The same shape can be read back as an army. */
export interface ArmyReport {
  readonly name: string;
  readonly size: number;
  readonly points: number;
  readonly ruleset: { readonly uid: string; readonly revision: number; readonly name: string };
  /** The validator that was chosen, if the ruleset has one. */
  readonly validator?: string;
  readonly units: readonly ItemReport[];
}

export function armyReport(
  { name, size, points, ruleset, units }: PricedArmy,
  validator: string | undefined,
): ArmyReport {
  return {
    name,
    size,
    points,
    ruleset: { uid: ruleset.uid, revision: ruleset.revision, name: ruleset.name },
    ...(validator !== undefined && { validator }),
    units: units.map(itemReport),
  };
}

function itemReport({ definition, count, points, group, options }: PricedItem): ItemReport {
  return {
    uid: definition.uid,
    name: definition.name,
    count,
    points,
    ...(group?.uid && { group: group.uid }),
    options: options.map(itemReport),
  };
}
