import type { Signal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes, TextareaHTMLAttributes, VNode } from "preact";
import { useId } from "preact/hooks";

interface ButtonProps {
  readonly act: () => void;
  readonly look?: "button" | "button quiet" | "tool" | "link";
  /** For one whose text does not say enough by itself. */
  readonly label?: string;
  readonly id?: string;
  readonly isOff?: boolean;
  readonly children: ComponentChildren;
}

/** A button that was truly disabled would lose the focus. */
export function Button({ act, look = "button quiet", label, id, isOff, children }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={look}
      id={id}
      aria-label={label}
      aria-disabled={isOff || undefined}
      onClick={() => isOff || act()}
    >
      {children}
    </button>
  );
}

interface FieldProps {
  readonly label: string;
  readonly id?: string;
  readonly isWide?: boolean;
  readonly children: (id: string) => ComponentChildren;
}

export function Field({ label, id, isWide, children }: FieldProps): VNode {
  const made = useId();
  return (
    <div class={isWide ? "wide" : undefined}>
      <label for={id ?? made}>{label}</label>
      {children(id ?? made)}
    </div>
  );
}

export interface TypedProps extends Omit<FieldProps, "children"> {
  /** Hears the whole text at each keystroke. */
  readonly enter?: (text: string) => void;
}

type InputProps = TypedProps & InputHTMLAttributes;

/** Its children follow the input. */
export function Input({ label, id, isWide, enter, children, ...rest }: InputProps): VNode {
  return (
    <Field label={label} id={id} isWide={isWide}>
      {(id) => (
        <>
          <input
            id={id}
            autocomplete="off"
            onInput={(event) => enter?.(event.currentTarget.value)}
            {...rest}
          />
          {children}
        </>
      )}
    </Field>
  );
}

export function TextArea({ label, enter, ...rest }: TypedProps & TextareaHTMLAttributes): VNode {
  return (
    <Field label={label} isWide>
      {(id) => <textarea id={id} onInput={(event) => enter?.(event.currentTarget.value)} {...rest} />}
    </Field>
  );
}

export type Labelled = readonly [value: string | number, label: string | number];

interface SelectProps extends Omit<FieldProps, "children"> {
  readonly name?: string;
  readonly value: string | number;
  /** A bare value is its own label. */
  readonly choices: readonly (Labelled | string | number)[];
  readonly choose: (value: string) => void;
}

/** It always shows the value in force, even one that its choices lack. */
export function Select({ name, value, choices, choose, ...field }: SelectProps): VNode {
  const all = choices.map((each): Labelled => (typeof each === "object" ? each : [each, each]));
  if (!all.some(([each]) => String(each) === String(value))) all.push([value, value]);
  return (
    <Field {...field}>
      {(id) => (
        <select
          id={id}
          name={name}
          value={value}
          autocomplete="off"
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {all.map(([each, label]) => (
            <option key={each} value={each}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface TickProps {
  readonly id: string;
  readonly state: Signal<boolean>;
  readonly children: string;
}

export function Tick({ id, state, children }: TickProps): VNode {
  const toggle = (): void => {
    state.value = !state.value;
  };
  return (
    <label>
      <input id={id} type="checkbox" autocomplete="off" checked={state.value} onChange={toggle} /> {children}
    </label>
  );
}
