import type { Signal } from "@preact/signals";
import type { InputHTMLAttributes, RenderableProps, TextareaHTMLAttributes, VNode } from "preact";
import { useId } from "preact/hooks";

interface ButtonProps {
  readonly act: () => void;
  readonly look?: "button" | "button quiet" | "link" | "tool" | `tool to-${string}` | `verdict ${string}`;
  /** For one whose text does not say enough by itself. */
  readonly label?: string;
  readonly id?: string;
  readonly isOff?: boolean;
  readonly "aria-current"?: true;
}

/** A button that was truly disabled would lose the focus. */
export function Button({ act, look, label, isOff, ...rest }: RenderableProps<ButtonProps>): VNode {
  return (
    <button
      type="button"
      class={look ?? "button quiet"}
      {...rest}
      aria-label={label}
      aria-disabled={isOff || undefined}
      onClick={() => isOff || act()}
    />
  );
}

/** One of the tools under a row. Its label names the row, which its text does not. */
export function RowTool({ text, of, act }: Readonly<{ text: string; of: string; act: () => void }>): VNode {
  return (
    <Button look="tool" label={`${text} ${of}`} act={act}>
      {text}
    </Button>
  );
}

interface FieldProps {
  readonly label: string;
  readonly id?: string;
  readonly isWide?: boolean;
}

/** Of its children, the one with this id is labelled. */
export function Field({ label, id, isWide, children }: RenderableProps<FieldProps>): VNode {
  return (
    <div class={isWide ? "wide" : undefined}>
      <label for={id}>{label}</label>
      {children}
    </div>
  );
}

export interface TypedProps extends FieldProps {
  /** Hears the whole text at each keystroke. */
  readonly enter?: (text: string) => void;
}

type InputProps = TypedProps & InputHTMLAttributes;

/** Its children follow the input. */
export function Input({ label, id, isWide, enter, children, ...rest }: InputProps): VNode {
  const made = useId();
  return (
    <Field label={label} id={id ?? made} isWide={isWide}>
      <input
        id={id ?? made}
        autocomplete="off"
        onInput={(event) => enter?.(event.currentTarget.value)}
        {...rest}
      />
      {children}
    </Field>
  );
}

export function TextArea({ label, enter, ...rest }: TypedProps & TextareaHTMLAttributes): VNode {
  const made = useId();
  const { id = made } = rest;
  return (
    <Field label={label} id={id} isWide>
      <textarea id={id} onInput={(event) => enter?.(event.currentTarget.value)} {...rest} />
    </Field>
  );
}

export type Labelled = readonly [value: string | number, label: string | number];

interface SelectProps extends FieldProps {
  readonly name?: string;
  readonly value: string | number;
  /** A bare value is its own label. */
  readonly choices: readonly (Labelled | string | number)[];
  readonly choose: (value: string) => void;
}

/** It always shows the value in force, even one that its choices lack. */
export function Select({ name, value, choices, choose, ...field }: SelectProps): VNode {
  const made = useId();
  const { id = made } = field;
  const all = choices.map((each): Labelled => (typeof each === "object" ? each : [each, each]));
  if (!all.some(([each]) => String(each) === String(value))) all.push([value, value]);
  return (
    <Field {...field} id={id}>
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
    </Field>
  );
}

export function Tick({ state, children }: RenderableProps<{ state: Signal<boolean> }>): VNode {
  const toggle = (): void => {
    state.value = !state.value;
  };
  return (
    <label>
      <input type="checkbox" autocomplete="off" checked={state.value} onChange={toggle} /> {children}
    </label>
  );
}
