import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useContext, useRef } from "preact/hooks";
import { call } from "../api.ts";
import { DOUBLE_TAP_MS } from "../second-tap.ts";
import { Button } from "../widgets/controls.tsx";
import { CopiedLink } from "../widgets/copied-link.tsx";
import { LAST_WORD } from "../widgets/last-word.tsx";
import { Confirm, useTask } from "../widgets/tasks.tsx";
import { HandIn } from "./hand-in.tsx";
import { privateLink } from "./own-entry.tsx";
import { WATCHED } from "./parts.tsx";
import { TermsForm } from "./terms-form.tsx";
import type { TypedTerms } from "./typed-terms.ts";

type OpenPanel = "terms" | "late" | "reveal" | "delete";

const INVITED_TO = {
  open: "hand in a list",
  closed: "see who has entered",
  revealed: "read every list",
} as const;

export function Organiser({ organiserKey }: { readonly organiserKey: string }): VNode {
  const { watch, tournament } = useContext(WATCHED);
  const [task, opened, link, said] = [useTask(), useSignal<OpenPanel>(), useSignal(""), useSignal("")];
  const entries = watch.entries.value;
  const openedAt = useRef(0);
  const open = (what?: OpenPanel) => (): void => {
    // The second half of a double tap would close it again.
    if (what && what === opened.value && performance.now() - openedAt.current < DOUBLE_TAP_MS) return;
    openedAt.current = performance.now();
    [opened.value, said.value, link.value] = [what === opened.value ? undefined : what, "", ""];
  };
  const own = { id: tournament.id, bearer: organiserKey };
  const telling = async (sent: Promise<unknown>, done: string): Promise<void> => {
    await sent.catch((error) => {
      void watch.refresh();
      throw error;
    });
    opened.value = undefined;
    LAST_WORD.value = { text: done, look: "good" };
    await watch.refresh();
  };
  const change = (body: TypedTerms, done: string): Promise<void> =>
    telling(call("PATCH /v1/tournaments/{id}", { ...own, body }), done);
  const remove = async (): Promise<void> => {
    await call("DELETE /v1/tournaments/{id}", own);
    location.assign("/tournaments#deleted");
  };
  return (
    <section class="card">
      <h2>You organise this</h2>
      <CopiedLink
        label={`The invitation. Whoever has it can ${INVITED_TO[tournament.state]}.`}
        url={tournament.url}
      />
      <p class="actions">
        <Button act={open("terms")}>Change the terms</Button>
        <Button act={open("late")}>Hand in for a player</Button>
        {entries.some(({ status }) => status === "undetermined") && (
          <Button act={() => task.run(() => change({ rejudge: true }, "Every list is being judged again."))}>
            Judge all again
          </Button>
        )}
        {tournament.state !== "revealed" && <Button act={open("reveal")}>Reveal now</Button>}
        <Button act={open("delete")}>Delete</Button>
        <Button look="link" act={() => watch.signOut()}>
          Sign out
        </Button>
      </p>
      <p role="status" class="good">
        {said.value}
      </p>
      {opened.value === "terms" && (
        <TermsForm current={tournament} entries={entries} save={(terms) => change(terms, "Saved.")} />
      )}
      {opened.value === "late" && (
        <HandIn
          organiserKey={organiserKey}
          onEntered={(pass, player) => {
            said.value = `Handed in for ${player}.`;
            [link.value, opened.value] = [privateLink(tournament, pass), undefined];
          }}
        />
      )}
      {link.value && (
        <CopiedLink label="Send this to that player alone. It is not shown again." url={link.value} />
      )}
      {opened.value === "reveal" && (
        <Confirm
          text={`Everyone with the invitation will see every list${tournament.state === "open" ? ", and the handing in ends now" : ""}. This cannot be undone.`}
          yes="Reveal the lists"
          act={() =>
            task.run(() => telling(call("POST /v1/tournaments/{id}/reveal", own), "The lists are revealed."))
          }
          cancel={open()}
        />
      )}
      {opened.value === "delete" && (
        <Confirm
          text="The tournament and all its lists will be deleted. This cannot be undone."
          yes="Delete the tournament"
          act={() => task.run(remove)}
          cancel={open()}
        />
      )}
      {task.alert}
    </section>
  );
}
