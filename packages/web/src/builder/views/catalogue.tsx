import { batch } from "@preact/signals";
import type { VNode } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  capitalised,
  evaluate,
  excerptOf,
  grouped,
  hasFixedCost,
  LIMITS,
  leastCost,
  mainCategory,
  newUnit,
  plural,
  pointsText,
  type Ruleset,
  type Unit,
  unitOffer,
} from "#core/browser.ts";
import { Button, Input, Select } from "../../widgets/controls.tsx";
import { Alert } from "../../widgets/said.tsx";
import { addUnit } from "../army.ts";
import type { Builder } from "../builder.ts";
import { rangeText } from "../controls.ts";
import type { UnitPage } from "../rules.ts";
import { BUILDER, Picture, Stats, ViewHeading } from "./parts.tsx";

/** Before a search that asks the server. */
const PAUSE_MS: number = 120;

export function Catalogue(): VNode {
  const rules = useContext(BUILDER).bench.rules.value;
  const isWhole = rules.isWhole.value;
  const [search, setSearch] = useState("");
  const [category, setCategory] = useState("");
  const [{ shown, failure }, setFound] = useState<{ shown?: UnitPage; failure?: unknown }>({});
  const latest = useRef(0);
  const load = async (before?: UnitPage): Promise<void> => {
    const turn = ++latest.current;
    if (!isWhole && !before && search) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (turn !== latest.current) return;
    const { units = [], thumbnails = [] } = before ?? {};
    const found = await rules.find({ search, category }, units.length).then(
      (page) => ({
        shown: { ...page, units: [...units, ...page.units], thumbnails: [...thumbnails, ...page.thumbnails] },
      }),
      (failure) => ({ shown: before, failure }),
    );
    if (turn === latest.current) setFound(found);
  };
  // What another revision has must not be added to this one.
  useEffect(() => setFound({ failure }), [rules]);
  useEffect(() => {
    if (category === "" || rules.categories.includes(category)) load();
    else setCategory("");
  }, [rules, search, category]);
  useEffect(() => void (failure && load()), [isWhole]);

  const offered = useMemo(
    (): Ruleset => ({
      ...rules.ruleset.peek(),
      // A unit is tried alone, where the army's rules mean nothing.
      rules: undefined,
      units: shown?.units ?? [],
      thumbnails: shown?.thumbnails ?? [],
    }),
    [shown],
  );
  const cards = useMemo(
    () =>
      offered.units.map((unit, index) => {
        const before = offered.units[index - 1];
        return (
          <li key={unit.uid}>
            {(!before || mainCategory(before) !== mainCategory(unit)) && (
              <h3 class="section">{mainCategory(unit)}</h3>
            )}
            <UnitCard unit={unit} offered={offered} />
          </li>
        );
      }),
    [offered],
  );
  return (
    <>
      <ViewHeading view="add">Add units</ViewHeading>
      <div class="fields">
        <Input
          label="Search"
          type="search"
          value={search}
          maxLength={LIMITS.searchLength}
          enter={setSearch}
        />
        <Select
          label="Category"
          value={category}
          choices={[["", "All"], ...rules.categories.slice(0, LIMITS.listedChoices)]}
          choose={setCategory}
        />
      </div>
      <p class="soft count" role="status">
        {shown &&
          (shown.total === 0
            ? `No unit matches${category && ` in ${category}`}.`
            : plural(shown.total, "unit"))}
      </p>
      <ul class="rows">{cards}</ul>
      {failure !== undefined && <Alert error={failure} />}
      {(failure !== undefined || (shown && shown.units.length < shown.total)) && (
        <p class="actions">
          <Button act={() => load(shown)}>
            {shown ? `Show more of the other ${grouped(shown.total - shown.units.length)}` : "Try again"}
          </Button>
        </p>
      )}
    </>
  );
}

function add(builder: Builder, unit: Unit, offered: Ruleset): void {
  const army = addUnit(builder.bench.army.value, unit);
  batch(() => {
    builder.bench.rules.value.include(excerptOf(offered, [unit]));
    builder.bench.edit(army);
  });
  builder.offerUnit(`Added ${unit.name}.`, "Edit it", army.units.at(-1)?.key);
}

function InArmy({ unit }: { readonly unit: Unit }): VNode {
  const tree = useContext(BUILDER).bench.tree.value;
  const count = tree.units.filter(({ uid }) => uid === unit.uid).length;
  const closed = unitOffer(tree, unit).closed;
  return (
    <>
      {count > 0 && <small class="good">{count} in the army</small>}
      {closed && <small class="warning">{closed}</small>}
    </>
  );
}

function UnitCard({ unit, offered }: { readonly unit: Unit; readonly offered: Ruleset }): VNode {
  const builder = useContext(BUILDER);
  const start = newUnit(unit);
  const alone = evaluate({ size: LIMITS.largestNumber, units: [start] }, offered);
  // Where a ruleset's limits cannot be met, a unit can cost less than they allow.
  const [lawful, started] = [leastCost(unit), alone.isPriced ? alone.points : undefined];
  const least = lawful === undefined ? undefined : Math.min(lawful, started ?? lawful);
  const price =
    least === undefined ? "Price varies" : `${hasFixedCost(unit) ? "" : "from "}${pointsText(least)}`;
  return (
    <article class="card row">
      <header class="opener">
        <Picture unit={unit} ruleset={offered} />
        <span class="what">
          <b>{unit.name}</b>
          <small>
            {capitalised(price)}
            {unit.maxCount !== 1 &&
              ` · ${rangeText({ minCount: Math.max(1, unit.minCount), maxCount: unit.maxCount })} models`}
          </small>
          {alone.findings.hasErrors && <small>It breaks one of its own limits from the start.</small>}
          <InArmy unit={unit} />
        </span>
        <Button look="button" label={`Add ${unit.name}`} act={() => add(builder, unit, offered)}>
          Add
        </Button>
      </header>
      <Stats unit={unit} ruleset={offered} />
    </article>
  );
}
