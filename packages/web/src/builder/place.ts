// Which part of the builder is shown. It is in the URL's fragment, so that Back and a reload find it.

import { type Signal, signal } from "@preact/signals";
import { builderUrl } from "../armies/terms.ts";
import type { Keeper } from "./keeper.ts";

const PLAY_VIEWS = ["play", "glossary", "game"] as const;
const VIEWS = [
  "army",
  "add",
  "unit",
  "findings",
  "share",
  "revision",
  "faction",
  "factions",
  ...PLAY_VIEWS,
] as const;

export type BuilderView = (typeof VIEWS)[number];

export interface BuilderPlace {
  readonly view: BuilderView;
  /** The key of the unit that is, or was last, open. */
  readonly unit?: number;
  /** The id of the element that is to have the focus, if not the view's heading. */
  readonly focus?: string;
}

export function fragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function isForPlay({ view }: BuilderPlace): boolean {
  return PLAY_VIEWS.some((each) => each === view);
}

function placeInUrl(): BuilderPlace {
  const given = fragment();
  return {
    view: VIEWS.find((view) => view === given.get("view")) ?? "army",
    unit: Number(given.get("unit")) || undefined,
  };
}

/** The page's own address, at another view. */
export function addressAt(view: BuilderView): string {
  const given = fragment();
  given.set("view", view);
  return `${location.pathname}#${given}`;
}

function linkInUrl(): string | undefined {
  return (isForPlay(placeInUrl()) && fragment().get("twa")) || undefined;
}

/** Every view is one step from the list of units, or from the cards if it was opened there, so Back leads to those. */
export class Places {
  readonly first: BuilderPlace = placeInUrl();
  readonly current: Signal<BuilderPlace> = signal(this.first);
  /** The army in the URL, if it is played straight from its link. The address then stays that link's. */
  readonly linked: string | undefined = linkInUrl();
  readonly #keeper: Keeper;
  readonly #uid: string;
  #isGoingBack: boolean = false;

  constructor(keeper: Keeper, uid: string) {
    this.#keeper = keeper;
    this.#uid = uid;
    this.#write("replaceState", this.current.value, history.state);
    addEventListener("popstate", () => {
      this.#isGoingBack = false;
      // A link to another army of this ruleset changes only the fragment.
      const isSame = this.linked ? linkInUrl() === this.linked : fragment().get("army") === keeper.id;
      if (!isSame) return location.reload();
      const place = placeInUrl();
      this.current.value = place.view === "army" ? { view: "army", unit: this.current.value.unit } : place;
      keeper.remember();
    });
  }

  go(place: BuilderPlace): void {
    const [from, to] = [this.current.value.view, place.view];
    const { isAboveList = false, isAboveCards = false } = history.state ?? {};
    const toList = to === "army" && from !== "army" && isAboveList;
    if (toList || (to === "play" && from !== "army" && isAboveCards)) {
      // It takes a moment, and a second step would leave the builder.
      if (!this.#isGoingBack) history.go(toList && isAboveCards ? -2 : -1);
      this.#isGoingBack = true;
      return;
    }
    if (from === "army" && to !== "army") this.#write("pushState", place, { isAboveList: true });
    else if (from === "play" && to !== "play")
      this.#write("pushState", place, { isAboveList, isAboveCards: true });
    else this.#write("replaceState", place, history.state);
    this.current.value = place;
  }

  /** The path names no revision: the army does, and may outlive it. */
  #write(how: "pushState" | "replaceState", { view, unit }: BuilderPlace, state: unknown): void {
    const opening = {
      army: this.#keeper.id,
      view: view === "army" ? "" : view,
      unit: view === "unit" ? String(unit) : "",
    };
    history[how](state, "", this.linked ? addressAt(view) : builderUrl(this.#uid, opening));
    this.#keeper.remember();
  }
}
