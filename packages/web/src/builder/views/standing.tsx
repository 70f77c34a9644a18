// The total, the categories' gauges and the verdict, which are always in view; and the findings behind them.

import type { VNode } from "preact";
import { useContext, useRef } from "preact/hooks";
import {
  capitalised,
  hasPoints,
  labelOf,
  plural,
  pointsText,
  verdictNote,
  verdictText,
} from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import { Kept } from "../../widgets/kept.tsx";
import { positionOf } from "../army.ts";
import type { Judgement } from "../judgement.ts";
import { anchorOf } from "./choices.tsx";
import { Gauges } from "./gauges.tsx";
import { BUILDER, Findings, ViewHeading } from "./parts.tsx";

interface VerdictLook {
  readonly text: string;
  readonly look: "good" | "error" | "warning" | "soft";
  readonly note?: string;
}

/** "Valid" waits for the validator. A broken limit does not. */
export function verdictOf(judgement: Judgement | undefined, withinLimits: boolean): VerdictLook {
  const report = judgement?.checked.report;
  const note = judgement?.lacksLua ? "the validator could not be loaded" : verdictNote(report?.army ?? {});
  const army = report?.army ?? {};
  if (report?.army?.forOpponent) return { text: verdictText(false, army), look: "soft", note };
  if (withinLimits && judgement?.lacksLua) return { text: "Not checked", look: "warning", note };
  if (!withinLimits || report?.valid === false)
    return { text: verdictText(false, army), look: "error", note };
  return report ? { text: verdictText(true, army), look: "good", note } : { text: "Checking", look: "soft" };
}

function percent(part: number, whole: number): number {
  return whole > 0 ? Math.round((100 * part) / whole) : 0;
}

export function Standing(): VNode {
  const { bench, places } = useContext(BUILDER);
  const { size, name } = bench.army.value;
  const tree = bench.tree.value;
  const { points, isPriced } = tree;
  const isPointed = hasPoints(tree.ruleset, size || points);
  const units = plural(tree.units.length, "unit");
  const { text, look, note } = verdictOf(bench.judgement.value, !tree.findings.hasErrors);
  const count = (severity: string): number =>
    bench.remarks.value.filter(({ finding }) => finding.severity === severity).length;
  const [errors, warnings] = [count("error"), count("warning")];
  // These two change only with a whole verdict, so that nothing flickers and nothing is read out twice.
  const [spoken, caveat] = [useRef(""), useRef("")];
  if (bench.judgement.value) {
    const priced = isPriced ? `${points} of ${tree.size} points` : "Not priced";
    spoken.current = `${isPointed ? priced : units}. ${text}.`;
    caveat.current = note ? `${capitalised(note)}.` : "";
  }
  return (
    <header class="tally">
      <h1>{name}</h1>
      <p class="total">
        <b id="total" class={points > size ? "error" : undefined}>
          {isPointed ? (isPriced ? points : "?") : units}
        </b>
        {isPointed && ` / ${size} points`}
      </p>
      <Button id="verdict" look={`verdict ${look}`} act={() => places.go({ view: "findings" })}>
        {text}
        {errors + warnings > 0 && (
          <small> · {errors > 0 ? plural(errors, "error") : plural(warnings, "warning")}</small>
        )}
      </Button>
      <div class={`gauge ${points > size ? "error" : "notice"}`}>
        <i style={{ width: `${Math.min(100, Math.max(0, percent(points, size)))}%` }} />
      </div>
      <Kept causes={[tree]}>
        <Gauges tree={tree} />
      </Kept>
      {caveat.current && <p class="caveat">{caveat.current}</p>}
      <p class="unseen" role="status">
        {spoken.current}
      </p>
    </header>
  );
}

export function FindingsView(): VNode {
  const { bench, places } = useContext(BUILDER);
  const [army, remarks, judgement] = [bench.army.value, bench.remarks.value, bench.judgement.value];
  const { points, size } = bench.tree.value;
  const spare = size > 0 ? ` The army has ${pointsText(Number((size - points).toFixed(6)))} to spare.` : "";
  return (
    <>
      <ViewHeading view="findings">Findings</ViewHeading>
      {judgement?.lacksLua && (
        <p class="warning">
          The ruleset's validator could not be loaded, so only its counts and points are checked.{" "}
          <Button look="link" act={() => bench.judge()}>
            Try again
          </Button>
        </p>
      )}
      {remarks.length === 0 && !judgement?.lacksLua && (
        <p class="soft">{judgement ? `There are none.${spare}` : "Checking…"}</p>
      )}
      <Findings
        findings={remarks.map(({ finding }) => finding)}
        after={(_, index) => {
          const [address] = remarks[index]?.addresses ?? [];
          const unit = address && army.units[positionOf(army, address.key)];
          return (
            unit && (
              <Button
                look="link"
                act={() => places.go({ view: "unit", unit: unit.key, focus: anchorOf(address.path) })}
              >
                Go to {labelOf(unit.item)}
              </Button>
            )
          );
        }}
      />
    </>
  );
}
