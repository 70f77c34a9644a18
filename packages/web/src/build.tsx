// The script of the builder's pages.

import { Builder } from "./builder/builder.ts";
import type { FactionQuestion } from "./builder/factions.ts";
import { type Asked, opened } from "./builder/opening.ts";
import { FactionPage } from "./builder/views/faction-page.tsx";
import { StartPage, Unopened } from "./builder/views/start-page.tsx";
import { mount } from "./mount.ts";
import { Screens } from "./screens.tsx";
import { ignoreSecondTaps } from "./second-tap.ts";

function choose(question: FactionQuestion): Promise<string> {
  return new Promise((resolve) =>
    mount("builder", () => <FactionPage question={question} choose={resolve} />),
  );
}

async function open(asked: Asked): Promise<void> {
  const page = await opened(asked).then(
    (army) => <Screens builder={new Builder(army)} />,
    (error) => <Unopened error={error} retry={() => open(asked)} />,
  );
  mount("builder", () => page);
}

ignoreSecondTaps();
const { uid, revision, pinned } = document.getElementById("builder")?.dataset ?? {};
if (uid) open({ uid, revision: Number(revision) || undefined, isPinned: pinned !== undefined, choose });
else mount("builder", () => <StartPage />);
