import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { useContext, useMemo } from "preact/hooks";
import {
  type Army,
  capitalised,
  evaluate,
  excerptOf,
  grouped,
  groupedBy,
  hasFixedCost,
  hasPoints,
  headingOf,
  LIMITS,
  leastCost,
  plural,
  pointsText,
  type Ruleset,
  reasonsFor,
  type Unit,
  type UnitOffer,
  unitOffer,
} from "#core/browser.ts";
import { Button, Input, Select } from "../../widgets/controls.tsx";
import { Kept } from "../../widgets/kept.tsx";
import { Alert } from "../../widgets/said.tsx";
import { addUnit } from "../army.ts";
import type { Browsing, Builder } from "../builder.ts";
import { knockOnText, rangeText } from "../controls.ts";
import { markOn, reasonsOn } from "../marks.ts";
import { useMatches } from "../matches.ts";
import { BUILDER, Picture, ViewHeading } from "./parts.tsx";
import { Reasons, UnitProfiles } from "./sheet.tsx";

export function Catalogue(): VNode {
  const builder = useContext(BUILDER);
  const { browsing, lateTree } = builder;
  const [tree, { search, category }] = [lateTree.value, browsing.value];
  const { found, failure, categories, showMore } = useMatches(builder, tree);
  const ask = (change: Partial<Browsing>): void => {
    browsing.value = { ...browsing.value, ...change, most: LIMITS.excerptUnits };
  };
  const offers = found?.units.map((unit) => ({ unit, offer: unitOffer(tree, unit) })) ?? [];
  const sections = groupedBy(offers, ({ offer }) => headingOf(tree, offer.definition));
  return (
    <>
      <ViewHeading view="add">Add units</ViewHeading>
      <div class="fields">
        <Input
          label="Search"
          type="search"
          value={search}
          maxLength={LIMITS.searchLength}
          enter={(search) => ask({ search })}
        />
        <Select
          label="Category"
          value={category}
          choices={[["", "All"], ...categories.slice(0, LIMITS.listedChoices)]}
          choose={(category) => ask({ category })}
        />
      </div>
      <p class="soft count" role="status">
        {found &&
          (found.total === 0
            ? `No unit matches${category && ` in ${category}`}.`
            : plural(found.total, "unit"))}
      </p>
      <ul class="rows">
        {found &&
          [...sections].flatMap(([heading, members]) =>
            members.map(({ unit, offer }, index) => (
              <li key={unit.uid}>
                {index === 0 && <h3 class="section">{heading}</h3>}
                <UnitCard unit={unit} offer={offer} source={found.source} tree={tree} />
              </li>
            )),
          )}
      </ul>
      {failure !== undefined && <Alert error={failure} />}
      {(failure !== undefined || (found && found.units.length < found.total)) && (
        <p class="actions">
          <Button act={showMore}>
            {found ? `Show more of the other ${grouped(found.total - found.units.length)}` : "Try again"}
          </Button>
        </p>
      )}
    </>
  );
}

function add(builder: Builder, unit: Unit, source: Ruleset): void {
  const { bench } = builder;
  const army = addUnit(bench.army.value, unitOffer(bench.tree.value, unit).start);
  batch(() => {
    bench.rules.value.include(excerptOf(source, [unit]));
    bench.edit(army);
  });
  builder.offerUnit(`Added ${unit.name}.`, "Edit it", army.units.at(-1)?.key);
}

function priceText({ definition, points }: UnitOffer, ruleset: Ruleset): string {
  const lawful = leastCost(definition);
  if (!hasPoints(ruleset, lawful)) return "";
  if (lawful === undefined) return "Price varies";
  // Where a ruleset's limits cannot be met, a unit can cost less than they allow.
  const least = pointsText(Math.min(lawful, points ?? lawful));
  return capitalised(`${hasFixedCost(definition) ? "" : "from "}${least}${markOn(definition, "price")}`);
}

interface CardProps {
  /** As the ruleset lists it. */
  readonly unit: Unit;
  readonly offer: UnitOffer;
  readonly source: Ruleset;
  readonly tree: Army;
}

function UnitCard({ unit, offer, source, tree }: CardProps): VNode {
  const builder = useContext(BUILDER);
  const { definition, start, closed } = offer;
  const { minCount, maxCount, sizes } = definition;
  const count = tree.units.filter(({ uid }) => uid === unit.uid).length;
  const causes = [unit, source, String(reasonsFor(definition)), JSON.stringify(start), offer.points];
  const isFaulty = useMemo(() => {
    // It is tried alone, as the army has already changed it.
    const alone = {
      ...source,
      units: [definition],
      factions: undefined,
      changes: undefined,
      rules: undefined,
    };
    return evaluate({ size: LIMITS.largestNumber, units: [start] }, alone).findings.hasErrors;
  }, causes);
  return (
    <Kept causes={[...causes, count, closed, offer.knockOn]}>
      <article class="card row">
        <header class="opener">
          <Picture unit={unit} ruleset={source} />
          <span class="what">
            <b>{unit.name}</b>
            <small>
              {[
                priceText(offer, source),
                maxCount !== 1 &&
                  `${rangeText({ minCount: Math.max(1, minCount), maxCount, sizes })} models${markOn(definition, "limits")}`,
                markOn(definition, "category") &&
                  headingOf(tree, definition) + markOn(definition, "category"),
              ]
                .filter(Boolean)
                .join(" · ")}
            </small>
            {isFaulty && <small>It breaks one of its own limits from the start.</small>}
            {offer.knockOn !== 0 && <small>{knockOnText(offer.knockOn)}.</small>}
            {count > 0 && <small class="good">{count} in the army</small>}
            {closed && <small class="warning">{closed}</small>}
          </span>
          <Button look="button" label={`Add ${unit.name}`} act={() => add(builder, unit, source)}>
            Add
          </Button>
        </header>
        <UnitProfiles ruleset={source} parts={[definition]} />
        <Reasons reasons={reasonsOn(definition, "limits")} />
      </article>
    </Kept>
  );
}
