// The script of the tournaments' pages.

import { render } from "preact";
import { byId } from "./dom.ts";
import { ignoreSecondTaps } from "./second-tap.ts";
import { FROM_BUILDER } from "./tournaments/chosen.ts";
import { LastWord } from "./tournaments/last-word.tsx";
import { Organising } from "./tournaments/organising.tsx";
import { TournamentPage } from "./tournaments/page.tsx";
import { Watch } from "./tournaments/watch.ts";

const root: HTMLElement = byId("tournament");
const { entry, token, army, saved, deleted } = Object.fromEntries(
  new URLSearchParams(location.hash.slice(1)),
);
// The address bar is what people pass on as the invitation, so it must hold no token and no list.
history.replaceState(history.state, "", location.pathname);
addEventListener("hashchange", () => location.reload());
if (army) FROM_BUILDER.keep({ json: army, id: saved, at: Date.now() });

ignoreSecondTaps();
const { id } = root.dataset;
root.replaceChildren();
render(
  id ? (
    <>
      <TournamentPage watch={new Watch(id, entry && token ? { id: entry, token } : undefined)} />
      <LastWord />
    </>
  ) : (
    <Organising hasDeleted={deleted !== undefined} />
  ),
  root,
);
