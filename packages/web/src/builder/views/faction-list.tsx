import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { alliesOf, type Faction, factionsById, isMatch, listed } from "#core/browser.ts";
import { Input } from "../../widgets/controls.tsx";
import { type FactionQuestion, factionsOffered, familiesOf, fitOf } from "../factions.ts";

/** More than this can be searched. */
const FEW: number = 8;

export interface FactionListProps {
  readonly question: FactionQuestion;
  readonly choose: (id: string) => void;
}

export function FactionList({ question, choose }: FactionListProps): VNode {
  const [search, setSearch] = useState("");
  const { ruleset, selection } = question;
  const offered = factionsOffered(question);
  const baseOf = ({ basedOn = "" }: Faction): string | undefined => factionsById(ruleset).get(basedOn)?.name;
  const found = offered.filter((faction) =>
    isMatch(search, [faction.name, faction.description, baseOf(faction)].join(" ")),
  );
  const row = (faction: Faction): VNode => {
    const { id, name, description } = faction;
    const [base, allies] = [baseOf(faction), alliesOf(ruleset, faction)];
    const fit =
      id === selection.faction ? { text: "This army's faction", look: "good" } : fitOf(question, faction);
    const ties = [
      base && `Based on ${base}`,
      allies.length > 0 && `Allies: ${listed(allies, (ally) => ally.name)}`,
    ];
    return (
      <button type="button" class="opener" key={id} onClick={() => choose(id)}>
        <span class="what">
          <b>{name}</b> {description && <small>{description}</small>}{" "}
          <small>{ties.filter(Boolean).join(" · ")}</small>{" "}
          {fit && <small class={fit.look}>{fit.text}</small>}
        </span>
      </button>
    );
  };
  return (
    <>
      {offered.length > FEW && (
        <div class="fields search">
          <Input label="Search the factions" type="search" value={search} enter={setSearch} />
        </div>
      )}
      <p class="soft count" role="status">
        {found.length === 0 && "No faction matches."}
      </p>
      <ul class="rows shelf factions">
        {familiesOf(ruleset, found).map((family) => (
          <li class="card" key={family[0]?.id}>
            {family.map(row)}
          </li>
        ))}
      </ul>
    </>
  );
}
