// What a page tells its user.

import { type ComponentChildren, Fragment, type RefObject, type RenderableProps, type VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Finding } from "#core/browser.ts";
import { Failure, failureText } from "../failure.ts";
import { Button } from "./controls.tsx";

/** Brings an element into sight when it appears, and whenever `cause` changes. On a phone it is often below the fold. */
export function useInSight<Target extends Element>(cause: unknown = true): RefObject<Target | null> {
  const own = useRef<Target>(null);
  useEffect(() => void (cause && own.current?.scrollIntoView({ block: "nearest" })), [cause]);
  return own;
}

export function Warning({ look, children }: RenderableProps<{ look: "warning" | "error" }>): VNode {
  return (
    <p class={`${look} alerting`} role="alert" ref={useInSight<HTMLParagraphElement>()}>
      {children}
    </p>
  );
}

/** With the ways on that the server offers. */
export function Alert({ error }: { readonly error: unknown }): VNode {
  return (
    <Warning look="error" key={String(error)}>
      {failureText(error)}
      {error instanceof Failure &&
        error.links.map(({ label, url }) => (
          <Fragment key={url}>
            {" "}
            <a href={url}>{label}</a>.
          </Fragment>
        ))}
    </Warning>
  );
}

export interface RetryProps {
  readonly error: unknown;
  readonly retry: () => void;
}

export function Retry({ error, retry }: RetryProps): VNode {
  return (
    <>
      <Alert error={error} />
      <Button act={retry}>Try again</Button>
    </>
  );
}

export interface FindingsProps {
  readonly findings: readonly Finding[];
  /** What follows a finding's message. */
  readonly after?: (finding: Finding, index: number) => ComponentChildren;
}

export function FindingList({ findings, after }: FindingsProps): VNode {
  return (
    <ul class="findings">
      {findings.map((finding, index) => (
        <li key={index} class={finding.severity}>
          <b>{finding.severity}</b> <span class="said">{finding.message}</span> {after?.(finding, index)}
        </li>
      ))}
    </ul>
  );
}
