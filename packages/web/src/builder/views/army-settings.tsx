import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useContext, useRef } from "preact/hooks";
import {
  hasPoints,
  listed,
  playableFactions,
  revisionText,
  sizeFault,
  sizeIn,
  typedText,
} from "#core/browser.ts";
import { Button, Input, Select } from "../../widgets/controls.tsx";
import { ForTournament } from "./for-tournament.tsx";
import { BUILDER } from "./parts.tsx";

export const LONGEST_NAME: number = 200;

export function ArmySettings(): VNode {
  const { bench, keeper, places } = useContext(BUILDER);
  const army = bench.army.value;
  const { validators } = bench.ruleset.value;
  const isSized = !army.tournament && hasPoints(bench.ruleset.value, army.size || bench.tree.value.points);
  const hasValidators = validators.length > 1 && !army.tournament;
  const { uid, name, revision } = army.ruleset;

  const typedSize = useSignal<string>();
  const fault = typedSize.value === undefined ? undefined : sizeFault("The size", typedSize.value);
  const sizeBefore = useRef(army.size);
  const typeSize = (text: string): void => {
    if (typedSize.value === undefined) sizeBefore.current = army.size;
    typedSize.value = text;
    // "2,000" was "2" a moment ago, which nobody meant.
    const size = sizeIn(text) ?? sizeBefore.current;
    if (size !== army.size) bench.edit({ ...army, size }, "size");
  };
  return (
    <>
      <p class="eyebrow">
        <a href={`/rulesets/${encodeURIComponent(uid)}/${revision}`}>
          {name}, {revisionText(revision)}
        </a>
        {keeper.state.value === "saved" && " · Saved in this browser"}
        {keeper.state.value === "new" && army.units.length > 0 && (
          <>
            {" · A copy, which is saved once you change it. "}
            <Button look="link" act={() => keeper.save()}>
              Save it now
            </Button>
          </>
        )}
      </p>
      {army.faction && (
        <p class="allegiance">
          <b>{army.faction.name}</b>{" "}
          <Button
            look="link"
            label={`Rules of ${army.faction.name}`}
            act={() => places.go({ view: "faction" })}
          >
            Rules
          </Button>{" "}
          {playableFactions(bench.ruleset.value).length > 1 && (
            <Button look="link" act={() => places.go({ view: "factions" })}>
              Change faction
            </Button>
          )}
        </p>
      )}
      {army.forOpponent && (
        <p class="actions">
          <Button act={() => bench.edit({ ...army, forOpponent: undefined })}>
            Check it as a whole list
          </Button>
        </p>
      )}
      <ForTournament />
      <details class="fold" open={army.units.length === 0}>
        <summary>
          {listed(["Name", isSized && "size", hasValidators && "validator"].filter((each) => each !== false))}
        </summary>
        <div class="fields">
          <Input
            label="Army name"
            isWide
            value={army.name}
            maxLength={LONGEST_NAME}
            enter={(name) => bench.edit({ ...army, name }, "name")}
          />
          {isSized && (
            <Input
              label="Size in points"
              inputMode="decimal"
              value={typedSize.value ?? typedText(army.size)}
              aria-invalid={fault !== undefined}
              enter={typeSize}
              onBlur={() => {
                if (!fault) typedSize.value = undefined;
              }}
            />
          )}
          {hasValidators && (
            <Select
              label="Validator"
              value={army.validator}
              choices={validators.map(({ name }, index) => [index === 0 ? "" : name, name])}
              choose={(validator) => bench.edit({ ...army, validator })}
            />
          )}
        </div>
        {fault && (
          <p class="error" role="alert">
            {fault} It is still {army.size}.
          </p>
        )}
      </details>
    </>
  );
}
