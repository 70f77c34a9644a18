import type { VNode } from "preact";
import { useContext, useMemo, useRef, useState } from "preact/hooks";
import { Failure } from "../../failure.ts";
import { Button } from "../../widgets/controls.tsx";
import { CopiedLink } from "../../widgets/copied-link.tsx";
import { QrCode } from "../../widgets/qr-code.tsx";
import { Confirm, useTask } from "../../widgets/tasks.tsx";
import { startSharing, stopSharing, TROUBLES } from "../carrier.ts";
import { addressOfLink, hasReachedServer, linkOf, type PrivateLink } from "../private-link.ts";
import { announceStored, FULL, partMemory } from "../saved.ts";
import { BUILDER } from "./parts.tsx";
import { useStored } from "./stored.ts";

export function reachText(hasReached: boolean): string {
  return hasReached ? "This version has reached the server." : "This version is not on the server yet.";
}

/** Makes, shows and ends the open army's private link. */
export function PrivateLinkControl(): VNode {
  const { bench, keeper } = useContext(BUILDER);
  useStored();
  const [task, status] = [useTask(), useRef<HTMLParagraphElement>(null)];
  const [hasStopped, setStopped] = useState(false);
  const [army, link] = [bench.army.value, linkOf(keeper.id)];
  const hasReached = link !== undefined && hasReachedServer(keeper.id, army, link);
  const send = async (): Promise<void> => {
    keeper.save();
    if (keeper.state.value !== "saved") throw new Failure(FULL);
    setStopped(false);
    await startSharing(keeper.id, army);
    status.current?.focus();
  };
  const stopped = (): void => {
    setStopped(true);
    status.current?.focus();
  };
  return (
    <div class="keeping">
      <h3 class="section">A private link, for your other devices</h3>
      <p role="status" tabIndex={-1} ref={status} class={link && (hasReached ? "good" : "warning")}>
        {link
          ? reachText(hasReached)
          : hasStopped
            ? "The army is deleted from the server, and its link has ended. It stays in this browser."
            : "It keeps this army on the server, and carries your changes between your devices. It needs no account."}
      </p>
      {link && link.version > 0 && (
        <ShownLink url={addressOfLink(link)} hasEntry={Boolean(army.tournament)} />
      )}
      <div class="actions">
        {!hasReached && (
          <Button isOff={task.isBusy} act={() => task.run(send)}>
            {link ? "Send it now" : "Make a private link"}
          </Button>
        )}
        {link && <StopSharing link={link} onStopped={stopped} />}
      </div>
      {task.alert}
    </div>
  );
}

function ShownLink({ url, hasEntry }: { readonly url: string; readonly hasEntry: boolean }): VNode {
  return (
    <>
      <CopiedLink
        label={`Your private link. Whoever has it can see and change this army${hasEntry ? " and its tournament entry" : ""}.`}
        copy="Copy the private link"
        url={url}
      />
      <QrCode text={url} label="QR code of the private link" />
    </>
  );
}

export function StopSharing({
  link,
  onStopped,
}: Readonly<{ link: PrivateLink; onStopped: () => void }>): VNode {
  const task = useTask();
  const [isAsked, ask] = useState(false);
  return (
    <>
      <Button isOff={task.isBusy} act={() => ask(true)}>
        Stop sharing
      </Button>
      {isAsked && (
        <Confirm
          text="The army will be deleted from the server, and the link will end. Each device keeps what it has."
          yes="Delete it from the server"
          act={() => task.run(() => stopSharing(link).then(onStopped))}
          cancel={() => ask(false)}
        />
      )}
      {task.alert}
    </>
  );
}

/** What has befallen an army's link, as items of a list of findings. */
export function LinkNews({ id, news }: Readonly<{ id: string; news: string | undefined }>): VNode {
  const trouble = TROUBLES.value.get(id);
  const dismiss = (): void => {
    partMemory("news", id).keep(undefined);
    announceStored();
  };
  return (
    <>
      {news && (
        <li class="warning">
          <span class="said">{news}</span>{" "}
          <Button look="link" act={dismiss}>
            Dismiss
          </Button>
        </li>
      )}
      {trouble && (
        <li class="warning">
          <span class="said">
            Its private link is not up to date, and is tried again by itself. {trouble}
          </span>
        </li>
      )}
    </>
  );
}

/** The same, where nothing else follows storage. */
export function LinkNotices({ id }: { readonly id: string }): VNode {
  const news = useMemo(partMemory<string>("news", id).recall, [useStored()]);
  return <LinkNews id={id} news={news} />;
}
