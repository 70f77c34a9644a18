// What is wanted only now and then: a new game, the other armies, and the screen's settings.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasPoints, plural, pointsText, revisionText } from "#core/browser.ts";
import type { Builder } from "../../builder/builder.ts";
import { addressAt } from "../../builder/place.ts";
import { ViewHeading } from "../../builder/views/parts.tsx";
import { Button, RowTool, Select } from "../../widgets/controls.tsx";
import { Confirm } from "../../widgets/tasks.tsx";
import type { Battle } from "../battle.ts";
import type { Toll } from "../losses.ts";
import { chooseTheme, THEME } from "../theme.ts";

interface GameProps {
  readonly builder: Builder;
  readonly battle: Battle;
  readonly toll: Toll;
  readonly isAwake: boolean;
}

export function GameView({ builder: { bench, places }, battle, toll, isAwake }: GameProps): VNode {
  const [{ ruleset, faction }, tree] = [bench.army.value, bench.tree.value];
  const { others, facing, scorer } = battle.state.value;
  const [question, ask] = useState<VNode>();
  const confirm = (text: string, yes: string, act: () => void): void => {
    const close = (): void => {
      ask(undefined);
      document.getElementById("new-game")?.focus();
    };
    const agree = (): void => {
      close();
      act();
    };
    ask(<Confirm key={text} text={text} yes={yes} cancel={close} act={agree} />);
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".asking button")?.focus());
  };
  const restart = (): void =>
    confirm(
      `This clears the round, both scores, and the counts of this army${facing ? ` and of ${facing.name}` : ""}.`,
      "Clear them",
      () => {
        battle.restart();
        places.go({ view: "play" });
      },
    );
  return (
    <>
      <ViewHeading view="game">This game</ViewHeading>
      <p class="soft count">
        {faction && `${faction.name} · `}
        {ruleset.name}, {revisionText(ruleset.revision)}
      </p>
      <p class="actions">
        <Button id="new-game" act={restart}>
          New game
        </Button>
        {places.linked ? (
          <a class="button quiet" href={addressAt("army")}>
            Edit a copy
          </a>
        ) : (
          <>
            <Button act={() => places.go({ view: "share" })}>Show to the opponent</Button>
            <Button act={() => places.go({ view: "army" })}>Edit the list</Button>
          </>
        )}
        <a class="button quiet" href="/build">
          My armies
        </a>
      </p>
      {question}
      <h3 class="section">Losses</h3>
      <p class="count">
        {plural(toll.units, "unit")} of {tree.units.length} destroyed.
        {tree.isPriced &&
          hasPoints(tree.ruleset, tree.points) &&
          ` The total at the top, ${pointsText(toll.points)}, counts only whole units. Models lost from the others come to ${pointsText(toll.partly)} more, each as an equal share of its unit.`}{" "}
        Wounds are a plain counter, and never remove a model.
      </p>
      <h3 class="section">The screen</h3>
      <div class="fields">
        <Select
          label="Theme"
          value={THEME.value}
          choices={[
            ["", "As the system"],
            ["light", "Light"],
            ["dark", "Dark"],
          ]}
          choose={chooseTheme}
        />
      </div>
      <p class="count">
        {isAwake ? "The screen stays awake while you play." : "This browser is not keeping the screen awake."}
      </p>
      <h3 class="section">Other armies</h3>
      <p class="count">
        {facing && scorer === facing.id
          ? `The round and the scores are shared with ${facing.name}.`
          : "To count your opponent's losses too, open their army's link and choose Play."}
      </p>
      <ul class="rows">
        {others.map((army) => (
          <li class="card row other-army" key={army.id}>
            <a class="opener" href={army.address}>
              <span class="what">
                <b>{army.name || "Unnamed army"}</b>
                <small>
                  {army.isLinked
                    ? `From a link, ${new Date(army.shownAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`
                    : "In My armies"}
                </small>
              </span>
            </a>
            {army.isLinked && (
              <RowTool
                text="Forget"
                of={army.name}
                act={() =>
                  confirm(`This forgets ${army.name} and its counts.`, "Forget it", () => battle.forget(army))
                }
              />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
