// Requests that a user begins, and how they end.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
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

interface FormProps {
  readonly submit: (values: FormData) => void;
  readonly children: ComponentChildren;
}

export function Form({ submit, children }: FormProps): VNode {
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

export function Submit({ task, children }: { task: Task; children: ComponentChildren }): VNode {
  return (
    <button type="submit" class="button" aria-disabled={task.isBusy || undefined}>
      {task.isBusy ? "Waiting for the server…" : children}
    </button>
  );
}

interface ActionProps {
  readonly label: string;
  readonly work: () => Promise<VNode>;
}

/** A button whose result takes its place. After a failure it stays, to be pressed again. */
export function Action({ label, work }: ActionProps): VNode {
  const [task, result, slot] = [useTask(), useSignal<VNode>(), useRef<HTMLSpanElement>(null)];
  const act = async (): Promise<void> => {
    result.value = await work();
  };
  useEffect(() => slot.current?.querySelector("a")?.focus(), [result.value]);
  return (
    <span ref={slot}>
      {result.value ?? (
        <Button isOff={task.isBusy} act={() => task.run(act)}>
          {label}
        </Button>
      )}
      {task.alert}
    </span>
  );
}

interface QuestionProps {
  readonly text: string;
  readonly children: ComponentChildren;
}

/** Something that only the user can decide. Its children are the answers. */
export function Question({ text, children }: QuestionProps): VNode {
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
