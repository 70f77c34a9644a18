import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { capitalised, revisionText } from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import { useLoaded } from "../../widgets/loaded.tsx";
import type { BuiltArmy } from "../army.ts";
import { compared, type MovePreview } from "../comparison.ts";
import { FactionList } from "./faction-list.tsx";
import { BUILDER, ViewHeading } from "./parts.tsx";
import { Preview } from "./preview.tsx";

function nameOf({ ruleset, faction }: BuiltArmy): string {
  return `${capitalised(revisionText(ruleset.revision))}${faction ? `, ${faction.name}` : ""}`;
}

/** What the newest revision would do to the army, before it is moved there. */
export function RevisionView(): VNode {
  const { bench, newest, places, toast } = useContext(BUILDER);
  const army = bench.army.value;
  const revision = newest.value ?? army.ruleset.revision;
  const isBehind = newest.value !== undefined;
  const [chosen, choose] = useState<string>();
  const [comparison, trouble] = useLoaded(
    async () => (isBehind ? compared(bench, army, revision, chosen ?? army.faction?.id) : undefined),
    [army, revision, chosen],
  );
  const move = ({ after }: MovePreview): void => {
    bench.edit(after.army);
    places.go({ view: "army" });
    toast.value = { text: `Moved to revision ${revision}.`, label: "Move back", act: () => bench.undo() };
  };
  return (
    <>
      <ViewHeading view="revision">
        {isBehind ? `This army under revision ${revision}` : "No newer revision is known"}
      </ViewHeading>
      {trouble || (isBehind && !comparison && <progress aria-label="Comparing" />)}
      {comparison?.kind === "question" && (
        <>
          <p>
            Revision {revision} has {army.faction ? `no faction “${army.faction.name}”` : "factions"}. Choose
            one, to see the army under it.
          </p>
          <FactionList question={comparison} choose={choose} />
        </>
      )}
      {comparison?.kind === "preview" && (
        <>
          <Preview preview={comparison} nameOf={nameOf} />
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
            {chosen && <Button act={() => choose(undefined)}>Choose another faction</Button>}
            <Button act={() => places.go({ view: "army" })}>
              Stay on {revisionText(army.ruleset.revision, "the")}
            </Button>
          </p>
        </>
      )}
    </>
  );
}
