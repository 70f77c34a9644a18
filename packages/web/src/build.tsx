// The script of the builder's pages.

import { Builder } from "./builder/builder.ts";
import type { FactionQuestion } from "./builder/factions.ts";
import { type Asked, askedOffline, opened } from "./builder/opening.ts";
import { Stock } from "./builder/stock.ts";
import { DeviceNotes } from "./builder/views/device-notes.tsx";
import { FactionPage } from "./builder/views/faction-page.tsx";
import { StartPage, Unopened } from "./builder/views/start-page.tsx";
import { mount } from "./mount.ts";
import { IS_OFFLINE, keepAnswers } from "./offline/answers.ts";
import { followReleases } from "./offline/releases.ts";
import { Screens } from "./screens.tsx";
import { ignoreSecondTaps } from "./second-tap.ts";

function choose(question: FactionQuestion): Promise<string> {
  return new Promise((resolve) =>
    mount("builder", () => <FactionPage question={question} choose={resolve} />),
  );
}

const stock: Stock = new Stock();

async function open(ask: () => Promise<Asked>): Promise<void> {
  const page = await ask()
    .then(opened)
    .then(
      (army) => {
        stock.builder = new Builder(army);
        return <Screens builder={stock.builder} />;
      },
      (error) => <Unopened error={error} retry={() => open(ask)} />,
    );
  mount("builder", () => page);
}

/** Nothing for My armies. */
function askingOf({ uid, revision, pinned, offline }: DOMStringMap): (() => Promise<Asked>) | undefined {
  const [, , game, named] = location.pathname.split("/");
  if (offline !== undefined && game)
    return () => askedOffline(decodeURIComponent(game), Number(named), choose);
  if (!uid) return undefined;
  return async () => ({
    uid,
    revision: Number(revision) || undefined,
    isPinned: pinned !== undefined,
    choose,
  });
}

ignoreSecondTaps();
keepAnswers();
const given: DOMStringMap = document.getElementById("builder")?.dataset ?? {};
const asking: (() => Promise<Asked>) | undefined = askingOf(given);
IS_OFFLINE.value = given.offline !== undefined;
followReleases(document.getElementById("device")?.dataset.release);
mount("device", () => <DeviceNotes stock={asking ? undefined : stock} />);
if (asking) open(asking);
else mount("builder", () => <StartPage />);
stock.run();
