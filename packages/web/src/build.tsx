// The script of the builder's pages.

import { render } from "preact";
import { Builder } from "./builder/builder.ts";
import { type Asked, opened } from "./builder/opening.ts";
import { App } from "./builder/views/app.tsx";
import { StartPage, Unopened } from "./builder/views/start-page.tsx";
import { byId } from "./dom.ts";
import { ignoreSecondTaps } from "./second-tap.ts";

const root: HTMLElement = byId("builder");

async function open(asked: Asked): Promise<void> {
  const page = await opened(asked).then(
    (army) => <App builder={new Builder(army)} />,
    (error) => <Unopened error={error} retry={() => open(asked)} />,
  );
  document.getElementById("waiting")?.remove();
  render(page, root);
}

ignoreSecondTaps();
const { uid, revision, pinned } = root.dataset;
if (uid) open({ uid, revision: Number(revision) || undefined, isPinned: pinned !== undefined });
else {
  root.replaceChildren();
  render(<StartPage />, root);
}
