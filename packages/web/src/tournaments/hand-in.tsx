import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { LIMITS } from "#core/browser.ts";
import { call, type Pass } from "../api.ts";
import { builderUrl } from "../armies/terms.ts";
import { jsonOf } from "../builder/army.ts";
import { allStored, newId, onStoredChange, type Saved } from "../builder/saved.ts";
import { Failure, failureText } from "../failure.ts";
import { armyBytesOf, type GivenFile } from "../files/given.ts";
import { type Memory, storedMemory } from "../memory.ts";
import { Input, Select } from "../widgets/controls.tsx";
import { DropZone, onlyArmy } from "../widgets/drop-zone.tsx";
import { LAST_WORD } from "../widgets/last-word.tsx";
import { useInSight } from "../widgets/said.tsx";
import { Form, Submit, useTask } from "../widgets/tasks.tsx";
import { chosenBuilt, FROM_BUILDER } from "./chosen.ts";
import { WATCHED } from "./parts.tsx";
import { workingCopy } from "./working-copy.ts";

/** It is kept until a hand-in succeeds, so that only a request whose answer was lost counts as the same again. */
const REQUEST_KEY: Memory<string> = storedMemory("sessionStorage", "hand-in-key");
let requestKey: string | undefined = REQUEST_KEY.recall();
/** The name in a request whose answer was lost. */
const UNANSWERED: Memory<string> = storedMemory("sessionStorage", "unanswered-name");

interface HandInProps {
  /** Whose list it replaces, if anyone's. */
  readonly pass?: Pass & { readonly player: string; readonly handedInAt?: string };
  /** For the organiser, who hands in for a player. */
  readonly organiserKey?: string;
  readonly onEntered?: (pass: Pass, player: string) => void;
}

function refusalText(error: unknown, isReplacing: boolean, wasOnline: boolean): string {
  const why = failureText(error);
  if (wasOnline && error instanceof Failure && error.status === undefined)
    return `Not confirmed. ${why} The list may have arrived all the same: ${isReplacing ? "press “Replace the list” again" : "try again with the same name"}.`;
  return isReplacing ? `Not replaced: the entry keeps its earlier list. ${why}` : `Not handed in. ${why}`;
}

function savedText({ army, points, savedAt }: Saved): string {
  return `${army.name}, ${army.faction ? `${army.faction.name}, ` : ""}${points ? `${points} points, ` : ""}${new Date(savedAt).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}`;
}

