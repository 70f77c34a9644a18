import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { sizeFault, sizeIn, typedText } from "#core/browser.ts";
import { Button, Field } from "../../widgets/controls.tsx";
import { ForTournament } from "./for-tournament.tsx";
import type { OfBuilder } from "./parts.tsx";

export const LONGEST_NAME: number = 200;

export function ArmySettings({ builder }: OfBuilder): VNode {
  const { bench, keeper } = builder;
  const army = bench.army.value;
  const { validators } = bench.ruleset.value;
  const { uid, name, revision } = army.ruleset;

  const typedSize = useSignal<string>();
  const fault = typedSize.value === undefined ? undefined : sizeFault("The size", typedSize.value);
  const isBad = fault !== undefined;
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
          {name}, revision {revision}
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
      <ForTournament builder={builder} />
      <details class="fold" open={army.units.length === 0}>
        <summary>
          {army.tournament ? "Name" : validators.length > 1 ? "Name, size and validator" : "Name and size"}
        </summary>
        <div class="fields">
          <Field label="Army name" isWide>
            {(id) => (
              <input
                id={id}
                value={army.name}
                maxLength={LONGEST_NAME}
                autocomplete="off"
                onInput={({ currentTarget }) => bench.edit({ ...army, name: currentTarget.value }, "name")}
              />
            )}
          </Field>
          {!army.tournament && (
            <Field label="Size in points">
              {(id) => (
                <input
                  id={id}
                  inputMode="decimal"
                  autocomplete="off"
                  value={typedSize.value ?? typedText(army.size)}
                  aria-invalid={isBad}
                  onInput={({ currentTarget }) => typeSize(currentTarget.value)}
                  onBlur={() => {
                    if (!isBad) typedSize.value = undefined;
                  }}
                />
              )}
            </Field>
          )}
          {validators.length > 1 && !army.tournament && (
            <Field label="Validator">
              {(id) => (
                <select
                  id={id}
                  value={army.validator}
                  onChange={({ currentTarget }) => bench.edit({ ...army, validator: currentTarget.value })}
                >
                  {validators.map((script, index) => (
                    <option key={script.path} value={index === 0 ? "" : script.name}>
                      {script.name}
                    </option>
                  ))}
                </select>
              )}
            </Field>
          )}
        </div>
        {isBad && (
          <p class="error" role="alert">
            {fault} It is still {army.size}.
          </p>
        )}
      </details>
    </>
  );
}
