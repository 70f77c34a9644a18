import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { as, sending, type Tournament, tournamentPath } from "../armies/tournaments.ts";
import { request } from "../request.ts";
import { DOUBLE_TAP_MS } from "../second-tap.ts";
import { Button } from "../widgets.tsx";
import { HandIn } from "./hand-in.tsx";
import { LAST_WORD } from "./last-word.tsx";
import { privateLink } from "./own-entry.tsx";
import { CopiedLink, type OfWatch, Question, useTask } from "./parts.tsx";
import { TermsForm } from "./terms-form.tsx";

type Opened = "terms" | "late" | "reveal" | "delete";

const INVITED_TO = {
  open: "hand in a list",
  closed: "see who has entered",
  revealed: "read every list",
} as const;

export function Organiser({
  watch,
  tournament,
  organiserKey,
}: OfWatch & { readonly tournament: Tournament; readonly organiserKey: string }): VNode {
  const [task, opened, link, said] = [useTask(), useSignal<Opened>(), useSignal(""), useSignal("")];
  const openedAt = useRef(0);
  const open = (what?: Opened) => (): void => {
    // The second half of a double tap would close it again.
    if (what && what === opened.value && performance.now() - openedAt.current < DOUBLE_TAP_MS) return;
    openedAt.current = performance.now();
    [opened.value, said.value, link.value] = [what === opened.value ? undefined : what, "", ""];
  };
  const call = async (method: string, path: string, done: string, body?: object): Promise<void> => {
    await request(tournamentPath(tournament.id) + path, as(organiserKey, sending(method, body))).catch(
      (error) => {
        void watch.refresh();
        throw error;
      },
    );
    if (method === "DELETE") return location.assign("/tournaments#deleted");
    opened.value = undefined;
    LAST_WORD.value = { text: done, look: "good" };
    await watch.refresh();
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
        {watch.entries.value.some(({ status }) => status === "undetermined") && (
          <Button
            act={() =>
              task.run(() => call("PATCH", "", "Every list is being judged again.", { rejudge: true }))
            }
          >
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
        <TermsForm
          current={tournament}
          entries={watch.entries.value}
          save={(terms) => call("PATCH", "", "Saved.", terms)}
        />
      )}
      {opened.value === "late" && (
        <HandIn
          watch={watch}
          tournament={tournament}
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
        <Question
          text={`Everyone with the invitation will see every list${tournament.state === "open" ? ", and the handing in ends now" : ""}. This cannot be undone.`}
          yes="Reveal the lists"
          act={() => task.run(() => call("POST", "/reveal", "The lists are revealed."))}
          cancel={open()}
        />
      )}
      {opened.value === "delete" && (
        <Question
          text="The tournament and all its lists will be deleted. This cannot be undone."
          yes="Delete the tournament"
          act={() => task.run(() => call("DELETE", "", ""))}
          cancel={open()}
        />
      )}
      {task.alert}
    </section>
  );
}