export function HandIn({ pass, organiserKey, onEntered }: HandInProps): VNode {
  const { watch, tournament } = useContext(WATCHED);
  const sent = organiserKey ? undefined : FROM_BUILDER.recall();
  const [task, chosen] = [useTask(), useSignal(sent ? chosenBuilt(sent) : undefined)];
  const lastStep = useInSight<HTMLParagraphElement>(chosen.value ?? false);
  const [stored = [], setStored] = useState(allStored);
  useEffect(() => onStoredChange(() => setStored(allStored())), []);
  const mine = stored.flatMap(({ id, saved }) =>
    saved?.army.ruleset.uid === tournament.ruleset ? { id, saved } : [],
  );
  const take = (files: Promise<readonly GivenFile[]>): void =>
    task.run(async () => {
      const file = await onlyArmy(files);
      chosen.value = { label: () => file.name, bytes: () => armyBytesOf(file) };
    });
  const replace = async (own: Pass, body: Uint8Array, replaces = ""): Promise<Pass> => {
    await call("PUT /v1/tournaments/{id}/entries/{entry}", {
      id: tournament.id,
      entry: own.id,
      query: { replaces },
      bearer: own.token,
      body,
    });
    return own;
  };
  const enter = async (player: string, body: Uint8Array): Promise<Pass> => {
    const earlier = UNANSWERED.recall();
    UNANSWERED.keep(undefined);
    if (earlier !== undefined && earlier !== player.trim()) {
      await watch.refresh();
      if (watch.entries.value.some((entry) => entry.player === earlier))
        throw new Failure(
          `There is an entry for “${earlier}”, which may be your first try. Hand in under that name to get its link, or press again to make a second entry.`,
        );
    }
    requestKey ??= newId() + newId();
    REQUEST_KEY.keep(requestKey);
    const given = {
      id: tournament.id,
      query: { player },
      headers: { "idempotency-key": requestKey },
      bearer: organiserKey,
      body,
    };
    const entered = await call("POST /v1/tournaments/{id}/entries", given).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      if (error.status === undefined) UNANSWERED.keep(player.trim());
      // An earlier try arrived, with another list, and the refusal has its private link.
      const link = new URLSearchParams(error.links[0]?.url.split("#")[1]);
      const [id, token] = [link.get("entry"), link.get("token")];
      if (!id || !token) throw error;
      return { id, token, superseded: true };
    });
    if (entered.superseded) await replace(entered, body);
    requestKey = undefined;
    REQUEST_KEY.keep(undefined);
    return entered;
  };
  const handIn = async (player: string): Promise<void> => {
    const army = chosen.value;
    if (!army) throw new Failure("First build an army, or choose one.");
    const bytes = await army.bytes();
    const wasOnline = navigator.onLine;
    const entered = await (pass ? replace(pass, bytes, pass.handedInAt) : enter(player, bytes)).catch(
      (error) => {
        LAST_WORD.value = { text: refusalText(error, pass !== undefined, wasOnline), look: "error" };
        void watch.refresh();
      },
    );
    if (!entered) return;
    LAST_WORD.value = { text: `Done: the list is ${pass ? "replaced" : "handed in"}.`, look: "good" };
    const copy = army.id === undefined ? undefined : { army: army.id, json: new TextDecoder().decode(bytes) };
    if (!organiserKey) workingCopy(entered.id).keep(copy);
    onEntered?.(entered, player);
    FROM_BUILDER.keep(undefined);
    chosen.value = undefined;
    await watch.refresh();
    const handedInAt = watch.entries.value.find(({ id }) => id === entered.id)?.handedInAt;
    if (copy && !watch.failure.value) workingCopy(entered.id).keep({ ...copy, handedInAt });
    document.getElementById("own-entry")?.focus();
  };
  return (
    <Form submit={(values) => task.run(() => handIn(String(values.get("player") ?? "")))}>
      <DropZone
        name="list"
        label={
          chosen.value ? <b>{chosen.value.label()} is chosen, but not yet handed in.</b> : "Drop a .twa here"
        }
        take={take}
      >
        {!organiserKey && !chosen.value && !watch.isGuest && (
          <a
            class={pass ? "button quiet" : "button"}
            href={builderUrl(tournament.ruleset, { tournament: tournament.id })}
          >
            Build {pass ? "a new" : "an"} army
          </a>
        )}
      </DropZone>
      <div class="fields">
        {mine.length > 0 && !organiserKey && (
          <Select
            label="Or one of My armies"
            value={mine.find(({ id }) => id === chosen.value?.id)?.id ?? ""}
            choices={[["", "Choose…"], ...mine.map(({ id, saved }) => [id, savedText(saved)] as const)]}
            choose={(id) => {
              const saved = mine.find((each) => each.id === id)?.saved;
              chosen.value = saved && chosenBuilt({ json: jsonOf(saved.army), id, at: saved.savedAt });
            }}
          />
        )}
        {!pass && (
          <Input
            label={organiserKey ? "The player's name" : "Your name, as others will see it"}
            name="player"
            required
            maxLength={LIMITS.nameLength}
          />
        )}
      </div>
      {task.alert}
      <p class="actions alerting" ref={lastStep}>
        <Submit task={task}>{pass ? `Replace the list of ${pass.player}` : "Hand in"}</Submit>
      </p>
    </Form>
  );
}
