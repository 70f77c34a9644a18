import type { VNode } from "preact";
import { capitalised, labelOf, optionsTaken, ownPoints, pointsText } from "#core/browser.ts";
import { Button, Field } from "../../widgets/controls.tsx";
import { positionOf, setting } from "../army.ts";
import { rangeText } from "../controls.ts";
import { duplicate, remove } from "./army-list.tsx";
import { LONGEST_NAME } from "./army-settings.tsx";
import { anchorOf, Choices } from "./choices.tsx";
import { Counter, FindingsAt, type OfBuilder, Picture, Stats, ViewHeading } from "./parts.tsx";

const LONGEST_NOTES: number = 2000;

export function UnitView({
  builder,
  unitKey: key,
}: OfBuilder & { readonly unitKey: number }): VNode | undefined {
  const { bench, places } = builder;
  const position = positionOf(bench.army.value, key);
  const [entry, node, ruleset] = [
    bench.army.value.units[position],
    bench.tree.value.units[position],
    bench.ruleset.value,
  ];
  if (!entry || !node) return undefined;
  const { item } = entry;
  const address = { key, path: [] };
  const unit = node.definition;
  const type = (field: "nickname" | "notes", text: string): void =>
    bench.change(address, setting({ [field]: text }), `${field} ${key}`);
  return (
    <>
      <header class="opener">
        {unit && <Picture unit={unit} ruleset={ruleset} />}
        <ViewHeading view="unit">{labelOf(item)}</ViewHeading>
        <span class="points">{unit && pointsText(node.points)}</span>
      </header>
      {unit?.description && <p class="soft about">{unit.description}</p>}
      {unit && <Stats unit={unit} options={optionsTaken(node)} ruleset={ruleset} />}
      <div id={anchorOf([])} tabIndex={-1}>
        <FindingsAt builder={builder} address={address} />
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
      {unit && <Choices builder={builder} address={address} node={node} />}
      <div class="fields">
        <Field
          label={
            (item.nickname?.length ?? 0) < LONGEST_NAME
              ? "Nickname"
              : `Nickname (full, at ${LONGEST_NAME} characters)`
          }
          isWide
        >
          {(id) => (
            <input
              id={id}
              value={item.nickname ?? ""}
              maxLength={LONGEST_NAME}
              autocomplete="off"
              onInput={({ currentTarget }) => type("nickname", currentTarget.value)}
            />
          )}
        </Field>
        <Field
          label={
            (item.notes?.length ?? 0) < LONGEST_NOTES
              ? "Notes"
              : `Notes (full, at ${LONGEST_NOTES} characters)`
          }
          isWide
        >
          {(id) => (
            <textarea
              id={id}
              rows={3}
              value={item.notes ?? ""}
              maxLength={LONGEST_NOTES}
              onInput={({ currentTarget }) => type("notes", currentTarget.value)}
            />
          )}
        </Field>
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
