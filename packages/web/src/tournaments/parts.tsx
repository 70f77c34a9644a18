// The small pieces that a tournament's views share.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { plural } from "#core/browser.ts";
import { as, type Entry, entryPath } from "../armies/tournaments.ts";
import { copied, copyOutcome } from "../clipboard.ts";
import { failureText } from "../failure.ts";
import { request } from "../request.ts";
import { Alert, Button, Field } from "../widgets.tsx";
import { LAST_WORD } from "./last-word.tsx";
import type { Watch } from "./watch.ts";

export interface OfWatch {
  readonly watch: Watch;
}

export interface Task {
  readonly isBusy: boolean;
  /** One at a time: a second tap does nothing. */
  readonly run: (work: () => Promise<unknown>) => void;
  readonly alert: VNode | false;
}

export function useTask(): Task {
  const [isBusy, failure] = [useSignal(false), useSignal<unknown>()];
  const isGone = useRef(false);
  useEffect(
    () => () => {
      isGone.current = true;
    },
    [],
  );
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (isBusy.peek()) return;
    [isBusy.value, failure.value, LAST_WORD.value] = [true, undefined, undefined];
    await work().catch((error) => {
      failure.value = error;
      if (isGone.current) LAST_WORD.value = { text: failureText(error), look: "error" };
    });
    isBusy.value = false;
  };
  return { isBusy: isBusy.value, run, alert: failure.value !== undefined && <Alert error={failure.value} /> };
}

export function Form({
  submit,
  children,
}: {
  readonly submit: (values: FormData) => void;
  readonly children: ComponentChildren;
}): VNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit(new FormData(event.currentTarget));
      }}
    >
      {children}
    </form>
  );
}

export function Submit({
  task,
  children,
}: {
  readonly task: Task;
  readonly children: ComponentChildren;
}): VNode {
  return (
    <button type="submit" class="button" aria-disabled={task.isBusy || undefined}>
      {task.isBusy ? "Waiting for the server…" : children}
    </button>
  );
}

/** For what cannot be undone. */
export function Question({
  text,
  yes,
  act,
  cancel,
}: {
  readonly text: string;
  readonly yes: string;
  readonly act: () => void;
  readonly cancel: () => void;
}): VNode {
  const own = useRef<HTMLDivElement>(null);
  useEffect(() => {
    LAST_WORD.value = undefined;
    own.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div class="asking" role="alert" ref={own}>
      <p>{text}</p>
      <p class="actions">
        <Button act={cancel}>Cancel</Button>
        <Button look="button" act={act}>
          {yes}
        </Button>
      </p>
    </div>
  );
}

export function KeyForm({ use }: { readonly use: (key: string) => Promise<unknown> }): VNode {
  const task = useTask();
  return (
    <Form submit={(values) => task.run(() => use(String(values.get("key")).trim()))}>
      <div class="fields search">
        <Field label="Your publisher key">
          {(id) => <input id={id} name="key" type="password" autocomplete="off" required />}
        </Field>
        <Submit task={task}>Sign in</Submit>
      </div>
      {task.alert}
    </Form>
  );
}

export function CopiedLink({ label, url }: { readonly label: string; readonly url: string }): VNode {
  const said = useSignal("");
  const copy = async (): Promise<void> => {
    said.value = copyOutcome(await copied(url));
  };
  return (
    <>
      <div class="fields">
        <Field label={label} isWide>
          {(id) => (
            <input id={id} readOnly value={url} onFocus={({ currentTarget }) => currentTarget.select()} />
          )}
        </Field>
      </div>
      <p class="actions">
        <Button act={copy}>Copy the link</Button> <span role="status">{said.value}</span>
      </p>
    </>
  );
}

const STATUSES = {
  pending: ["Checking", "notice"],
  valid: ["Valid", "good"],
  invalid: ["Not valid", "error"],
  undetermined: ["No verdict yet", "warning"],
} as const;

export function Status({ entry: { status, accepted } }: { readonly entry: Entry }): VNode {
  const [text, look] = STATUSES[status];
  return (
    <span class={`tag ${accepted ? "good" : look}`}>
      {accepted ? `Accepted (${text.toLowerCase()})` : text}
    </span>
  );
}

/** Why a list stands as it does. */
export function Reasons({
  entry: { status, note, wasAccepted, findings = [], moreFindings },
  isBrief,
}: {
  readonly entry: Entry;
  readonly isBrief?: boolean;
}): VNode {
  return (
    <>
      {note && <p>The organiser accepts it: {note}</p>}
      {wasAccepted && (
        <p class="warning">
          The organiser had accepted this list, but has had every list judged again since, which ended that.
        </p>
      )}
      {status === "undetermined" && (
        <p>
          The ruleset's validator ran out of time, which is not the list's fault. It is tried five times in a
          quarter of an hour, and the organiser can have it tried again.
        </p>
      )}
      <ul class="findings">
        {findings.map(({ severity, message }, index) =>
          isBrief && severity === "notice" ? undefined : (
            <li key={index} class={severity}>
              <b>{severity}</b> <span class="said">{message}</span>
            </li>
          ),
        )}
      </ul>
      {moreFindings && (
        <p class="soft">
          There {moreFindings === 1 ? "is" : "are"} {plural(moreFindings, "more finding")}.
        </p>
      )}
    </>
  );
}

/** Give it a key that changes with the list. */
export function ListFold({
  watch,
  entry,
  bearer,
}: OfWatch & { readonly entry: Entry; readonly bearer: string | undefined }): VNode {
  const [task, markup] = [useTask(), useSignal("")];
  const load = async (): Promise<void> => {
    const page = await (await request(`${entryPath(watch.id, entry.id)}?format=html`, as(bearer))).text();
    markup.value =
      new DOMParser().parseFromString(page, "text/html").querySelector(".handed-in")?.outerHTML ?? "";
  };
  return (
    <details class="fold" onToggle={({ currentTarget }) => currentTarget.open && task.run(load)}>
      <summary>The list</summary>
      {task.alert}
      {/* The server's templates have escaped it. */}
      <div dangerouslySetInnerHTML={{ __html: markup.value }} />
    </details>
  );
}
