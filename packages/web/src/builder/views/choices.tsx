// The options and groups under a unit or an option, to any depth.

import type { VNode } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import {
  type ArmyNode,
  capitalised,
  type GroupOffer,
  grouped,
  isUnknown,
  labelOf,
  type Offer,
  type OptionOffer,
  offersOf,
  ownPoints,
  pointsText,
  timesUnder,
} from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import { type ItemAddress, replacing, setting } from "../army.ts";
import { allowsNone, controlOf, faultsOf, isOneOf, optionsOf, rangeText, roomText } from "../controls.ts";
import { BUILDER, Counter, FindingsAt } from "./parts.tsx";

/** More choices than this in one list are shown on request, or if something of them is taken. */
const SHOWN_AT_ONCE: number = 60;

/** A unit or an option that is taken. */
interface Owner {
  readonly address: ItemAddress;
  readonly node: ArmyNode;
}

/** The radio buttons that an option is among. */
interface OneOf {
  readonly name: string;
  readonly taken: readonly number[];
}

export function anchorOf(path: readonly number[]): string {
  return ["choice", ...path].join("-");
}

export function Choices(owner: Owner): VNode {
  const { bench } = useContext(BUILDER);
  const { address, node } = owner;
  return (
    <>
      {node.options.map(
        (option, position) =>
          isUnknown(option) && (
            <div
              key={position}
              class="choice broken"
              id={anchorOf([...address.path, position])}
              tabIndex={-1}
            >
              <div class="pick">
                <span class="what">
                  {labelOf(option)}
                  <small>Not in this revision</small>
                </span>
                <Button act={() => bench.change(address, replacing([position]))}>Drop it</Button>
              </div>
            </div>
          ),
      )}
      <Offers owner={owner} offers={offersOf(bench.tree.value, node)} />
    </>
  );
}

function matters(offer: Offer): boolean {
  return (
    faultsOf(offer).length > 0 ||
    (offer.kind === "group" ? offer.offers.some(matters) : offer.taken.length > 0)
  );
}

interface OffersProps {
  readonly owner: Owner;
  readonly offers: readonly Offer[];
  readonly oneOf?: OneOf;
}

function Offers({ owner, offers, oneOf }: OffersProps): VNode {
  const [most, setMost] = useState(SHOWN_AT_ONCE);
  const shown = [...offers.entries()].filter(([index, offer]) => index < most || matters(offer));
  return (
    <>
      {shown.map(([index, offer]) =>
        offer.kind === "group" ? (
          <Group key={index} owner={owner} group={offer} />
        ) : (
          Array.from({ length: offer.taken.length || 1 }, (_, turn) => (
            <OptionRow key={`${index} ${turn}`} owner={owner} offer={offer} turn={turn} oneOf={oneOf} />
          ))
        ),
      )}
      {shown.length < offers.length && (
        <Button look="link" act={() => setMost(most * 4)}>
          Show more of the other {grouped(offers.length - shown.length)}
        </Button>
      )}
    </>
  );
}

function Group({ owner, group }: { readonly owner: Owner; readonly group: GroupOffer }): VNode {
  const { bench } = useContext(BUILDER);
  const name = useId();
  const taken = optionsOf(group).flatMap((option) => option.taken);
  const oneOf = isOneOf(group) ? { name, taken } : undefined;
  const faults = faultsOf(group);
  return (
    <fieldset class={faults.length > 0 ? "group broken" : "group"}>
      <legend>
        <b>{group.name || "Options"}</b> <small>{roomText(group)}</small>{" "}
        {faults.length > 0 && <strong class="error">{faults.join(" · ")}</strong>}
      </legend>
      {oneOf && allowsNone(group) && (
        <div class="choice">
          <label class="pick">
            <input
              type="radio"
              name={name}
              checked={taken.length === 0}
              onChange={() => bench.change(owner.address, replacing(taken))}
            />
            <span class="what">None</span>
          </label>
        </div>
      )}
      <Offers owner={owner} offers={group.offers} oneOf={oneOf} />
    </fieldset>
  );
}

