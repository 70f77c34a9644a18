import type { VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { labelOf, optionsText, pointsText, revisionText, sectionsOf } from "#core/browser.ts";
import { Button, RowTool } from "../../widgets/controls.tsx";
import { duplicateUnit, type KeyedUnit, positionOf, removeUnit, swapUnits } from "../army.ts";
import type { Builder } from "../builder.ts";
import { ArmySettings } from "./army-settings.tsx";
import { Importer } from "./importer.tsx";
import { MyArmies } from "./my-armies.tsx";
import { BUILDER, Findings, FindingsAt, Picture, ViewHeading } from "./parts.tsx";

export function ArmyList(): VNode {
  const { bench, keeper, places } = useContext(BUILDER);
  const { units, ruleset, tournament } = bench.army.value;
  const tree = bench.tree.value;
  const sections = sectionsOf(tree, ({ position }) => position);
  const rest = tree.units.flatMap(({ definition, position }) => (definition ? [] : position));
  const general = bench.remarks.value.flatMap(({ finding, addresses }) =>
    addresses.length > 0 || finding.severity === "notice" ? [] : finding,
  );
  const section = (title: string, positions: readonly number[], points?: number): VNode => {
    const entries = positions.flatMap((position) => units[position] ?? []);
    return (
      <section key={title}>
        <h3 class="section">
          <span>{title}</span> {points !== undefined && <small>{pointsText(points)}</small>}
        </h3>
        <ul class="rows">
          {entries.map((entry, index) => (
            <UnitRow key={entry.key} entry={entry} above={entries[index - 1]} below={entries[index + 1]} />
          ))}
        </ul>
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

interface RowProps {
  readonly entry: KeyedUnit;
  /** Its neighbours in its category, which is the order that every output shows. */
  readonly above: KeyedUnit | undefined;
  readonly below: KeyedUnit | undefined;
}

function UnitRow({ entry, above, below }: RowProps): VNode {
  const builder = useContext(BUILDER);
  const { bench, places } = builder;
  const { key, item } = entry;
  const node = bench.tree.value.units[positionOf(bench.army.value, key)];
  const { view, unit } = places.current.value;
  const label = labelOf(item);
  const open = (): void => places.go({ view: "unit", unit: key });
  // An element that is moved in the page loses the focus.
  const pressed = useRef<HTMLElement>(undefined);
  useLayoutEffect(() => {
    pressed.current?.focus();
    pressed.current = undefined;
  });
  const mover = (other: KeyedUnit | undefined, way: string, arrow: string): VNode => {
    const move = (): void => {
      pressed.current = document.getElementById(`${way}-${key}`) ?? undefined;
      if (other) bench.edit(swapUnits(bench.army.value, key, other.key));
    };
    return (
      <Button look="tool" id={`${way}-${key}`} label={`Move ${way}: ${label}`} isOff={!other} act={move}>
        {arrow}
      </Button>
    );
  };
  return (
    <li class={view === "unit" && unit === key ? "card row open" : "card row"}>
      <button type="button" class="opener" id={`unit-${key}`} onClick={open}>
        {node?.definition && <Picture unit={node.definition} ruleset={bench.ruleset.value} />}
        <span class="what">
          <b>{label}</b>
          <small>{optionsText(item)}</small>
          {item.notes && (
            <small>
              <i>{item.notes}</i>
            </small>
          )}
        </span>
        <span class="points">{node?.definition && pointsText(node.points)}</span>
      </button>
      <FindingsAt address={{ key }} />
      <p class="row-tools">
        <RowTool text="Edit" of={label} act={open} />
        <RowTool text="Duplicate" of={label} act={() => duplicate(builder, entry)} />
        <RowTool text="Remove" of={label} act={() => remove(builder, entry)} />
        {(above || below) && [mover(above, "up", "↑"), mover(below, "down", "↓")]}
      </p>
    </li>
  );
}
