// The round, both scores and what is destroyed, which are always in view.

import type { VNode } from "preact";
import { type Army, hasPoints, plural } from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import type { Battle } from "../battle.ts";
import type { Toll } from "../losses.ts";
import type { Scoreboard } from "../records.ts";

export function Scores({ battle, tree, toll }: Readonly<{ battle: Battle; tree: Army; toll: Toll }>): VNode {
  const { scoreboard, isUnsaved, facing } = battle.state.value;
  const isTheirs = facing?.isLinked === false;
  const stepper = (what: keyof Scoreboard, caption: string, name: string): VNode => (
    <div class="stepper">
      <Button
        look="tool"
        label={`${name}: one less`}
        isOff={what === "round" && scoreboard.round <= 0}
        act={() => battle.score(what, -1)}
      >
        −
      </Button>
      <p role="status">
        <small>{caption}</small> <b id={what}>{scoreboard[what]}</b>
      </p>
      <Button look="tool" label={`${name}: one more`} act={() => battle.score(what, 1)}>
        +
      </Button>
    </div>
  );
  return (
    <header class={isTheirs ? "scores theirs" : "scores"}>
      <div class="side-in-view">
        <h1 id="play-heading" tabIndex={-1}>
          {isTheirs && "Theirs: "}
          {tree.name || "Unnamed army"}
        </h1>
        <p id="destroyed" role="status">
          Destroyed:{" "}
          {tree.isPriced && hasPoints(tree.ruleset, tree.points) ? (
            <>
              <b>{toll.points}</b> of {tree.points} pts
            </>
          ) : (
            <>
              <b>{toll.units}</b> of {plural(tree.units.length, "unit")}
            </>
          )}
        </p>
      </div>
      {stepper("round", "Round", "Round")}
      {stepper("mine", "Me", "My score")}
      {stepper("theirs", "Them", "Their score")}
      {isUnsaved && (
        <p class="error" role="alert">
          Not saved. This browser's storage is full or forbidden, so a reload loses these counts.
        </p>
      )}
    </header>
  );
}
