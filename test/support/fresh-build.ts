// Runs before the tests, some of which start what is in dist/. Straight after `npm ci`, that is already built.

import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export default function build() {
  const sources = ["packages", "functions", "examples"].flatMap((folder) => [
    folder,
    ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  ]);
  // It is the last that a build writes.
  const builtAt = changedAt("dist/web/schemas/muster-game.json");
  if (["package.json", "package-lock.json", ...sources].some((path) => changedAt(path) >= builtAt))
    execSync("npm run --silent build", { stdio: "inherit" });
}
