import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { plural } from "#core/browser.ts";
import { call, type ShownEntry } from "../api.ts";
import { timeText } from "../times.ts";
import { Button, Field } from "../widgets/controls.tsx";
import { LAST_WORD } from "../widgets/last-word.tsx";
import { Confirm, Form, Submit, useTask } from "../widgets/tasks.tsx";
import { HandIn } from "./hand-in.tsx";
import { CopiedLink, ListFold, type OfWatch, Reasons, Status } from "./parts.tsx";

type Tool = "accept" | "replace" | "link" | "remove";

export function EntryList({ watch }: OfWatch): VNode {
  const [entries, key] = [watch.entries.value, watch.key.value];
  const count = (test: (entry: ShownEntry) => unknown, what: string): string | false => {
    const { length } = entries.filter(test);
    return length > 0 && `${length} ${what}`;
  };
  const tally = [
    count(({ status, accepted }) => status === "valid" && !accepted, "valid"),
    count(({ accepted }) => accepted, "accepted"),
    count(({ status, accepted }) => status === "invalid" && !accepted, "not valid"),
    count(
      ({ status, accepted }) => (status === "pending" || status === "undetermined") && !accepted,
      "without a verdict",
    ),
  ];
  const missing = watch.tournament.value?.missing ?? [];
  return (
    <section>
      <h2 class="section">
        <span>{plural(entries.length, "entry", "entries")}</span>{" "}
        <small>{tally.filter(Boolean).join(", ")}</small>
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
                    {entry.points !== undefined && `${entry.points} points · `}
                    {timeText(entry.handedInAt)}
                    {entry.byOrganiser && " · handed in by the organiser"}
                  </small>
                )}
              </span>
              <Status entry={entry} />
            </div>
            {(key || watch.tournament.value?.state === "revealed") && (
              <>
                <Reasons entry={entry} isBrief />
                <ListFold
                  key={`${entry.handedInAt} ${watch.tournament.value?.revision}`}
                  watch={watch}
                  entry={entry}
                  bearer={key}
                />
              </>
            )}
            {key && <EntryTools watch={watch} entry={entry} organiserKey={key} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}

function EntryTools({
  watch,
  entry,
  organiserKey,
}: OfWatch & { readonly entry: ShownEntry; readonly organiserKey: string }): VNode {
  const [task, link] = [useTask(), useSignal("")];
  /** With the list that was on show when it was asked. */
  const asked = useSignal<{ what: Tool; handedInAt?: string }>();
  const { id, player, status, accepted, handedInAt } = entry;
  const ask = (what?: Tool) => (): void => {
    asked.value = what && { what, handedInAt };
  };
  const own = { id: watch.id, entry: id, bearer: organiserKey };
  const send = (work: () => Promise<unknown>): void =>
    task.run(async () => {
      await work().finally(() => void watch.refresh());
      asked.value = undefined;
    });
  const accept = (note: string): Promise<unknown> =>
    call("PUT /v1/tournaments/{id}/entries/{entry}/acceptance", {
      ...own,
      body: { note, handedInAt: asked.value?.handedInAt },
    });
  const renew = async (): Promise<void> => {
    link.value = (await call("POST /v1/tournaments/{id}/entries/{entry}/token", own)).url;
  };
  const remove = async (): Promise<void> => {
    await call("DELETE /v1/tournaments/{id}/entries/{entry}", own);
    LAST_WORD.value = { text: `The entry of ${player} is removed.`, look: "good" };
  };
  return (
    <>
      <p class="row-tools">
        {accepted ? (
          <Button
            look="tool"
            label={`Take back the acceptance: ${player}`}
            act={() => send(() => call("DELETE /v1/tournaments/{id}/entries/{entry}/acceptance", own))}
          >
            Take back
          </Button>
        ) : (
          (status === "invalid" || status === "undetermined") && (
            <Button look="tool" label={`Accept: ${player}`} act={ask("accept")}>
              Accept
            </Button>
          )
        )}
        {watch.tournament.value?.state !== "revealed" && (
          <Button look="tool" label={`Replace: ${player}`} act={ask("replace")}>
            Replace
          </Button>
        )}
        <Button look="tool" label={`New link: ${player}`} act={ask("link")}>
          New link
        </Button>
        <Button look="tool" label={`Remove: ${player}`} act={ask("remove")}>
          Remove
        </Button>
      </p>
      {asked.value?.what === "accept" && (
        <Form submit={(values) => send(() => accept(String(values.get("note"))))}>
          <div class="fields">
            <Field label="Why? The player sees this now, and everyone after the reveal." isWide>
              {(field) => (
                <input ref={focusOnce} id={field} name="note" required maxLength={500} autocomplete="off" />
              )}
            </Field>
          </div>
          <p class="actions">
            <Button act={ask()}>Cancel</Button>
            <Submit task={task}>Accept the list</Submit>
          </p>
        </Form>
      )}
      {asked.value?.what === "replace" && watch.tournament.value && (
        <HandIn
          watch={watch}
          tournament={watch.tournament.value}
          pass={{ id, player, token: organiserKey, handedInAt }}
          organiserKey={organiserKey}
          onEntered={ask()}
        />
      )}
      {asked.value?.what === "link" && (
        <Confirm
          text={`The link that ${player} has now will stop working.`}
          yes="Issue a new link"
          act={() => send(renew)}
          cancel={ask()}
        />
      )}
      {asked.value?.what === "remove" && (
        <Confirm
          text={`The entry of ${player} and its list will be deleted.`}
          yes="Remove the entry"
          act={() => send(remove)}
          cancel={ask()}
        />
      )}
      {task.alert}
      {link.value && (
        <CopiedLink
          key={link.value}
          label={`Send this to ${player} alone. It is not shown again.`}
          url={link.value}
        />
      )}
    </>
  );
}
