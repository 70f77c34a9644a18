import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { plural } from "#core/browser.ts";
import { call, type ShownEntry } from "../api.ts";
import { timeText } from "../times.ts";
import { Button, Input } from "../widgets/controls.tsx";
import { CopiedLink } from "../widgets/copied-link.tsx";
import { LAST_WORD } from "../widgets/last-word.tsx";
import { Confirm, Form, Submit, useTask } from "../widgets/tasks.tsx";
import { HandIn } from "./hand-in.tsx";
import { ListFold, type OfEntry, Reasons, Status, WATCHED } from "./parts.tsx";

type Tool = "accept" | "replace" | "link" | "remove";

const TALLIED: Readonly<Record<string, readonly (ShownEntry["status"] | "accepted")[]>> = {
  valid: ["valid"],
  accepted: ["accepted"],
  "not valid": ["invalid"],
  "without a verdict": ["pending", "undetermined"],
};

export function EntryList(): VNode {
  const { watch, tournament } = useContext(WATCHED);
  const [entries, key] = [watch.entries.value, watch.key.value];
  const tally = Object.entries(TALLIED).flatMap(([words, standings]) => {
    const { length } = entries.filter(({ status, accepted }) =>
      standings.includes(accepted ? "accepted" : status),
    );
    return length > 0 ? `${length} ${words}` : [];
  });
  const { missing = [], state, revision } = tournament;
  return (
    <section>
      <h2 class="section">
        <span>{plural(entries.length, "entry", "entries")}</span> <small>{tally.join(", ")}</small>
      </h2>
      {missing.length > 0 && <p class="warning">Nothing yet under these names: {missing.join(", ")}.</p>}
      <ul class="rows">
        {entries.map((entry) => (
          <li key={entry.id} class="card row">
            <div class="opener">
              <span class="what">
                <b>{entry.player}</b>
                {entry.handedInAt && (
                  <small>
                    {entry.factionName && `${entry.factionName} · `}
                    {Boolean(entry.points) && `${entry.points} points · `}
                    {timeText(entry.handedInAt)}
                    {entry.byOrganiser && " · handed in by the organiser"}
                  </small>
                )}
              </span>
              <Status entry={entry} />
            </div>
            {(key || state === "revealed") && (
              <>
                <Reasons entry={entry} isBrief />
                <ListFold key={`${entry.handedInAt} ${revision}`} entry={entry} bearer={key} />
              </>
            )}
            {key && <EntryTools entry={entry} organiserKey={key} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}

function EntryTools({ entry, organiserKey }: OfEntry & { readonly organiserKey: string }): VNode {
  const { watch, tournament } = useContext(WATCHED);
  const task = useTask();
  const [link, setLink] = useState("");
  /** With the list that was on show when it was asked. */
  const [asked, setAsked] = useState<{ what: Tool; handedInAt?: string }>();
  const { id, player, status, accepted, handedInAt } = entry;
  const ask = (what?: Tool) => (): void => setAsked(what && { what, handedInAt });
  const own = { id: watch.id, entry: id, bearer: organiserKey };
  const send = (work: () => Promise<unknown>): void =>
    task.run(async () => {
      await work().finally(() => void watch.refresh());
      setAsked(undefined);
    });
  const accept = (note: string): Promise<unknown> =>
    call("PUT /v1/tournaments/{id}/entries/{entry}/acceptance", {
      ...own,
      body: { note, handedInAt: asked?.handedInAt },
    });
  const takeBack = (): void =>
    send(() => call("DELETE /v1/tournaments/{id}/entries/{entry}/acceptance", own));
  const renew = (): Promise<void> =>
    call("POST /v1/tournaments/{id}/entries/{entry}/token", own).then(({ url }) => setLink(url));
  const remove = async (): Promise<void> => {
    await call("DELETE /v1/tournaments/{id}/entries/{entry}", own);
    LAST_WORD.value = { text: `The entry of ${player} is removed.`, look: "good" };
  };
  const tool = (text: string, act: () => void, label = text): VNode => (
    <Button look="tool" label={`${label}: ${player}`} act={act}>
      {text}
    </Button>
  );
  return (
    <>
      <p class="row-tools">
        {accepted
          ? tool("Take back", takeBack, "Take back the acceptance")
          : (status === "invalid" || status === "undetermined") && tool("Accept", ask("accept"))}
        {tournament.state !== "revealed" && tool("Replace", ask("replace"))}
        {tool("New link", ask("link"))}
        {tool("Remove", ask("remove"))}
      </p>
      {asked?.what === "accept" && (
        <Form submit={(values) => send(() => accept(String(values.get("note"))))}>
          <div class="fields">
            <Input
              label="Why? The player sees this now, and everyone after the reveal."
              isWide
              ref={focusOnce}
              name="note"
              required
              maxLength={500}
            />
          </div>
          <p class="actions">
            <Button act={ask()}>Cancel</Button>
            <Submit task={task}>Accept the list</Submit>
          </p>
        </Form>
      )}
      {asked?.what === "replace" && (
        <HandIn
          pass={{ id, player, token: organiserKey, handedInAt }}
          organiserKey={organiserKey}
          onEntered={ask()}
        />
      )}
      {asked?.what === "link" && (
        <Confirm
          text={`The link that ${player} has now will stop working.`}
          yes="Issue a new link"
          act={() => send(renew)}
          cancel={ask()}
        />
      )}
      {asked?.what === "remove" && (
        <Confirm
          text={`The entry of ${player} and its list will be deleted.`}
          yes="Remove the entry"
          act={() => send(remove)}
          cancel={ask()}
        />
      )}
      {task.alert}
      {link && (
        <CopiedLink key={link} label={`Send this to ${player} alone. It is not shown again.`} url={link} />
      )}
    </>
  );
}
