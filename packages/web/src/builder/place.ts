// Which part of the builder is shown. It is in the URL's fragment, so that Back and a reload find it.

import { type Signal, signal } from "@preact/signals";
import { builderUrl } from "../armies/terms.ts";
import type { Keeper } from "./keeper.ts";

const VIEWS = ["army", "add", "unit", "findings", "share", "revision", "faction", "factions"] as const;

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

function placeInUrl(): BuilderPlace {
  const given = fragment();
  return {
    view: VIEWS.find((view) => view === given.get("view")) ?? "army",
    unit: Number(given.get("unit")) || undefined,
  };
}

/** Every view is one step from the list of units, so Back always leads there. */
export class Places {
  readonly current: Signal<BuilderPlace> = signal(placeInUrl());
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
      if (fragment().get("army") !== keeper.id) return location.reload();
      const place = placeInUrl();
      this.current.value = place.view === "army" ? { view: "army", unit: this.current.value.unit } : place;
      keeper.remember();
    });
  }

  go(place: BuilderPlace): void {
    const isAtList = this.current.value.view === "army";
    if (place.view === "army" && !isAtList && history.state?.isAboveList) {
      // It takes a moment, and a second step would leave the builder.
      if (!this.#isGoingBack) history.back();
      this.#isGoingBack = true;
      return;
    }
    if (isAtList && place.view !== "army") this.#write("pushState", place, { isAboveList: true });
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
    history[how](state, "", builderUrl(this.#uid, opening));
    this.#keeper.remember();
  }
}
