import { useEffect, useState } from "preact/hooks";
import type { RosterTerm } from "#core/browser.ts";
import type { Workbench } from "../builder/workbench.ts";

const NONE: readonly RosterTerm[] = [];

/** The terms that the army's rules lack are asked for at once, while there may still be a network. */
export function useGlossary(bench: Workbench): { terms: readonly RosterTerm[]; isPartial: boolean } {
  const [rules, { revision, glossary }] = [bench.rules.value, bench.ruleset.value];
  const [whole, setWhole] = useState<{ revision: number; glossary?: readonly RosterTerm[] }>();
  const isLacking = rules.lacksTerms;
  const isPartial = isLacking && whole?.revision !== revision;
  useEffect(() => {
    if (!isPartial) return;
    const ask = (): Promise<void> =>
      rules.wholeGlossary().then((answer) => setWhole({ ...answer, revision }), console.warn);
    ask();
    addEventListener("online", ask);
    return () => removeEventListener("online", ask);
  }, [isPartial, revision]);
  return { terms: (isLacking && !isPartial ? whole?.glossary : glossary) ?? NONE, isPartial };
}
