import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type Army,
  budgetsOf,
  hasPoints,
  joiningOf,
  labelOf,
  optionsText,
  partsOf,
  pointsText,
  type StatTable,
  statCells,
  unitLabel,
} from "#core/browser.ts";
import { Reasons, StatGrid, StatLines, Terms } from "../../builder/views/sheet.tsx";
import { Button } from "../../widgets/controls.tsx";
import type { PlayCard } from "../cards.ts";
import { broughtBack, type Losses } from "../losses.ts";

/** The characters that a phone has room for in a row of stats: beside its name, and at all. */
const BESIDE_NAME: number = 27;
const ACROSS: number = 48;

interface UnitCardProps {
  readonly tree: Army;
  readonly card: PlayCard;
  readonly losses: Losses;
  readonly change: (how: (losses: Losses) => Losses) => void;
}

/** A tap on a count adds one, and opens below it the tools that take that back. */
export function UnitCard({ tree, card, losses, change }: UnitCardProps): VNode {
  const { node, category } = card;
  const { wounds, models, isDestroyed } = losses;
  const [opened, setOpened] = useState<"tools" | "all">();
  const [header, isPressed] = [useRef<HTMLElement>(null), useRef(false)];
  // The button that destroys is not the one that brings back, or one tap too many would undo it. The focus follows.
  useLayoutEffect(() => {
    if (isPressed.current) header.current?.querySelector<HTMLElement>(".tool:last-child")?.focus();
  }, [isDestroyed]);
  useLayoutEffect(() => {
    isPressed.current = false;
  });
  const name = unitLabel(tree.units, node);
  const isMany = node.count > 1;
  const count: UnitCardProps["change"] = (how) => {
    isPressed.current = true;
    change(how);
  };
  const add = (what: "wounds" | "models", more: number): void => {
    count((now) => ({ ...now, [what]: Math.max(0, now[what] + more) }));
    setOpened(opened ?? "tools");
  };
  const destroy = (): void => count((now) => ({ ...now, isDestroyed: true }));
  const bringBack = (): void => count((now) => broughtBack(now, node.count));
  const tool = (text: string, act: () => void, isOff = false): VNode => (
    <Button key={text} look="tool" label={`${text}: ${name}`} isOff={isOff} act={act}>
      {text}
    </Button>
  );
  const counter = (caption: string, what: "wounds" | "models"): VNode => (
    <Button look="tool" label={`${caption} ${losses[what]}, add one: ${name}`} act={() => add(what, 1)}>
      <small>{caption}</small> <b class={losses[what] > 0 ? "hurt" : undefined}>{losses[what]}</b>
    </Button>
  );
  const isOpen = isDestroyed ? opened === "all" : opened !== undefined;
  const price = node.definition && hasPoints(tree.ruleset, node.points) && pointsText(node.points);
  const left = models > 0 && `${node.count - models} left`;
  return (
    <article class={isDestroyed ? "card fighting destroyed" : "card fighting"}>
      <header ref={header}>
        <h2>
          <button type="button" aria-expanded={isOpen} onClick={() => setOpened(isOpen ? undefined : "all")}>
            <b>{labelOf({ count: node.count, name })}</b>{" "}
            <small>
              {[isDestroyed ? "Destroyed" : left || (category ?? "Not priced"), price]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </button>
        </h2>
        {!isDestroyed && counter("Wounds", "wounds")}
        {isDestroyed
          ? tool("Bring back", bringBack)
          : isMany
            ? counter("Lost", "models")
            : tool("Destroy", destroy)}
      </header>
      {isOpen && !isDestroyed && (
        <p class="mending">
          {tool("−1 wound", () => add("wounds", -1), wounds === 0)}
          {tool("No wounds", () => count((now) => ({ ...now, wounds: 0 })), wounds === 0)}
          {isMany && tool("−1 lost", () => add("models", -1), models === 0)}
          {isMany && tool("Destroy", destroy)}
        </p>
      )}
      {opened === "all" &&
        [...new Set(partsOf(node))].map(
          ({ name, description }, at) =>
            description && (
              <p class="described" key={at}>
                <b>{name}.</b> {description}
              </p>
            ),
        )}
      {(!isDestroyed || isOpen) && <Particulars tree={tree} card={card} />}
    </article>
  );
}

function widthOf(table: StatTable): number {
  const rows = [...statCells(table)];
  return table.columns.reduce(
    (sum, { name }, at) =>
      sum + rows.reduce((most, row) => Math.max(most, row[at + 1]?.length ?? 0), name.length) + 0.5,
    0,
  );
}

/** Only the first table has headings, and only if they fit. All other rows are lines, which wrap. */
function Particulars({ tree, card: { node, sheet } }: Pick<UnitCardProps, "tree" | "card">): VNode {
  const [first] = sheet.tables;
  const width = first ? widthOf(first) : Infinity;
  const isGrid = first && width <= ACROSS;
  const remarks = [joiningOf(tree, node) ?? [], budgetsOf(tree, node)].flat().join(" · ");
  const options = optionsText(node);
  return (
    <>
      {(options || remarks) && (
        <p class="carried">
          {options}
          {options && remarks && " · "}
          <b>{remarks}</b>
        </p>
      )}
      {node.selected?.notes && <p class="carried noted">{node.selected.notes}</p>}
      {isGrid && <StatGrid table={first} isWide={width > BESIDE_NAME} />}
      <StatLines tables={sheet.tables.slice(isGrid ? 1 : 0)} />
      {sheet.reasons.length > 0 && (
        <p class="why">
          <Reasons reasons={sheet.reasons} />
        </p>
      )}
      {sheet.terms.length > 0 && <Terms lines={sheet.terms} />}
    </>
  );
}
