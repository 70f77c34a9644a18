// The units that the catalogue shows: found here if the ruleset is whole, and else by the server, a page at a time.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  type Army,
  catalogueOf,
  categoriesOf,
  findUnits,
  LIMITS,
  type Ruleset,
  type Unit,
  unitsByUid,
  withExcerpt,
} from "#core/browser.ts";
import type { Builder } from "./builder.ts";

/** Before a search that asks the server. */
const PAUSE_MS: number = 120;

export interface FoundUnits {
  /** As the ruleset lists them. */
  readonly units: readonly Unit[];
  /** It has their pictures, profiles and terms. */
  readonly source: Ruleset;
  readonly total: number;
}

export interface UnitSearch {
  readonly found?: FoundUnits;
  readonly failure?: unknown;
  readonly categories: readonly string[];
  readonly showMore: () => void;
}

export function useMatches({ bench, browsing }: Builder, tree: Army): UnitSearch {
  const rules = bench.rules.value;
  const { search, category, most } = browsing.value;
  const own = rules.isWhole.value ? catalogueOf(tree) : undefined;
  const categories = useMemo(() => (own ? categoriesOf(own) : rules.outline.categories), [own, rules]);
  const matching = useMemo(() => own && findUnits(own, { search, category }), [own, search, category]);
  const [served, setServed] = useState<Pick<UnitSearch, "found" | "failure">>({});
  const latest = useRef(0);
  const load = async (before?: FoundUnits): Promise<void> => {
    const turn = ++latest.current;
    if (!before && search) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (turn !== latest.current) return;
    const answer = await rules.find({ search, category }, before?.units.length ?? 0).then(
      (page) => {
        const source = withExcerpt(before?.source ?? rules.outline.ruleset, page);
        return { found: { units: source.units, source, total: page.total } };
      },
      (failure) => ({ found: before, failure }),
    );
    if (turn === latest.current) setServed(answer);
  };
  // What another revision has must not be added to this one.
  useEffect(() => setServed({}), [rules]);
  useEffect(() => {
    if (category !== "" && !categories.includes(category)) browsing.value = { search, category: "", most };
    else if (!own) load();
  }, [rules, search, category, categories]);

  const showMore = (): void => {
    browsing.value = { search, category, most: most + LIMITS.excerptUnits };
    if (!own) load(served.found);
  };
  if (!matching) return { ...served, categories, showMore };
  const units = matching.slice(0, most).flatMap(({ uid }) => unitsByUid(tree.ruleset).get(uid) ?? []);
  return { found: { units, source: tree.ruleset, total: matching.length }, categories, showMore };
}
