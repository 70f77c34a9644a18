// The army's faction: its rules, and the way to another.

import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { alliesOf, factionsById, listed, sentencesOf } from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import { useLoaded } from "../../widgets/loaded.tsx";
import { selectionFor } from "../army.ts";
import { compared, type MovePreview } from "../comparison.ts";
import { FactionList } from "./faction-list.tsx";
import { BUILDER, ViewHeading } from "./parts.tsx";
import { Preview } from "./preview.tsx";

export function FactionView(): VNode {
  const tree = useContext(BUILDER).bench.tree.value;
  const { ruleset, faction } = tree;
  const allies = faction ? alliesOf(ruleset, faction) : [];
  const { own, common, changes } = sentencesOf(tree);
  const section = (title: string, sentences: readonly string[]): VNode | false =>
    sentences.length > 0 && (
      <>
        <h3 class="section">{title}</h3>
        <ul class="sentences">
          {sentences.map((sentence, at) => (
            <li key={at}>{sentence}</li>
          ))}
        </ul>
      </>
    );
  return (
    <>
      <ViewHeading view="faction">{faction?.name ?? "Rules"}</ViewHeading>
      {faction?.description && <p class="soft about">{faction.description}</p>}
      {allies.length > 0 && <p class="about">Allies: {listed(allies, ({ name }) => name)}.</p>}
      {section("Its own rules", own)}
      {section("What it changes", changes)}
      {section("Rules for every army", common)}
    </>
  );
}

export function FactionsView(): VNode {
  const { bench, places, toast } = useContext(BUILDER);
  const [army, ruleset] = [bench.army.value, bench.ruleset.value];
  const [id, setId] = useState("");
  const wanted = id === army.faction?.id ? undefined : factionsById(ruleset).get(id);
  const [comparison, trouble] = useLoaded(
    async () => wanted && compared(bench, army, army.ruleset.revision, id),
    [army, id],
  );
  const show = (next: string): void => {
    setId(next);
    places.go({ view: next === army.faction?.id ? "army" : "factions" });
  };
  const move = ({ after }: MovePreview): void => {
    bench.edit(after.army);
    places.go({ view: "army" });
    toast.value = { text: `Changed to ${wanted?.name}.`, label: "Change back", act: () => bench.undo() };
  };
  const question = { ruleset, selection: selectionFor(army), allowed: army.tournament?.factions };
  return (
    <>
      <ViewHeading view="factions">{wanted ? `This army as ${wanted.name}` : "Change faction"}</ViewHeading>
      {!wanted && <FactionList question={question} choose={show} />}
      {trouble || (wanted && !comparison && <progress aria-label="Comparing" />)}
      {comparison?.kind === "preview" && (
        <Preview preview={comparison} nameOf={({ faction }) => faction?.name ?? ""} />
      )}
      {wanted && (
        <p class="actions">
          {comparison?.kind === "preview" && (
            <Button look="button" act={() => move(comparison)}>
              Change to {wanted.name}
            </Button>
          )}
          <Button act={() => show("")}>Choose another</Button>
        </p>
      )}
    </>
  );
}