function priceText(points: number | undefined): string {
  if (points === undefined) return "too costly to count";
  return points === 0 ? "free" : `${points > 0 ? "+" : "−"}${pointsText(Math.abs(points))}`;
}

interface OptionProps extends Omit<OffersProps, "offers"> {
  readonly offer: OptionOffer;
  /** Which time it is taken, for one that the army lists more than once. */
  readonly turn: number;
}

function OptionRow({ owner, offer, turn, oneOf }: OptionProps): VNode {
  const { bench } = useContext(BUILDER);
  const times = timesUnder(owner.node);
  const { name, definition, start } = offer;
  const position = offer.taken[turn] ?? -1;
  const item = owner.node.options[position];
  const address = { ...owner.address, path: [...owner.address.path, position] };
  const count = item?.count ?? 0;
  const control = controlOf(offer, oneOf !== undefined);
  const take = (dropped: readonly number[], taken?: typeof start): void =>
    bench.change(owner.address, replacing(dropped, taken));
  const setCount = (to: number, isTyped: boolean): void => {
    const field = isTyped ? `count ${address.key} ${address.path}` : undefined;
    if (item) bench.change(address, setting({ count: to }), field);
    else take([], { ...start, count: to });
  };
  const addAnother = (): void => {
    take([], start);
    requestAnimationFrame(() =>
      document.getElementById(anchorOf([...owner.address.path, position + 1]))?.focus(),
    );
  };
  const paid = item && count > 0 ? ownPoints(item) : undefined;
  const each = paid === undefined ? offer.points : Number((paid / count).toFixed(6));
  const price = control === "counter" ? `${priceText(each)}${each ? " each" : ""}` : priceText(paid ?? each);
  const remarks = [
    control === "counter" &&
      `${capitalised(rangeText(definition))}${offer.taken.length > 1 ? `, between its ${offer.taken.length} rows` : ""}`,
    control === "counter" && count > 1 && paid && `${pointsText(paid)} in all`,
    times > 1 && `For each of the ${times}, priced together`,
    control === "fixed" && "Always taken",
    !offer.fits && !oneOf && !item && "Would exceed a limit",
  ].filter(Boolean);
  const what = (
    <span class="what">
      <span class="line">
        <span>{control === "fixed" ? labelOf({ name, count }) : name}</span>{" "}
        <span class="points">{price}</span>
      </span>
      {remarks.length > 0 && <small>{remarks.join(" · ")}</small>}
      {offer.closed && !item && <small class="warning">{offer.closed}</small>}
      {definition.description && <small>{definition.description}</small>}
    </span>
  );
  const hasMore = definition.options.length > 0 && count > 0;
  return (
    <div
      class={faultsOf(offer).length > 0 ? "choice broken" : "choice"}
      id={item && anchorOf(address.path)}
      tabIndex={-1}
    >
      {control === "tick" || control === "radio" ? (
        <label class="pick">
          <input
            type={oneOf ? "radio" : "checkbox"}
            name={oneOf?.name}
            checked={count > 0}
            onChange={() => (count > 0 ? take(offer.taken) : take(oneOf?.taken ?? [], start))}
          />
          {what}
        </label>
      ) : (
        <div class="pick">
          {what}
          {control === "counter" && <Counter name={name} count={count} set={setCount} />}
        </div>
      )}
      {item && <FindingsAt address={address} />}
      {item && count > 0 && (hasMore || item.options.length > 0) && (
        <div class="nested">
          <Choices address={address} node={item} />
        </div>
      )}
      {hasMore && control === "counter" && offer.fits && turn === offer.taken.length - 1 && (
        <Button look="link" act={addAnother}>
          Add another {name}, with its own options
        </Button>
      )}
    </div>
  );
}
