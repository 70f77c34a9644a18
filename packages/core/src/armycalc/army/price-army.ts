// The library's view of an evaluated army.

import type { Finding } from "../../findings/finding.ts";
import type { ItemReport } from "../../report/report.ts";
import type { Option, Ruleset, Unit } from "../ruleset/model.ts";
import { itemReport } from "./army-report.ts";
import { checkClaims, onTerms } from "./check-claims.ts";
import { evaluate } from "./evaluate.ts";
import { type Offer, offersOf } from "./offers.ts";
import { readSelection } from "./plain.ts";
import { type Section, sectionsOf } from "./sections.ts";
import type { Selection } from "./selection.ts";
import type { ArmyNode } from "./tree.ts";

/** A unit or an option as a report gives it, and what could still be taken under it. */
export interface OfferingItem extends ItemReport {
  /** Absent if it is not priced. */
  readonly definition: Unit | Option | undefined;
  readonly options: readonly OfferingItem[];
  /** Worked out when asked for, since a unit can have thousands of choices. */
  readonly offers: () => Offer[];
}

export interface Pricing {
  /** Whether it breaks none of the ruleset's limits and rules. It is not yet valid: no script has run. */
  readonly withinLimits: boolean;
  readonly findings: readonly Finding[];
  /** These are absent if the army could not be priced at all. */
  readonly points?: number;
  readonly size?: number;
  /** One for each unit of the selection, in its order. */
  readonly units: readonly OfferingItem[];
  /** The positions of the units that the ruleset has, by their main category. */
  readonly sections: readonly Section<number>[];
}

/** Prices a selection and checks its limits, at once and with no script. */
export function priceArmy(
  selection: Selection,
  ruleset: Ruleset,
  terms: { readonly size?: number } = {},
): Pricing {
  const { draft, findings } = readSelection({ ruleset: { uid: ruleset.uid }, ...selection });
  const army =
    draft && checkClaims(draft, ruleset, terms, findings)
      ? evaluate(onTerms(draft, terms), ruleset)
      : undefined;
  if (army) findings.absorb(army.findings);
  const verdict = { withinLimits: !findings.hasErrors, findings: findings.list() };
  if (!army?.isPriced) return { ...verdict, units: [], sections: [] };
  const offering = (node: ArmyNode): OfferingItem => ({
    ...itemReport(army, node, node.options.map(offering)),
    definition: node.definition,
    offers: () => offersOf(army, node),
  });
  const sections = sectionsOf(army, ({ position }) => position);
  return { ...verdict, points: army.points, size: army.size, units: army.units.map(offering), sections };
}
