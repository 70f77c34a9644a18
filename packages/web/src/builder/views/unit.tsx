import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { capitalised, labelOf, ownPoints, partsOf, pointsText } from "#core/browser.ts";
import { Button, Input, TextArea, type TypedProps } from "../../widgets/controls.tsx";
import { positionOf, setting } from "../army.ts";
import { rangeText } from "../controls.ts";
import { duplicate, remove } from "./army-list.tsx";
import { LONGEST_NAME } from "./army-settings.tsx";
import { anchorOf, Choices } from "./choices.tsx";
import { BUILDER, Counter, FindingsAt, Picture, Stats, ViewHeading } from "./parts.tsx";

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
        <span class="points">{unit && pointsText(node.points)}</span>
      </header>
      {unit?.description && <p class="soft about">{unit.description}</p>}
      {unit && <Stats unit={unit} options={partsOf(node).slice(1)} ruleset={ruleset} />}
      <div id={anchorOf([])} tabIndex={-1}>
        <FindingsAt address={address} />
      </div>
      {!(unit?.maxCount === 1 && item.count === 1) && (
        <div class="pick models">
          <span class="what">
            <b>Models</b>
            {unit && (
              <small>
                {capitalised(rangeText(unit))}
                {unit.costPerUnit !== 0 && ` · ${pointsText(unit.costPerUnit)} each, before options`}
              </small>
            )}
          </span>
          <Counter
            name="Models"
            count={item.count}
            set={(count, isTyped) =>
              bench.change(address, setting({ count }), isTyped ? `models ${key}` : undefined)
            }
          />
        </div>
      )}
      {unit && unit.options.length > 0 && (
        <p class="line base">
          <span>Base cost</span> <span class="points">{pointsText(ownPoints(node))}</span>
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
