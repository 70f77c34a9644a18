import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ApiBody } from "#functions/contract/bodies.ts";
import { allOf, call, type Tournament } from "../api.ts";
import { Failure } from "../failure.ts";
import { PUBLISHER_KEY } from "../memory.ts";
import { timeText } from "../times.ts";
import { KeyForm } from "../widgets/tasks.tsx";
import { TermsForm } from "./terms-form.tsx";
import type { TypedTerms } from "./typed-terms.ts";

/** An organiser's tournaments, and the making of a new one. */
export function Organising({ hasDeleted }: { readonly hasDeleted: boolean }): VNode {
  const own = useSignal<{ key: string; tournaments: readonly Tournament[] }>();
  const signIn = async (key: string): Promise<void> => {
    own.value = { key, tournaments: await allOf("GET /v1/tournaments", { bearer: key }) };
    PUBLISHER_KEY.keep(key);
  };
  useEffect(() => {
    const key = PUBLISHER_KEY.recall();
    if (key) signIn(key).catch(console.warn);
  }, []);
  /** Whether a tournament was asked for, and nothing showed that it was refused. */
  const isUnanswered = useRef(false);
  const lookForLostOne = async (): Promise<void> => {
    const known = new Set(own.value?.tournaments.map(({ id }) => id));
    await signIn(own.value?.key ?? "");
    isUnanswered.current = false;
    const made = own.value?.tournaments.find(({ id }) => !known.has(id));
    if (made)
      throw new Failure(`“${made.name}” was made after all. Press again only to make a second tournament.`, {
        status: 409,
        links: [{ label: "Open it", url: `/t/${made.id}` }],
      });
  };
  const make = async (terms: TypedTerms): Promise<void> => {
    if (isUnanswered.current) await lookForLostOne();
    const given = { bearer: own.value?.key, body: terms as ApiBody<"NewTournament"> };
    const { id } = await call("POST /v1/tournaments", given).catch((error) => {
      isUnanswered.current = !(error instanceof Failure && error.status && error.status < 500);
      throw error;
    });
    location.assign(`/t/${id}`);
    // The form stays busy until the next page is there.
    await new Promise((shown) => addEventListener("pageshow", shown, { once: true }));
  };
  return (
    <>
      <header class="masthead">
        <h1>Tournaments</h1>
      </header>
      {hasDeleted && (
        <p role="status" class="good">
          The tournament and its lists are deleted.
        </p>
      )}
      <p class="lead">
        Send your players one link. Each hands in a list, sees its verdict at once, and can mend it until your
        deadline. Nobody else sees a list until you reveal them.
      </p>
      {own.value ? (
        <>
          {own.value.tournaments.length > 0 && <h2 class="section">Yours</h2>}
          <ul class="rows shelf">
            {own.value.tournaments.map(({ id, name, rulesetName, size, closesAt, state }) => (
              <li key={id} class="card row">
                <a class="opener" href={`/t/${id}`}>
                  <span class="what">
                    <b>{name}</b>
                    <small>
                      {rulesetName} · {size > 0 && `${size} points · `}
                      {state}
                    </small>
                    <small>Deadline: {timeText(closesAt)}</small>
                  </span>
                </a>
              </li>
            ))}
          </ul>
          <section class="card">
            <h2>A new tournament</h2>
            <TermsForm save={make} />
          </section>
        </>
      ) : (
        <>
          <p class="soft">
            Making one needs a key, which this server's admin gives out. Players need none: ask your organiser
            for the link.
          </p>
          <KeyForm use={signIn} />
        </>
      )}
    </>
  );
}
