import type { VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import {
  type ArmyNode,
  budgetsOf,
  type Finding,
  hasPoints,
  joiningOf,
  labelOf,
  optionsText,
  partsOf,
  pointsText,
  type Ruleset,
  revisionText,
  sectionsOf,
} from "#core/browser.ts";
import { Button, RowTool } from "../../widgets/controls.tsx";
import { Kept } from "../../widgets/kept.tsx";
import { duplicateUnit, type KeyedUnit, positionOf, removeUnit, swapUnits } from "../army.ts";
import type { Builder } from "../builder.ts";
import { markOn, reasonsOn } from "../marks.ts";
import { ArmySettings } from "./army-settings.tsx";
import { Importer } from "./importer.tsx";
import { MyArmies } from "./my-armies.tsx";
import { BUILDER, Findings, Picture, ViewHeading } from "./parts.tsx";
import { Reasons } from "./sheet.tsx";

export function ArmyList(): VNode {
  const { bench, keeper, places } = useContext(BUILDER);
  const { units, ruleset, tournament } = bench.army.value;
  const tree = bench.tree.value;
  const sections = sectionsOf(tree, ({ position }) => position);
  const rest = tree.units.flatMap(({ definition, position }) => (definition ? [] : position));
  const general = bench.remarks.value.flatMap(({ finding, addresses }) =>
    addresses.length > 0 || finding.severity === "notice" ? [] : finding,
  );
  const { view, unit: opened } = places.current.value;
  const row = (position: number, index: number, positions: readonly number[]): VNode | undefined => {
    const [entry, node] = [units[position], tree.units[position]];
    if (!entry || !node) return undefined;
    const [above, below] = [-1, 1].map((step) => units[positions[index + step] ?? -1]?.key);
    const facts: RowFacts = {
      entry,
      above,
      below,
      ...pricingOf(tree.ruleset, node),
      joining: [joiningOf(tree, node) ?? [], budgetsOf(tree, node)].flat().join(" · "),
      isOpen: view === "unit" && opened === entry.key,
      findings: bench.remarks.value.flatMap(({ finding, addresses }) =>
        addresses.some(({ key }) => key === entry.key) ? finding : [],
      ),
    };
    return (
      <Kept key={entry.key} causes={[JSON.stringify(facts), tree.ruleset]}>
        <UnitRow
          {...facts}
          picture={node.definition && <Picture unit={node.definition} ruleset={tree.ruleset} />}
        />
      </Kept>
    );
  };
  const section = (title: string, positions: readonly number[], points?: number): VNode => {
    return (
      <section key={title}>
        <h3 class="section">
          <span>{title}</span>{" "}
          {points !== undefined && hasPoints(tree.ruleset, points) && <small>{pointsText(points)}</small>}
        </h3>
        <ul class="rows">{positions.map(row)}</ul>
      </section>
    );
  };
  return (
    <>
      <ViewHeading view="army">{bench.army.value.name || "Army"}</ViewHeading>
      <ArmySettings />
      {units.length > 0 && (
        <div class="narrow-only">
          <Findings findings={general} />
        </div>
      )}
      {sections.map(({ category, points, units }) => section(category, units, points))}
      {rest.length > 0 &&
        section(tree.isPriced ? `Not in ${revisionText(ruleset.revision, "the")}` : "Not priced", rest)}
      {units.length === 0 && <p class="soft">This army has no units yet.</p>}
      <p class="actions narrow-only">
        <Button look="button" act={() => places.go({ view: "add" })}>
          Add a unit
        </Button>
      </p>
      {keeper.state.value === "new" && units.length === 0 && (
        <>
          <MyArmies uid={ruleset.uid} />
          <Importer uid={ruleset.uid} tournament={tournament?.id} />
        </>
      )}
    </>
  );
}

export function duplicate(builder: Builder, { key, item }: KeyedUnit): void {
  const army = duplicateUnit(builder.bench.army.value, key);
  builder.bench.edit(army);
  builder.offerUnit(`Duplicated ${item.name}.`, "Edit the copy", army.units[positionOf(army, key) + 1]?.key);
}

export function remove({ bench, places, toast }: Builder, { key, item }: KeyedUnit): void {
  const { view, unit } = places.current.value;
  bench.edit(removeUnit(bench.army.value, key));
  if (view === "unit" && unit === key) places.go({ view: "army" });
  else document.getElementById("army-heading")?.focus({ preventScroll: true });
  toast.value = { text: `Removed ${item.name}.`, label: "Put it back", act: () => bench.undo() };
}

/** All that a row shows, as plain data. A row whose facts are the same is not drawn again. */
interface RowFacts {
  readonly entry: KeyedUnit;
  /** The keys of its neighbours in its category, which is the order that every output shows. */
  readonly above: number | undefined;
  readonly below: number | undefined;
  readonly price: string;
  readonly reasons: readonly string[];
  readonly joining: string;
  readonly isOpen: boolean;
  readonly findings: readonly Finding[];
}

function pricingOf(ruleset: Ruleset, node: ArmyNode): Pick<RowFacts, "price" | "reasons"> {
  const parts = partsOf(node);
  const mark = parts.map((part) => markOn(part, "price")).find(Boolean) ?? "";
  const reasons = parts.flatMap((part) =>
    reasonsOn(part, "price", "category").map((reason) =>
      part.kind === "unit" ? reason : `${part.name}: ${reason}`,
    ),
  );
  return {
    price: node.definition && hasPoints(ruleset, node.points) ? pointsText(node.points) + mark : "",
    reasons: [...new Set(reasons)],
  };
}

/** It reads no signal, or each edit would draw it again. */
function UnitRow(props: RowFacts & { readonly picture: VNode | undefined }): VNode {
  const builder = useContext(BUILDER);
  const { bench, places } = builder;
  const { entry, above, below, price, reasons, joining, isOpen, findings, picture } = props;
  const { key, item } = entry;
  const label = labelOf(item);
  const open = (): void => places.go({ view: "unit", unit: key });
  // An element that is moved in the page loses the focus.
  const pressed = useRef<HTMLElement>(undefined);
  useLayoutEffect(() => {
    pressed.current?.focus();
    pressed.current = undefined;
  });
  const mover = (other: number | undefined, way: string, arrow: string): VNode => {
    const move = (): void => {
      pressed.current = document.getElementById(`${way}-${key}`) ?? undefined;
      if (other) bench.edit(swapUnits(bench.army.value, key, other));
    };
    return (
      <Button look="tool" id={`${way}-${key}`} label={`Move ${way}: ${label}`} isOff={!other} act={move}>
        {arrow}
      </Button>
    );
  };
  return (
    <li class={isOpen ? "card row open" : "card row"}>
      <button type="button" class="opener" id={`unit-${key}`} onClick={open}>
        {picture}
        <span class="what">
          <b>{label}</b>
          <small>{optionsText(item)}</small>
          {joining && <small class="joining">{joining}</small>}
          <Reasons reasons={reasons} />
          {item.notes && (
            <small>
              <i>{item.notes}</i>
            </small>
          )}
        </span>
        <span class="points">{price}</span>
      </button>
      <Findings findings={findings} />
      <p class="row-tools">
        <RowTool text="Edit" of={label} act={open} />
        <RowTool text="Duplicate" of={label} act={() => duplicate(builder, entry)} />
        <RowTool text="Remove" of={label} act={() => remove(builder, entry)} />
        {(above || below) && [mover(above, "up", "↑"), mover(below, "down", "↓")]}
      </p>
    </li>
  );
}
