import type { VNode } from "preact";
import { type Finding, pointsText } from "#core/browser.ts";
import type { BuiltArmy } from "../army.ts";
import type { MovePreview } from "../comparison.ts";
import type { Judgement } from "../judgement.ts";
import { Findings } from "./parts.tsx";
import { verdictOf } from "./standing.tsx";

interface PreviewProps {
  readonly preview: MovePreview;
  /** What tells the army before from the army after. */
  readonly nameOf: (army: BuiltArmy) => string;
}

/** What another revision or faction would do to the army. */
export function Preview({
  preview: { before, after, changes, raised, mended },
  nameOf,
}: PreviewProps): VNode {
  const standing = (judgement: Judgement): VNode => {
    const { text, look, note } = verdictOf(judgement, true);
    const points = judgement.checked.army?.points;
    return (
      <tr>
        <th scope="row">{nameOf(judgement.army)}</th>
        <td>{points === undefined ? "Not priced" : pointsText(points)}</td>
        <td>
          <b class={look}>{text}</b>
          {note && ` (${note})`}
        </td>
      </tr>
    );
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
      <table class="grid preview">
        <tbody>
          {standing(before)}
          {standing(after)}
        </tbody>
      </table>
      {changes.length > 0 ? (
        <ul class="sentences">
          {changes.map((change, index) => (
            <li key={index}>{change}</li>
          ))}
        </ul>
      ) : (
        <p>Every unit keeps its price and its options.</p>
      )}
      {section("New findings", raised)}
      {section("Findings that would go", mended)}
    </>
  );
}
