import { type Signal, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../widgets/controls.tsx";
import { Kept } from "../../widgets/kept.tsx";
import { positionOf } from "../army.ts";
import type { Builder } from "../builder.ts";
import type { BuilderPlace, BuilderView } from "../place.ts";
import { ArmyList } from "./army-list.tsx";
import { Catalogue } from "./catalogue.tsx";
import { FactionsView, FactionView } from "./faction.tsx";
import { Notices } from "./notices.tsx";
import { BUILDER } from "./parts.tsx";
import { RevisionView } from "./revision.tsx";
import { PrintedSheet, ShareView } from "./share.tsx";
import { FindingsView, Standing } from "./standing.tsx";
import { UnitView } from "./unit.tsx";

const SIDES: Partial<Record<BuilderView, () => VNode>> = {
  share: ShareView,
  revision: RevisionView,
  faction: FactionView,
  factions: FactionsView,
};

/** As builder.css has it. */
const WIDE: MediaQueryList = matchMedia("(min-width: 64rem)");
const IS_WIDE: Signal<boolean> = signal(WIDE.matches);
WIDE.addEventListener("change", ({ matches }) => {
  // Paper is narrow, and shows no pane.
  if (!matchMedia("print").matches) IS_WIDE.value = matches;
});

/** A phone draws one of the three panes, and a desktop all of them. */
export function App({ builder }: { readonly builder: Builder }): VNode {
  const asked = builder.places.current.value;
  const isGone = asked.view === "unit" && positionOf(builder.bench.army.value, asked.unit ?? 0) === -1;
  const view = isGone ? "army" : asked.view;
  const Side = SIDES[view] ?? FindingsView;
  const isDrawn = (isShown: boolean): boolean => isShown || IS_WIDE.value;
  useFocus(asked, view, asked === builder.places.first);
  // With `:has()` in its place, a change anywhere would have the whole page styled again.
  useLayoutEffect(() => {
    document.body.classList.add("building");
    return () => document.body.classList.remove("building");
  }, []);
  useEffect(() => {
    const shown = new AbortController();
    addEventListener("keydown", (event) => obeyShortcut(event, builder), shown);
    return () => shown.abort();
  }, []);
  return (
    <BUILDER.Provider value={builder}>
      <div class="app" data-view={view}>
        <Standing />
        <Notices />
        <section class="pane adding" aria-labelledby="add-heading">
          {isDrawn(view === "add") && (
            <Kept causes={[]}>
              <Catalogue />
            </Kept>
          )}
        </section>
        <section class="pane listing-units" aria-label="The army">
          {isDrawn(view === "army") && <ArmyList />}
        </section>
        <section
          class="pane side"
          aria-label="Details"
          key={`${view === "add" ? "army" : view}${view === "unit" && asked.unit}`}
        >
          {view === "unit" ? (
            <UnitView unitKey={asked.unit ?? 0} />
          ) : (
            isDrawn(view !== "army" && view !== "add") && <Side />
          )}
        </section>
        <Toolbar view={view} />
      </div>
      <PrintedSheet />
    </BUILDER.Provider>
  );
}

/** A change of view takes the focus along. Back at the list, that is on the unit which was open. */
function useFocus(place: BuilderPlace, view: BuilderView, isFirst: boolean): void {
  const first = useRef(isFirst);
  useLayoutEffect(() => {
    if (first.current) {
      first.current = false;
      return;
    }
    const named = document.getElementById(place.focus ?? (view === "army" ? `unit-${place.unit}` : ""));
    (named ?? document.getElementById(`${view}-heading`))?.focus({ preventScroll: true });
    if (named) named.scrollIntoView({ block: named.offsetHeight > innerHeight / 3 ? "start" : "center" });
    else scrollTo(0, 0);
  }, [place, view]);
}

/** In a field, these keys are the field's own. */
function obeyShortcut(event: KeyboardEvent, { bench }: Builder): void {
  const key = event.key?.toLowerCase();
  const isTyping =
    event.target instanceof Element &&
    event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) bench.redo();
  else bench.undo();
}

function Toolbar({ view }: { readonly view: BuilderView }): VNode {
  const { bench, places, toast } = useContext(BUILDER);
  const { past, future } = bench.timeline.value;
  const tab = (to: BuilderView, text: string): VNode => (
    <Button
      look={`tool to-${to}`}
      aria-current={view === to || undefined}
      act={() => places.go({ view: to })}
    >
      {text}
    </Button>
  );
  const said = toast.value;
  return (
    <div class="dock">
      <p class="toast" role="status">
        {said && (
          <>
            <span>{said.text}</span>{" "}
            <Button look="link" act={said.act}>
              {said.label}
            </Button>
          </>
        )}
      </p>
      <nav aria-label="Builder">
        {tab("army", "Army")}
        {tab("add", "Add units")}
        {tab("share", "Share")}
        {tab("play", "Play")}
        <Button look="tool" isOff={past.length === 0} act={() => bench.undo()}>
          Undo
        </Button>
        <Button look="tool" isOff={future.length === 0} act={() => bench.redo()}>
          Redo
        </Button>
      </nav>
    </div>
  );
}
