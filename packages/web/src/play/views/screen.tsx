// The screen for play: scores above, tools below, and the cards or one of two other views between.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { hasSecrets, indexed } from "#core/browser.ts";
import type { Builder } from "../../builder/builder.ts";
import { addressAt, type BuilderView } from "../../builder/place.ts";
import { onStoredChange } from "../../builder/saved.ts";
import { type Memory, storedMemory } from "../../memory.ts";
import { Button } from "../../widgets/controls.tsx";
import { Kept } from "../../widgets/kept.tsx";
import { useAwake } from "../awake.ts";
import { Battle } from "../battle.ts";
import { cardsOf } from "../cards.ts";
import { tollOf, UNHARMED, withinSize } from "../losses.ts";
import { useGlossary } from "../whole-glossary.ts";
import { UnitCard } from "./card.tsx";
import { GameView } from "./game.tsx";
import { Glossary } from "./glossary.tsx";
import style from "./play.css";
import { Scores } from "./scores.tsx";

/** It outlasts a visit to the builder, as must counts that storage has refused. */
const battleOf = indexed(({ bench, keeper, places }: Builder) => {
  const { name, ruleset } = bench.army.peek();
  const { uid } = ruleset;
  return new Battle(
    uid,
    places.linked ? { twa: places.linked, address: addressAt("play"), name, uid } : keeper.id,
  );
});

export function PlayScreen({ builder }: { readonly builder: Builder }): VNode {
  const { bench, keeper, places, notices } = builder;
  const [army, tree, { view }] = [bench.army.value, bench.tree.value, places.current.value];
  const battle = battleOf(builder);
  const { units, facing } = battle.state.value;
  const cards = useMemo(() => cardsOf(army, tree), [army, tree]);
  const counted = cards.map((card) => ({
    card,
    node: card.node,
    losses: withinSize(units[card.identity] ?? UNHARMED, card.node.count),
  }));
  const toll = tollOf(counted);
  const [isAwake, glossary] = [useAwake(), useGlossary(bench)];
  useLayoutEffect(() => {
    // Counts must not outlast their army, and a copy is otherwise saved only at its first edit.
    if (!places.linked && keeper.state.value === "new" && cards.length > 0) keeper.save();
    battle.show();
    const shown = new AbortController();
    addEventListener("visibilitychange", () => document.hidden || battle.show(), shown);
    return () => shown.abort();
  }, []);
  useEffect(() => onStoredChange(() => battle.refresh()), []);
  useViewChange(builder, battle);
  const tab = (to: BuilderView, text: string): VNode => (
    <Button look="tool" aria-current={view === to || undefined} act={() => places.go({ view: to })}>
      {text}
    </Button>
  );
  const dismiss = (notice: string): void => {
    notices.value = notices.value.filter((other) => other !== notice);
  };
  return (
    <div class="playing">
      <style>{style}</style>
      <Scores battle={battle} tree={tree} toll={toll} />
      <nav aria-label="Play">
        {tab("play", "Units")}
        {tab("glossary", "Glossary")}
        {tab("game", "Game")}
        {facing && (
          <a class="tool" href={facing.address} title={facing.name}>
            {facing.isLinked ? "Their army" : "My army"}
          </a>
        )}
      </nav>
      <ul class="findings">
        {army.forOpponent && view === "play" && hasSecrets(bench.ruleset.value) && (
          <li class="notice">Any secret options are left out of this list, and so are their points.</li>
        )}
        {notices.value.map((notice) => (
          <li class="warning" key={notice}>
            <span class="said">{notice}</span>{" "}
            <Button look="link" act={() => dismiss(notice)}>
              Dismiss
            </Button>
          </li>
        ))}
      </ul>
      <div class="unit-cards" hidden={view !== "play"}>
        {cards.length === 0 && <p class="soft">This army has no units yet.</p>}
        {counted.map(({ card, losses }) => (
          <Kept key={card.identity} causes={[card, JSON.stringify(losses)]}>
            <UnitCard
              tree={tree}
              card={card}
              losses={losses}
              change={(change) =>
                battle.count(card.identity, (now) =>
                  change({ ...now, models: Math.min(now.models, card.node.count) }),
                )
              }
            />
          </Kept>
        ))}
      </div>
      {view !== "play" && (
        <div class="aside">
          {view === "glossary" ? (
            <Glossary cards={cards} {...glossary} />
          ) : (
            <GameView builder={builder} battle={battle} toll={toll} isAwake={isAwake.value} />
          )}
        </div>
      )}
    </div>
  );
}

/** A change of view takes the focus along. The cards are found where they were left, also after a look at the other army. */
function useViewChange({ places }: Builder, { id }: Battle): void {
  const place = places.current.value;
  useLayoutEffect(() => {
    const left: Memory<number> = storedMemory("sessionStorage", `cards-at.${id}`);
    if (place !== places.first)
      document.getElementById(`${place.view}-heading`)?.focus({ preventScroll: true });
    scrollTo(0, (place.view === "play" && left.recall()) || 0);
    const note = (): void => {
      if (places.current.peek().view === "play") left.keep(scrollY);
    };
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, [place]);
}
