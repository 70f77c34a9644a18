import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { plural } from "#core/browser.ts";
import { as, type Entry, entryPath, sending } from "../armies/tournaments.ts";
import { request, requestJson } from "../request.ts";
import { timeText } from "../times.ts";
import { Button, Field } from "../widgets.tsx";
import { HandIn } from "./hand-in.tsx";
import { LAST_WORD } from "./last-word.tsx";
import {
  CopiedLink,
  Form,
  ListFold,
  type OfWatch,
  Question,
  Reasons,
  Status,
  Submit,
  useTask,
} from "./parts.tsx";

type Tool = "accept" | "replace" | "link" | "remove";

export function EntryList({ watch }: OfWatch): VNode {
  const [entries, key] = [watch.entries.value, watch.key.value];
  const count = (test: (entry: Entry) => unknown, what: string): string | false => {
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
}: OfWatch & { readonly entry: Entry; readonly organiserKey: string }): VNode {
  const [task, link] = [useTask(), useSignal("")];
  /** With the list that was on show when it was asked. */
  const asked = useSignal<{ what: Tool; handedInAt?: string }>();
  const { id, player, status, accepted, handedInAt } = entry;
  const ask = (what?: Tool) => (): void => {
    asked.value = what && { what, handedInAt };
  };
  const call = (method: string, path: string, body?: object): void =>
    task.run(async () => {
      const [url, init] = [entryPath(watch.id, id) + path, as(organiserKey, sending(method, body))];
      try {
        if (path === "/token") link.value = (await requestJson<{ url: string }>(url, init)).url;
        else await request(url, init);
        asked.value = undefined;
        if (method === "DELETE" && !path)
          LAST_WORD.value = { text: `The entry of ${player} is removed.`, look: "good" };
      } finally {
        void watch.refresh();
      }
    });
  return (
    <>
      <p class="row-tools">
        {accepted ? (
          <Button
            look="tool"
            label={`Take back the acceptance: ${player}`}
            act={() => call("DELETE", "/acceptance")}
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
        <Form
          submit={(values) =>
            call("PUT", "/acceptance", { note: values.get("note"), handedInAt: asked.value?.handedInAt })
          }
        >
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
        <Question
          text={`The link that ${player} has now will stop working.`}
          yes="Issue a new link"
          act={() => call("POST", "/token")}
          cancel={ask()}
        />
      )}
      {asked.value?.what === "remove" && (
        <Question
          text={`The entry of ${player} and its list will be deleted.`}
          yes="Remove the entry"
          act={() => call("DELETE", "")}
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
