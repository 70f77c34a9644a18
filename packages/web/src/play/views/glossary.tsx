import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isMatch, nameKey, plural, type RosterTerm, termsIn } from "#core/browser.ts";
import { ViewHeading } from "../../builder/views/parts.tsx";
import { Meaning } from "../../builder/views/sheet.tsx";
import { Button, Input } from "../../widgets/controls.tsx";
import type { PlayCard } from "../cards.ts";

const PAGE: number = 50;

interface GlossaryProps {
  readonly cards: readonly PlayCard[];
  readonly terms: readonly RosterTerm[];
  /** Only the terms that came with the army's rules are here. */
  readonly isPartial: boolean;
}

/** Those that are called so come before those that only mention it. */
function matching(terms: readonly RosterTerm[], search: string): RosterTerm[] {
  const found = terms.filter(({ term, text }) => isMatch(search, `${term} ${text}`));
  const isNamed = ({ term }: RosterTerm): boolean => isMatch(search, term);
  return [...found.filter(isNamed), ...found.filter((entry) => !isNamed(entry))];
}

export function Glossary({ cards, terms, isPartial }: GlossaryProps): VNode {
  const [{ search, most }, setAsked] = useState({ search: "", most: PAGE });
  const [own, others] = useMemo(() => {
    const used = termsIn(cards.flatMap(({ sheet }) => sheet.terms));
    const keys = new Set(used.map(({ term }) => nameKey(term)));
    const all = termsIn([{ uses: terms.map((entry) => ({ text: entry.term, entry })) }]);
    return [used, all.filter(({ term }) => !keys.has(nameKey(term)))];
  }, [cards, terms]);
  const [first, rest] = useMemo(() => [matching(own, search), matching(others, search)], [own, search]);
  const isEmpty = own.length + others.length === 0;
  return (
    <>
      <ViewHeading view="glossary">Glossary</ViewHeading>
      {!isEmpty && (
        <div class="fields">
          <Input
            label="Search the glossary"
            type="search"
            value={search}
            enter={(search) => setAsked({ search, most: PAGE })}
          />
        </div>
      )}
      <p class="soft count" role="status">
        {isEmpty && !isPartial
          ? "This game has no glossary."
          : `${plural(first.length + rest.length, "term")}.`}
        {isPartial && " The rest of the game's glossary has not been loaded. It needs the network once."}
      </p>
      <Entries title="In this army" terms={first} />
      <Entries title="In the rest of the game" terms={rest.slice(0, most)} />
      {rest.length > most && <Button act={() => setAsked({ search, most: most + PAGE })}>Show more</Button>}
    </>
  );
}

function Entries({ title, terms }: Readonly<{ title: string; terms: readonly RosterTerm[] }>): VNode | false {
  return (
    terms.length > 0 && (
      <section>
        <h3 class="section">{title}</h3>
        <dl class="glossary">
          {terms.map((entry) => (
            <div key={entry.term}>
              <dt>{entry.term}</dt>
              <dd>
                {entry.text || entry.link ? <Meaning {...entry} /> : "The glossary does not explain it."}
              </dd>
            </div>
          ))}
        </dl>
      </section>
    )
  );
}
