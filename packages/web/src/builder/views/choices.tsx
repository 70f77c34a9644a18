// The options and groups under a unit or an option, to any depth.

import type { VNode } from "preact";
import { useContext, useId, useRef, useState } from "preact/hooks";
import {
  type ArmyNode,
  capitalised,
  type GroupOffer,
  grouped,
  hasPoints,
  isMatch,
  isUnknown,
  labelOf,
  type Offer,
  type OptionOffer,
  offersOf,
  ownPoints,
  pointsText,
  spendingOf,
  timesUnder,
} from "#core/browser.ts";
import { Button, Input } from "../../widgets/controls.tsx";
import { Kept } from "../../widgets/kept.tsx";
import { counting, type ItemAddress, replacing } from "../army.ts";
import {
  allowsNone,
  basisText,
  controlOf,
  faultsOf,
  isOneOf,
  knockOnText,
  optionsOf,
  optionsUnder,
  rangeText,
  roomText,
} from "../controls.ts";
import { markOn, reasonsOn } from "../marks.ts";
import { BUILDER, Counter, FindingsAt } from "./parts.tsx";
import { OptionProfiles, Reasons } from "./sheet.tsx";

/** More choices than this in one list are shown on request, or if something of them is taken. */
const SHOWN_AT_ONCE: number = 60;
/** A group with more options than this is folded. */
const LONG_GROUP: number = 12;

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
  if (offer.kind === "option") return offer.taken.length > 0 || offer.countShort > 0;
  return faultsOf(offer).length > 0 || offer.offers.some(matters);
}

interface OffersProps {
  readonly owner: Owner;
  readonly offers: readonly Offer[];
  readonly oneOf?: OneOf;
  /** Under a long group: whether an option that is not taken is shown. */
  readonly isWanted?: (offer: OptionOffer) => boolean;
}

function Offers({ owner, offers, oneOf, isWanted }: OffersProps): VNode {
  const [most, setMost] = useState(SHOWN_AT_ONCE);
  const wanted = [...offers.entries()].filter(
    ([, offer]) => !isWanted || matters(offer) || optionsUnder(offer).some(isWanted),
  );
  const shown = wanted.filter(([, offer], at) => at < most || matters(offer));
  return (
    <>
      {shown.map(([index, offer]) =>
        offer.kind === "group" ? (
          <Group key={index} owner={owner} group={offer} isWanted={isWanted} />
        ) : (
          Array.from({ length: offer.taken.length || 1 }, (_, turn) => (
            <OptionRow key={`${index} ${turn}`} owner={owner} offer={offer} turn={turn} oneOf={oneOf} />
          ))
        ),
      )}
      {shown.length < wanted.length && (
        <Button look="link" act={() => setMost(most * 4)}>
          Show more of the other {grouped(wanted.length - shown.length)}
        </Button>
      )}
    </>
  );
}

interface GroupProps extends Pick<OffersProps, "owner" | "isWanted"> {
  readonly group: GroupOffer;
}

function Group({ owner, group, isWanted }: GroupProps): VNode {
  const { bench } = useContext(BUILDER);
  const name = useId();
  const taken = optionsOf(group).flatMap((option) => option.taken);
  const oneOf = isOneOf(group) ? { name, taken } : undefined;
  const faults = faultsOf(group);
  return (
    <fieldset class={faults.length > 0 ? "group broken" : "group"}>
      <legend>
        <b>{group.name || "Options"}</b>{" "}
        <small>{[roomText(group), group.definition.isSecret && "Secret"].filter(Boolean).join(" · ")}</small>{" "}
        {faults.length > 0 && <strong class="error">{faults.join(" · ")}</strong>}
      </legend>
      <Reasons reasons={reasonsOn(group.definition, "limits")} />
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
      {!isWanted && optionsUnder(group).length > LONG_GROUP ? (
        <Folded owner={owner} group={group} oneOf={oneOf} />
      ) : (
        <Offers owner={owner} offers={group.offers} oneOf={oneOf} isWanted={isWanted} />
      )}
    </fieldset>
  );
}

