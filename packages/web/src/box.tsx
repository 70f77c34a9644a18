// The script of a box's page, and of the report on a box that is not published.
// Its fields are given ids, since those that Preact makes would be the same as owner.js's on the same page.

import type { VNode } from "preact";
import { openBox } from "./boxes/draft.ts";
import { GridTools } from "./boxes/grid-tools.tsx";
import { MendedBox } from "./boxes/mended-box.tsx";
import { mount } from "./mount.ts";
import { useLoaded } from "./widgets/loaded.tsx";

function BoxTools(): VNode | false {
  const [draft, trouble] = useLoaded(async () => {
    const opened = await openBox(document.getElementById("box-script")?.dataset ?? {});
    for (const surface of opened.surfaces)
      mount(`${surface.role}-tools`, () => <GridTools surface={surface} />);
    return opened;
  });
  return draft ? <MendedBox draft={draft} /> : trouble;
}

mount("mending", () => <BoxTools />);
