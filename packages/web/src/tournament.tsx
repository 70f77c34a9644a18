// The script of the tournaments' pages.

import { mount } from "./mount.ts";
import { ignoreSecondTaps } from "./second-tap.ts";
import { FROM_BUILDER } from "./tournaments/chosen.ts";
import { Organising } from "./tournaments/organising.tsx";
import { TournamentPage } from "./tournaments/page.tsx";
import { Watch } from "./tournaments/watch.ts";
import { LastWord } from "./widgets/last-word.tsx";

const { entry, token, army, saved, deleted } = Object.fromEntries(
  new URLSearchParams(location.hash.slice(1)),
);
// The address bar is what people pass on as the invitation, so it must hold no token and no list.
history.replaceState(history.state, "", location.pathname + location.search);
addEventListener("hashchange", () => location.reload());
if (army) FROM_BUILDER.keep({ json: army, id: saved, at: Date.now() });

ignoreSecondTaps();
mount("tournament", ({ id }) =>
  id ? (
    <>
      <TournamentPage watch={new Watch(id, entry && token ? { id: entry, token } : undefined)} />
      <LastWord />
    </>
  ) : (
    <Organising hasDeleted={deleted !== undefined} />
  ),
);
