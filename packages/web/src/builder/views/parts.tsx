// The small pieces that several views share.

import { useSignal } from "@preact/signals";
import { type Context, createContext, type VNode } from "preact";
import { useContext, useRef } from "preact/hooks";
import { countIn, type Ruleset, thumbnailsByName, type Unit } from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import { FindingList, type FindingsProps } from "../../widgets/said.tsx";
import type { ItemAddress } from "../army.ts";
import type { Builder } from "../builder.ts";

/** The page provides it once its army is open, and draws no view of that before. */
export const BUILDER: Context<Builder> = createContext({} as Builder);

export function ViewHeading({ view, children }: { readonly view: string; readonly children: string }): VNode {
  return (
    <h2 id={`${view}-heading`} tabIndex={-1}>
      {children}
    </h2>
  );
}

export function Findings({ findings, after }: FindingsProps): VNode {
  const hinted: FindingsProps["after"] = (finding, index) => (
    <>
      {finding.hint !== undefined && <span class="hint">{finding.hint}</span>} {after?.(finding, index)}
    </>
  );
  return <FindingList findings={findings} after={hinted} />;
}

/** Those on just one unit or option. */
export function FindingsAt({ address }: { readonly address: ItemAddress }): VNode {
  const isHere = ({ key, path }: ItemAddress): boolean =>
    key === address.key && String(path) === String(address.path);
  const here = useContext(BUILDER).bench.remarks.value.filter(({ addresses }) => addresses.some(isHere));
  return <Findings findings={here.map(({ finding }) => finding)} />;
}

export function Picture({ unit, ruleset }: Readonly<{ unit: Unit; ruleset: Ruleset }>): VNode | undefined {
  const picture = thumbnailsByName(ruleset).get(unit.thumbnail);
  return (
    picture && <img class="picture" src={`/${picture.path}`} alt="" width="48" height="48" loading="lazy" />
  );
}

interface CounterProps {
  readonly name: string;
  readonly count: number;
  readonly set: (count: number, isTyped: boolean) => void;
}

/** It goes past the limits, which are marked and never enforced. A typed 0 waits, since it may drop what is under it. */
export function Counter({ name, count, set }: CounterProps): VNode {
  const typed = useSignal<string>();
  const before = useRef(count);
  const take = (field: HTMLInputElement, least: number): void => {
    const given = countIn(field.value);
    const isBad = given === undefined && field.value !== "";
    field.setCustomValidity(isBad ? `Type a whole number. It stays ${before.current}.` : "");
    if (isBad) field.reportValidity();
    // "2.5" was "2" a moment ago, which nobody meant.
    const value = given ?? before.current;
    if ((isBad || value >= least) && value !== count) set(value, true);
  };
  return (
    <span class="counter">
      <Button look="tool" label={`Fewer: ${name}`} isOff={count === 0} act={() => set(count - 1, false)}>
        −
      </Button>
      <input
        inputMode="numeric"
        aria-label={`Number: ${name}`}
        value={typed.value ?? count}
        onFocus={({ currentTarget }) => {
          if (typed.value === undefined) before.current = count;
          currentTarget.select();
        }}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
          take(currentTarget, 1);
        }}
        onChange={({ currentTarget }) => {
          if (countIn(currentTarget.value) !== undefined) take(currentTarget, 0);
          typed.value = undefined;
        }}
        onBlur={({ currentTarget }) => {
          currentTarget.setCustomValidity("");
          typed.value = undefined;
        }}
      />
      <Button
        look="tool"
        label={`More: ${name}`}
        isOff={countIn(String(count + 1)) === undefined}
        act={() => set(count + 1, false)}
      >
        +
      </Button>
    </span>
  );
}
