import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { plural, revisionText } from "#core/browser.ts";
import { download } from "../api.ts";
import { saveFile } from "../files/save.ts";
import { timeText } from "../times.ts";
import { Button } from "../widgets/controls.tsx";
import { Alert } from "../widgets/said.tsx";
import { KeyForm, useTask } from "../widgets/tasks.tsx";
import { FROM_BUILDER } from "./chosen.ts";
import { EntryList } from "./entry-list.tsx";
import { HandIn } from "./hand-in.tsx";
import { Organiser } from "./organiser.tsx";
import { OwnEntry } from "./own-entry.tsx";
import { WATCHED } from "./parts.tsx";
import type { Watch } from "./watch.ts";

const FACTIONS_UNFOLDED: number = 12;
const STATES = {
  open: ["Open", "good"],
  closed: ["Closed", "warning"],
  revealed: ["Revealed", "notice"],
} as const;

export function TournamentPage({ watch }: { readonly watch: Watch }): VNode {
  const [tournament, key, pass] = [watch.tournament.value, watch.key.value, watch.pass.value];
  const trouble = watch.failure.value !== undefined && (
    <>
      <Alert error={watch.failure.value} />
      <p>
        {tournament && "What is shown may be out of date. "}
        <Button look="link" act={() => watch.refresh()}>
          Load the page again
        </Button>
      </p>
    </>
  );
  if (!tournament) return trouble || <progress aria-label="Loading" />;
  const { name, ruleset, rulesetName, revision, size, validator, closesAt, revealAt, state } = tournament;
  const entry = watch.entries.value.find(({ id, handedInAt }) => id === pass?.id && handedInAt);
  const facts = Object.entries({
    "Points limit": size || undefined,
    Validator: validator,
    Deadline: timeText(closesAt),
    [state === "revealed" ? "Lists were revealed" : "Lists are revealed"]: revealAt
      ? timeText(revealAt)
      : "When the organiser says",
  }).filter(([, value]) => value !== undefined);
  return (
    <WATCHED.Provider value={{ watch, tournament }}>
      <header class="masthead">
        <div>
          <p class="eyebrow">
            <a href={`/rulesets/${encodeURIComponent(ruleset)}/${revision}`}>
              {rulesetName}, {revisionText(revision)}
            </a>
          </p>
          <h1>{name}</h1>
        </div>
        <p class={`verdict ${STATES[state][1]}`}>{STATES[state][0]}</p>
      </header>
      <dl class="facts">
        {facts.map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {tournament.factionNames && <AllowedFactions names={tournament.factionNames} />}
      {trouble}
      {watch.lostPass.value && (
        <p class="warning" role="alert">
          {watch.lostPass.value}
        </p>
      )}
      {state !== "open" && FROM_BUILDER.recall() && (
        <p class="error" role="alert">
          The deadline has passed, so the army from the builder was not handed in. Ask the organiser.
        </p>
      )}
      {key && <Organiser organiserKey={key} />}
      {(state === "revealed" || (key && watch.entries.value.length > 0)) && <Downloads />}
      {entry && pass ? (
        <OwnEntry key={entry.id} entry={entry} pass={pass} />
      ) : state === "open" ? (
        (!key || FROM_BUILDER.recall()) && (
          <section class="card">
            <h2>Hand in your list</h2>
            <p class="soft">
              Until the reveal, only you and the organiser see it. You can replace it until the deadline.
            </p>
            <HandIn onEntered={(given) => watch.keep(given)} />
          </section>
        )
      ) : (
        state === "closed" && !key && <p>The deadline has passed. Only the organiser can take a list now.</p>
      )}
      <EntryList />
      {!key && (
        <details class="fold">
          <summary>I am the organiser</summary>
          <KeyForm use={(given) => watch.signIn(given)} />
        </details>
      )}
    </WATCHED.Provider>
  );
}

function AllowedFactions({ names }: { readonly names: readonly string[] }): VNode {
  return (
    <details class="fold" open={names.length <= FACTIONS_UNFOLDED}>
      <summary>Only {plural(names.length, "faction")} may be played</summary>
      <p>{names.join(" · ")}</p>
    </details>
  );
}

function Downloads(): VNode {
  const { watch, tournament } = useContext(WATCHED);
  const { id, name, state } = tournament;
  const task = useTask();
  const save = async (format: string, paper?: string): Promise<void> => {
    const given = { id, query: { format, paper }, bearer: watch.key.value };
    saveFile(name, format, await download("GET /v1/tournaments/{id}/entries", given));
  };
  const saver = (text: string, format: string, paper?: string): VNode => (
    <Button isOff={task.isBusy} act={() => task.run(() => save(format, paper))}>
      {text}
    </Button>
  );
  return (
    <>
      <p class="actions">
        {state === "revealed" && (
          <a class="button" href={`/t/${id}/lists`}>
            Read all the lists
          </a>
        )}
        {saver("PDF, A4", "pdf")}
        {saver("PDF, Letter", "pdf", "letter")}
        {saver("CSV", "csv")}
      </p>
      {task.isBusy && <progress aria-label="Making the file" />}
      {task.alert}
    </>
  );
}
