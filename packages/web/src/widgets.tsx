// The controls that the builder and the tournaments' pages share.

import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { Failure, failureText } from "./failure.ts";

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

/** It brings itself into sight, with the ways on that the server offers. */
export function Alert({ error }: { readonly error: unknown }): VNode {
  const own = useRef<HTMLParagraphElement>(null);
  useEffect(() => own.current?.scrollIntoView({ block: "nearest" }), [String(error)]);
  return (
    <p class="error alerting" role="alert" ref={own}>
      {failureText(error)}
      {error instanceof Failure &&
        error.links.map(({ label, url }) => (
          <Fragment key={url}>
            {" "}
            <a href={url}>{label}</a>.
          </Fragment>
        ))}
    </p>
  );
}

export function Field({
  label,
  isWide,
  children,
}: {
  readonly label: string;
  readonly isWide?: boolean;
  readonly children: (id: string) => ComponentChildren;
}): VNode {
  const id = useId();
  return (
    <div class={isWide ? "wide" : undefined}>
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

/** It is emptied after each choice, so that the same file can be chosen again. */
export function FileButton({
  id,
  take,
}: {
  readonly id?: string;
  readonly take: (files: FileList | null) => void;
}): VNode {
  return (
    <label class="button quiet">
      Choose a file
      <input
        id={id}
        type="file"
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