/** What is taken is always in sight. The rest is searched, or unfolded. */
function Folded({ owner, group, oneOf }: GroupProps & Pick<OffersProps, "oneOf">): VNode {
  const [search, setSearch] = useState("");
  const [isOpen, setOpen] = useState(false);
  const all = optionsUnder(group);
  // One that is dropped stays under the finger.
  const seen = useRef(new Set<string>());
  for (const { uid } of all.filter(matters)) seen.current.add(uid);
  const isSought = search.trim() !== "";
  const isWanted = ({ uid, definition: { name, description, terms } }: OptionOffer): boolean =>
    isSought ? isMatch(search, [name, description, terms].join(" ")) : isOpen || seen.current.has(uid);
  const toggle = (): void => {
    seen.current.clear();
    setOpen(!isOpen || isSought);
    setSearch("");
  };
  return (
    <>
      <div class="fields folding">
        <Input
          label={`Search ${group.name || "the options"}`}
          type="search"
          value={search}
          enter={setSearch}
        />
        <Button act={toggle}>{isOpen && !isSought ? "Fold" : `Show all ${grouped(all.length)}`}</Button>
      </div>
      <p class="soft count" role="status">
        {isSought && !all.some(isWanted) && "No option matches."}
      </p>
      <Offers owner={owner} offers={group.offers} oneOf={oneOf} isWanted={isWanted} />
    </>
  );
}

function priceText(points: number | undefined): string {
  if (points === undefined) return "too costly to count";
  return points === 0 ? "free" : `${points > 0 ? "+" : "−"}${pointsText(Math.abs(points))}`;
}

interface OptionProps extends Pick<OffersProps, "owner" | "oneOf"> {
  readonly offer: OptionOffer;
  /** Which time it is taken, for one that the army lists more than once. */
  readonly turn: number;
}

function OptionRow({ owner, offer, turn, oneOf }: OptionProps): VNode {
  const { bench } = useContext(BUILDER);
  const ruleset = bench.ruleset.value;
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
    bench.change(owner.address, counting(owner.node, offer, position, to), item && field);
  };
  const toggle = (): void => {
    if (oneOf) take(oneOf.taken, start);
    else if (offer.count === count && (count > 0 || !item)) setCount(count > 0 ? 0 : 1, false);
    else take(offer.taken, count > 0 ? undefined : start);
  };
  const addAnother = (): void => {
    take([], start);
    requestAnimationFrame(() =>
      document.getElementById(anchorOf([...owner.address.path, position + 1]))?.focus(),
    );
  };
  const paid = item && count > 0 ? ownPoints(item) : undefined;
  const each = paid === undefined ? offer.points : Number((paid / count).toFixed(6));
  const mark = markOn(definition, "price");
  const price =
    control === "counter"
      ? `${priceText(each)}${mark}${each ? " each" : ""}`
      : priceText(paid ?? each) + mark;
  const closed = (!item || (control === "counter" && offer.fits)) && offer.closed;
  const remarks = [
    control === "counter" &&
      // A group or a rule may still limit it.
      (definition.minCount > 0 || definition.maxCount !== null) &&
      `${capitalised(rangeText(definition))}${basisText(definition)}${offer.taken.length > 1 ? `, between its ${offer.taken.length} rows` : ""}`,
    control === "counter" && count > 1 && paid && `${pointsText(paid)} in all`,
    times > 1 && `For each of the ${times}, priced together`,
    control === "fixed" && "Always taken",
    definition.isSecret && "Secret",
    !item && knockOnText(offer.knockOn),
    !offer.fits && !oneOf && !item && `Would exceed ${offer.exceeded}`,
  ].filter(Boolean);
  const what = (
    <Kept causes={[definition, price, closed, count, control, !item, String(remarks)]}>
      <span class="what">
        <span class="line">
          <span>{control === "fixed" ? labelOf({ name, count }) : name}</span>{" "}
          <span class="points">
            {[hasPoints(ruleset, each) ? price : [], spendingOf(ruleset, definition)].flat().join(", ")}
          </span>
        </span>
        {remarks.length > 0 && <small>{remarks.join(" · ")}</small>}
        <Reasons reasons={reasonsOn(definition, "price", "limits")} />
        {closed && <small class="warning">{item ? `One more: ${closed}` : closed}</small>}
        {definition.description && <small>{definition.description}</small>}
      </span>
    </Kept>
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
            onChange={toggle}
          />
          {what}
        </label>
      ) : (
        <div class={control === "counter" ? "pick counted" : "pick"}>
          {what}
          {control === "counter" && <Counter name={name} count={count} set={setCount} />}
        </div>
      )}
      {(definition.profiles || definition.terms) && (
        <Kept causes={[definition, ruleset]}>
          <OptionProfiles ruleset={ruleset} option={definition} />
        </Kept>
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
