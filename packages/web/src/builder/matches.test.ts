import { signal } from "@preact/signals";
import { h, render } from "preact";
import { act } from "preact/test-utils";
import { expect, onTestFinished, test, vi } from "vitest";
import { benchOf, hosting } from "#test/device.ts";
import { setLimit } from "#test/limits.ts";
import { useMatches } from "./matches.ts";

const UNITS = "Unit,Category,Points\nPikemen,Core,1\nPike Riders,Rare,2\nArchers,Core,3\n";

/** A component that draws nothing needs next to nothing of a page. */
async function catalogue(isWhole) {
  await hosting({ "units.csv": UNITS });
  setLimit("excerptUnits", 2);
  if (!isWhole) setLimit("wholeRulesetBytes", 0);
  vi.stubGlobal("document", {});
  const [bench, page] = [await benchOf(), {}];
  const browsing = signal({ search: "", category: "", most: 2 });
  let matches: ReturnType<typeof useMatches>;
  const Catalogue = () => {
    matches = useMatches({ bench, browsing }, bench.tree.value);
    return null;
  };
  await act(() => render(h(Catalogue, {}), page));
  onTestFinished(() => render(null, page));
  const shown = () => [matches.found?.units.map(({ name }) => name), matches.found?.total];
  return {
    bench,
    browsing,
    matches: () => matches,
    browse: (asked) =>
      act(() => {
        browsing.value = { ...browsing.value, ...asked };
      }),
    shows: (names, total) => expect.poll(shown, { interval: 5 }).toEqual([names, total]),
  };
}

test.each([
  ["in the page", true],
  ["by the server", false],
])("units are found %s, a page at a time", async (_, isWhole) => {
  const { bench, matches, browse, shows } = await catalogue(isWhole);
  expect([bench.rules.value.isWhole.value, matches().categories]).toEqual([isWhole, ["Core", "Rare"]]);
  await shows(["Pikemen", "Archers"], 3);
  await act(matches().showMore);
  await shows(["Pikemen", "Archers", "Pike Riders"], 3);
  await browse({ search: "pike" });
  await shows(["Pikemen", "Pike Riders"], 2);
  await browse({ category: "Rare" });
  await shows(["Pike Riders"], 1);
});

test("a category that the game lacks is given up", async () => {
  const { browsing, browse, shows } = await catalogue(true);
  await browse({ search: "arch", category: "Gone" });
  await shows(["Archers"], 1);
  expect(browsing.value.category).toBe("");
});

test("if the next page cannot be had, the first stays", async () => {
  const { matches, shows } = await catalogue(false);
  await shows(["Pikemen", "Archers"], 3);
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("fetch failed")));
  await act(matches().showMore);
  await expect.poll(() => matches().failure?.message, { interval: 5 }).toMatch("could not be reached");
  await shows(["Pikemen", "Archers"], 3);
});
