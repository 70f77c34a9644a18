// How a request ended, where the form that sent it may be gone by then.

import { type Signal, signal } from "@preact/signals";
import type { VNode } from "preact";
import { Button } from "./controls.tsx";

export const LAST_WORD: Signal<{ readonly text: string; readonly look: "good" | "error" } | undefined> =
  signal();

/** It stays at the foot of the screen until it is dismissed, or another takes its place. */
export function LastWord(): VNode | undefined {
  const said = LAST_WORD.value;
  const dismiss = (): void => {
    LAST_WORD.value = undefined;
  };
  return (
    said && (
      <div class="card said-last" key={said.text}>
        <p class={said.look} role={said.look === "error" ? "alert" : "status"}>
          {said.text}{" "}
          <Button look="link" act={dismiss}>
            Dismiss
          </Button>
        </p>
      </div>
    )
  );
}
