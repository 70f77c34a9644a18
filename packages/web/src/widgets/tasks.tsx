// Requests that a user begins, and how they end.

import { useSignal } from "@preact/signals";
import type { RenderableProps, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { failureText } from "../failure.ts";
import { Button, Input } from "./controls.tsx";
import { LAST_WORD } from "./last-word.tsx";
import { Alert, useInSight } from "./said.tsx";

export interface Task {
  readonly isBusy: boolean;
  /** One at a time: a second tap does nothing. */
  readonly run: (work: () => Promise<unknown>) => void;
  readonly alert: VNode | false;
}

export function useTask(): Task {
  const [isBusy, failure] = [useSignal(false), useSignal<unknown>()];
  const [shown] = useState(() => new AbortController());
  useEffect(() => () => shown.abort(), []);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (isBusy.peek()) return;
    [isBusy.value, failure.value, LAST_WORD.value] = [true, undefined, undefined];
    await work().catch((error) => {
      failure.value = error;
      if (shown.signal.aborted) LAST_WORD.value = { text: failureText(error), look: "error" };
    });
    isBusy.value = false;
  };
  return { isBusy: isBusy.value, run, alert: failure.value !== undefined && <Alert error={failure.value} /> };
}

export function Form({ submit, children }: RenderableProps<{ submit: (values: FormData) => void }>): VNode {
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

export function Submit({ task, children }: RenderableProps<{ task: Task }>): VNode {
  return (
    <button type="submit" class="button" aria-disabled={task.isBusy || undefined}>
      {task.isBusy ? "Waiting for the server…" : children}
    </button>
  );
}

/** A button whose result takes its place. After a failure it stays, to be pressed again. */
export function Action({ label, work }: Readonly<{ label: string; work: () => Promise<VNode> }>): VNode {
  const [task, slot] = [useTask(), useRef<HTMLSpanElement>(null)];
  const [result, setResult] = useState<VNode>();
  useEffect(() => slot.current?.querySelector("a")?.focus(), [result]);
  return (
    <span ref={slot}>
      {result ?? (
        <Button isOff={task.isBusy} act={() => task.run(() => work().then(setResult))}>
          {label}
        </Button>
      )}
      {task.alert}
    </span>
  );
}

/** Something that only the user can decide. Its children are the answers. */
export function Question({ text, children }: RenderableProps<{ text: string }>): VNode {
  useEffect(() => {
    LAST_WORD.value = undefined;
  }, []);
  return (
    <div class="asking" role="alert" ref={useInSight<HTMLDivElement>()}>
      <p>{text}</p>
      <p class="actions">{children}</p>
    </div>
  );
}

interface ConfirmProps {
  readonly text: string;
  readonly yes: string;
  readonly act: () => void;
  readonly cancel: () => void;
}

/** For what cannot be undone. */
export function Confirm({ text, yes, act, cancel }: ConfirmProps): VNode {
  return (
    <Question text={text}>
      <Button act={cancel}>Cancel</Button>
      <Button look="button" act={act}>
        {yes}
      </Button>
    </Question>
  );
}

interface KeyProps {
  readonly label?: string;
  readonly submit?: string;
  readonly known?: string;
  readonly use: (key: string) => Promise<unknown>;
}

export function KeyForm({ label = "Your publisher key", submit = "Sign in", known, use }: KeyProps): VNode {
  const task = useTask();
  return (
    <Form submit={(values) => task.run(() => use(String(values.get("key")).trim()))}>
      <div class="fields search">
        <Input label={label} name="key" type="password" required defaultValue={known} />
        <Submit task={task}>{submit}</Submit>
      </div>
      {task.alert}
    </Form>
  );
}
