import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { capitalised, type Finding, pointsText, revisionText } from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import { useLoaded } from "../../widgets/loaded.tsx";
import { compared, type RevisionPreview } from "../comparison.ts";
import type { Judgement } from "../judgement.ts";
import { BUILDER, Findings, ViewHeading } from "./parts.tsx";
import { verdictOf } from "./standing.tsx";

function StandingRow({ judgement }: { readonly judgement: Judgement }): VNode {
  const { text, look, note } = verdictOf(judgement, true);
  const points = judgement.checked.army?.points;
  return (
    <tr>
      <th scope="row">{capitalised(revisionText(judgement.army.ruleset.revision))}</th>
      <td>{points === undefined ? "Not priced" : pointsText(points)}</td>
      <td>
        <b class={look}>{text}</b>
        {note && ` (${note})`}
      </td>
    </tr>
  );
}

/** What the newest revision would do to the army, before it is moved there. */
export function RevisionView(): VNode {
  const { bench, newest, places, toast } = useContext(BUILDER);
  const army = bench.army.value;
  const revision = newest.value ?? army.ruleset.revision;
  const isBehind = newest.value !== undefined;
  const [comparison, trouble] = useLoaded(
    async () => isBehind && compared(bench, army, revision),
    [army, revision],
  );
  const move = ({ after }: RevisionPreview): void => {
    bench.edit(after.army);
    places.go({ view: "army" });
    toast.value = { text: `Moved to revision ${revision}.`, label: "Move back", act: () => bench.undo() };
  };
  const section = (title: string, findings: readonly Finding[]): VNode | false =>
    findings.length > 0 && (
      <>
        <h3 class="section">{title}</h3>
        <Findings findings={findings} />
      </>
    );
  return (
    <>
      <ViewHeading view="revision">
        {isBehind ? `This army under revision ${revision}` : "No newer revision is known"}
      </ViewHeading>
      {trouble || (isBehind && !comparison && <progress aria-label="Comparing" />)}
      {comparison && (
        <>
          <table class="grid fold">
            <tbody>
              <StandingRow judgement={comparison.before} />
              <StandingRow judgement={comparison.after} />
            </tbody>
          </table>
          {comparison.changes.length > 0 ? (
            <ul>
              {comparison.changes.map((change, index) => (
                <li key={index}>{change}</li>
              ))}
            </ul>
          ) : (
            <p>Every unit keeps its price and its options.</p>
          )}
          {section("New findings", comparison.raised)}
          {section("Findings that would go", comparison.mended)}
          <p class="soft">
            Stats and descriptions are not compared here.{" "}
            <a href={`/rulesets/${encodeURIComponent(army.ruleset.uid)}/${revision}/report`}>
              The revision's report
            </a>{" "}
            lists what it changed.
          </p>
          <p class="actions">
            <Button look="button" act={() => move(comparison)}>
              Move to revision {revision}
            </Button>
            <Button act={() => places.go({ view: "army" })}>
              Stay on {revisionText(army.ruleset.revision, "the")}
            </Button>
          </p>
        </>
      )}
    </>
  );
}
