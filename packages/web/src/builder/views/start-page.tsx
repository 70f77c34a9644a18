import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { labelOf, optionsText } from "#core/browser.ts";
import { hostedRulesets } from "../../armies/hosted.ts";
import { builderUrl } from "../../armies/terms.ts";
import { Button } from "../../widgets/controls.tsx";
import { useLoaded } from "../../widgets/loaded.tsx";
import { Alert, type RetryProps } from "../../widgets/said.tsx";
import { keepCarrying } from "../carrier.ts";
import { savedAtAddress } from "../opening.ts";
import { Arrival } from "./arrival.tsx";
import { Importer } from "./importer.tsx";
import { MyArmies } from "./my-armies.tsx";
import { Safekeeping } from "./safekeeping.tsx";
import { downloadTwa } from "./share.tsx";

/** The catalogue has a search for the rest. */
const MOST_GAMES: number = 24;

export function StartPage(): VNode {
  useEffect(() => keepCarrying(), []);
  const [games, trouble] = useLoaded(hostedRulesets);
  return (
    <div class="keeping">
      <header class="masthead">
        <h1>My armies</h1>
      </header>
      <Arrival />
      <MyArmies />
      <section>
        <h2 class="section">Start a new army</h2>
        {trouble}
        {games?.length === 0 && <p class="soft">No ruleset is published here yet.</p>}
        <p class="actions">
          {games?.slice(0, MOST_GAMES).map(({ uid, name }) => (
            <a class="button" key={uid} href={builderUrl(uid)}>
              {name}
            </a>
          ))}
          {(games?.length ?? 0) > MOST_GAMES && <a href="/rulesets">Search all the games</a>}
        </p>
      </section>
      <Safekeeping />
      <Importer />
    </div>
  );
}

export function Unopened({ error, retry }: RetryProps): VNode {
  const army = savedAtAddress()?.army;
  return (
    <>
      <header class="masthead">
        <h1>The army could not be opened</h1>
      </header>
      <Alert error={error} />
      <p class="actions keeping">
        <Button look="button" act={retry}>
          Try again
        </Button>
        {army && <Button act={() => downloadTwa(army)}>Download .twa</Button>}
        <a href="/build">My armies</a>
      </p>
      {army && (
        <section>
          <h2 class="section">{army.name}, as it is saved</h2>
          <ul class="rows">
            {army.units.map(({ key, item }) => (
              <li class="card row" key={key}>
                <div class="opener">
                  <span class="what">
                    <b>{labelOf(item)}</b>
                    <small>{optionsText(item)}</small>
                    <small>
                      <i>{item.notes}</i>
                    </small>
                  </span>
                </div>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
