import { Fragment, type VNode } from "preact";
import { type Army, type Gauge, gaugesOf, groupedBy } from "#core/browser.ts";

const NOUNS: Readonly<Record<string, readonly [one: string, many: string]>> = {
  points: ["", ""],
  times: [" unit", " units"],
  models: [" model", " models"],
};

function limitsText({ least, most }: Gauge): string {
  if (!least) return most === undefined ? "" : ` (max ${most})`;
  if (most === undefined) return ` (min ${least})`;
  return least === most ? ` (exactly ${least})` : ` (${least} to ${most})`;
}

function Figure({ gauge }: { readonly gauge: Gauge }): VNode {
  const { quantity, total, least = 0, isBroken } = gauge;
  const noun = NOUNS[quantity]?.[total === 1 ? 0 : 1] ?? ` ${quantity}`;
  const isShort = total < least;
  return (
    <span class={isBroken ? (isShort ? "warning" : "error") : undefined}>
      {isBroken && (
        <span role="img" aria-label={isShort ? "Too little:" : "Too much:"}>
          {isShort ? "▼" : "▲"}
        </span>
      )}
      <b>{total}</b>
      {noun}
      {limitsText(gauge)}
    </span>
  );
}

/** What each category has, against its limits. A bare number is points. */
export function Gauges({ tree }: { readonly tree: Army }): VNode {
  const isPoints = ({ quantity }: Gauge): number => Number(quantity === "points");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: with many categories it scrolls.
    <ul class="gauges" aria-label="Each category's points, and its limits" tabIndex={0}>
      {Array.from(
        groupedBy(gaugesOf(tree), ({ category }) => category),
        ([category, gauges]) => (
          <li key={category}>
            {category}
            {gauges
              .sort((a, b) => isPoints(b) - isPoints(a))
              .map((gauge, at) => (
                <Fragment key={gauge.quantity}>
                  {at > 0 ? ", " : " "}
                  <Figure gauge={gauge} />
                </Fragment>
              ))}
          </li>
        ),
      )}
    </ul>
  );
}
