// An open army has two screens: the builder, and the one for play, whose code is loaded when it is first wanted.

import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import type { Builder } from "./builder/builder.ts";
import { isForPlay } from "./builder/place.ts";
import { App } from "./builder/views/app.tsx";
import { followTheme } from "./play/theme.ts";
import { Button } from "./widgets/controls.tsx";
import { useLoaded } from "./widgets/loaded.tsx";
import { Warning } from "./widgets/said.tsx";

// Before the rules have come, or each change of army would flash the other theme.
followTheme();

export function Screens({ builder }: { readonly builder: Builder }): VNode {
  const isPlaying = useComputed(() => isForPlay(builder.places.current.value)).value;
  return isPlaying ? <Play builder={builder} /> : <App builder={builder} />;
}

function Play({ builder }: { readonly builder: Builder }): VNode {
  const [code, trouble] = useLoaded(() => import("./play/views/screen.tsx"));
  if (code) return <code.PlayScreen builder={builder} />;
  if (!trouble) return <p class="soft">Loading…</p>;
  // A browser remembers that a script failed to load, for as long as the page lasts.
  return (
    <>
      <Warning look="error">The screen for play could not be loaded. Check your connection.</Warning>
      <Button act={() => location.reload()}>Try again</Button>
    </>
  );
}
