import type { VNode } from "preact";
import { useContext, useRef } from "preact/hooks";
import {
  type Army,
  type ArmyNode,
  budgetsOf,
  capitalised,
  hasPoints,
  headingOf,
  labelOf,
  ownPoints,
  partsOf,
  pointsText,
  type Unit,
} from "#core/browser.ts";
import { Button, Input, TextArea, type TypedProps } from "../../widgets/controls.tsx";
import { type ItemAddress, positionOf, resizing, setting } from "../army.ts";
import { rangeText, sizeTowards } from "../controls.ts";
import { markOn, reasonsOn } from "../marks.ts";
import { duplicate, remove } from "./army-list.tsx";
import { LONGEST_NAME } from "./army-settings.tsx";
import { anchorOf, Choices } from "./choices.tsx";
import { Joining } from "./joining.tsx";
import { BUILDER, Counter, FindingsAt, Picture, ViewHeading } from "./parts.tsx";
import { Reasons, UnitProfiles } from "./sheet.tsx";

const LONGEST_NOTES: number = 2000;

export function UnitView({ unitKey: key }: { readonly unitKey: number }): VNode | undefined {
  const builder = useContext(BUILDER);
  const { bench, places } = builder;
  const position = positionOf(bench.army.value, key);
  const entry = bench.army.value.units[position];
  const node = bench.tree.value.units[position];
  const ruleset = bench.ruleset.value;
  if (!entry || !node) return undefined;
  const { item } = entry;
  const address = { key, path: [] };
  const unit = node.definition;
  const typed = (
    field: "nickname" | "notes",
    most: number,
  ): TypedProps & { value: string; maxLength: number } => {
    const value = item[field] ?? "";
    return {
      label: `${capitalised(field)}${value.length < most ? "" : ` (full, at ${most} characters)`}`,
      value,
      maxLength: most,
      enter: (text) => bench.change(address, setting({ [field]: text }), `${field} ${key}`),
    };
  };
  return (
    <>
      <header class="opener">
        {unit && <Picture unit={unit} ruleset={ruleset} />}
        <ViewHeading view="unit">{labelOf(item)}</ViewHeading>
        <span class="points">
          {unit && hasPoints(ruleset, node.points) && pointsText(node.points) + markOn(unit, "price")}
        </span>
      </header>
      {unit && (unit.isAllied || markOn(unit, "category")) && (
        <p class="eyebrow">{headingOf(bench.tree.value, unit) + markOn(unit, "category")}</p>
      )}
      {unit?.description && <p class="soft about">{unit.description}</p>}
      {unit && <UnitProfiles ruleset={ruleset} parts={partsOf(node)} />}
      <div id={anchorOf([])} tabIndex={-1}>
        <FindingsAt address={address} />
      </div>
      {budgetsOf(bench.tree.value, node).map((budget) => (
        <p class="about joining" key={budget}>
          {budget}
        </p>
      ))}
      <Joining entry={entry} node={node} />
      {!(unit?.maxCount === 1 && item.count === 1) && <Models address={address} node={node} />}
      {unit && unit.options.length > 0 && hasPoints(ruleset, node.points) && (
        <p class="line base">
          <span>Base cost</span>{" "}
          <span class="points">{pointsText(ownPoints(node)) + markOn(unit, "price")}</span>
        </p>
      )}
      {unit && <Choices address={address} node={node} />}
      <div class="fields">
        <Input isWide {...typed("nickname", LONGEST_NAME)} />
        <TextArea rows={3} {...typed("notes", LONGEST_NOTES)} />
      </div>
      <p class="actions">
        <Button look="button" act={() => places.go({ view: "army" })}>
          Done
        </Button>
        <Button act={() => duplicate(builder, entry)}>Duplicate</Button>
        <Button act={() => remove(builder, entry)}>Remove the unit</Button>
      </p>
    </>
  );
}

function Models({ address, node }: Readonly<{ address: ItemAddress; node: ArmyNode<Unit> }>): VNode {
  const { bench } = useContext(BUILDER);
  const unit = node.definition;
  const field = `models ${address.key}`;
  // "12" was "1" a moment ago, which must not cost the unit its options.
  const untyped = useRef<[Army, ArmyNode]>(undefined);
  const resize = (asked: number, isTyped: boolean): void => {
    const count = unit && !isTyped ? sizeTowards(unit, node.count, asked) : asked;
    if (!isTyped || bench.timeline.value.field !== field || !untyped.current)
      untyped.current = [bench.tree.value, node];
    bench.change(address, resizing(...untyped.current, count), isTyped ? field : undefined);
  };
  return (
    <div class="pick counted models">
      <span class="what">
        <b>Models</b>
        {unit && (
          <>
            <small>
              {capitalised(rangeText(unit)) + markOn(unit, "limits")}
              {unit.costPerUnit !== 0 &&
                ` · ${pointsText(unit.costPerUnit)}${markOn(unit, "perModel")} each, before options`}
            </small>
            <Reasons reasons={reasonsOn(unit, "limits")} />
          </>
        )}
      </span>
      <Counter name="Models" count={node.count} set={resize} />
    </div>
  );
}
