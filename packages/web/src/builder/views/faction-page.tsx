import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capitalised, revisionText } from "#core/browser.ts";
import { savedAtAddress } from "../opening.ts";
import { fragment } from "../place.ts";
import { FactionList, type FactionListProps } from "./faction-list.tsx";
import { Importer } from "./importer.tsx";
import { MyArmies } from "./my-armies.tsx";

/** Stands in the builder's place until the army has a faction. */
export function FactionPage({ question, choose }: FactionListProps): VNode {
  const { ruleset, selection, allowed } = question;
  const [isChosen, setChosen] = useState(false);
  useEffect(() => {
    // A link to an army of this ruleset changes only the fragment.
    const reload = (): void => location.reload();
    addEventListener("popstate", reload);
    return () => removeEventListener("popstate", reload);
  }, []);
  if (isChosen) return <progress aria-label="Loading the faction" />;
  const isNew = selection.units.length === 0;
  const lost = savedAtAddress()?.army.faction?.name ?? selection.faction;
  const take = (id: string): void => {
    setChosen(true);
    scrollTo(0, 0);
    choose(id);
  };
  return (
    <>
      <header class="masthead">
        <div>
          <p class="eyebrow">{ruleset.name}</p>
          <h1>Choose a faction</h1>
        </div>
      </header>
      {selection.faction ? (
        <p class="warning">
          {capitalised(revisionText(ruleset.revision, "the"))} has no faction “{lost}”.
        </p>
      ) : (
        !isNew && <p class="warning">{selection.name || "This army"} does not say which faction it is.</p>
      )}
      <p class="soft">
        It decides the units and the rules, and you can change it later.
        {allowed && " The tournament allows only these."}
      </p>
      <FactionList question={question} choose={take} />
      {isNew && (
        <>
          <MyArmies uid={ruleset.uid} />
          <Importer uid={ruleset.uid} tournament={fragment().get("tournament") ?? undefined} />
        </>
      )}
    </>
  );
}
