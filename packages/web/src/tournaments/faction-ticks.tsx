import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Tournament } from "../api.ts";
import type { RevisionChoices } from "../armies/hosted.ts";
import { Button } from "../widgets/controls.tsx";

interface TicksProps extends Pick<RevisionChoices, "factions"> {
  readonly old: Tournament | undefined;
}

/** Gives its form `limitsFactions`, and under `factions` each id that is ticked. */
export function FactionTicks({ factions, old }: TicksProps): VNode | undefined {
  const isLimited = useSignal(old?.factions !== undefined);
  const ticked = useSignal<readonly string[]>(old?.factions ?? []);
  const box = useRef<HTMLDivElement>(null);
  // What the revision lacks stays in sight, so that only the organiser drops it.
  const lacking = [...new Set([...(old?.factions ?? []), ...ticked.value])]
    .filter((id) => !factions?.some((faction) => faction.id === id))
    .map((id) => {
      const name = old?.factionNames?.[old.factions?.indexOf(id) ?? -1] ?? id;
      return { id, name: factions ? `${name} (not in this revision)` : name };
    });
  const shown = [...lacking, ...(factions ?? [])];
  if (shown.length === 0) return undefined;
  const toggle = (id: string): void => {
    ticked.value = ticked.value.includes(id)
      ? ticked.value.filter((each) => each !== id)
      : [...ticked.value, id];
  };
  const tickOnly = (some: Readonly<typeof shown>) => (): void => {
    ticked.value = some.map(({ id }) => id);
    // As a tick by hand does, so that the form drops a question about the earlier ticks.
    box.current?.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return (
    <div ref={box} class="wide ticks faction-ticks">
      <label>
        <input
          type="checkbox"
          name="limitsFactions"
          autocomplete="off"
          checked={isLimited.value}
          onInput={({ currentTarget }) => {
            isLimited.value = currentTarget.checked;
          }}
        />
        Allow only some factions
      </label>
      {isLimited.value && (
        <fieldset>
          <legend>
            Allowed: {ticked.value.length} of {shown.length}
          </legend>
          <p class="actions">
            <Button act={tickOnly(factions ?? shown)}>Tick all</Button>
            <Button act={tickOnly([])}>Tick none</Button>
          </p>
          <div>
            {shown.map(({ id, name }) => (
              <label key={id}>
                <input
                  type="checkbox"
                  name="factions"
                  value={id}
                  autocomplete="off"
                  checked={ticked.value.includes(id)}
                  onInput={() => toggle(id)}
                />
                {name}
              </label>
            ))}
          </div>
        </fieldset>
      )}
    </div>
  );
}
