import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "#core/browser.ts";
import { builderUrl, posting, withQuery } from "../armies/terms.ts";
import { as, entryPath, type Pass, type Tournament, tournamentPath } from "../armies/tournaments.ts";
import { allStored, newId, onStoredChange } from "../builder/saved.ts";
import { Failure, failureText } from "../failure.ts";
import { type Memory, visitMemory } from "../memory.ts";
import { request, requestJson } from "../request.ts";
import { Field, FileButton } from "../widgets.tsx";
import { chosenBuilt, chosenFile, chosenSaved, FROM_BUILDER } from "./chosen.ts";
import { LAST_WORD } from "./last-word.tsx";
import { Form, type OfWatch, Submit, useTask } from "./parts.tsx";
import { workingCopy } from "./working-copy.ts";

/** It is kept until a hand-in succeeds, so that only a request whose answer was lost counts as the same again. */
const REQUEST_KEY: Memory<string> = visitMemory("hand-in-key");
let requestKey: string | undefined = REQUEST_KEY.recall();
/** The name in a request whose answer was lost. */
const UNANSWERED: Memory<string> = visitMemory("unanswered-name");

interface HandInProps extends OfWatch {
  readonly tournament: Tournament;
  /** Whose list it replaces, if anyone's. */
  readonly pass?: Pass & { readonly player: string; readonly handedInAt?: string };
  /** For the organiser, who hands in for a player. */
  readonly organiserKey?: string;
  readonly onEntered?: (pass: Pass, player: string) => void;
}

function refusalText(error: unknown, isReplacing: boolean): string {
  const why = failureText(error);
  if (error instanceof Failure && error.status === undefined)
    return `${why} The list may have arrived all the same: ${isReplacing ? "press “Replace the list” again" : "try again with the same name"}.`;
  return isReplacing ? `Not replaced: the entry keeps its earlier list. ${why}` : `Not handed in. ${why}`;
}

export function HandIn({ watch, tournament, pass, organiserKey, onEntered }: HandInProps): VNode {
  const sent = organiserKey ? undefined : FROM_BUILDER.recall();
  const [task, chosen, isOver] = [
    useTask(),
    useSignal(sent ? chosenBuilt(sent) : undefined),
    useSignal(false),
  ];
  const [stored, setStored] = useState(allStored);
  useEffect(() => onStoredChange(() => setStored(allStored())), []);
  const mine =
    stored?.flatMap(({ id, saved }) =>
      saved?.army.ruleset.uid === tournament.ruleset ? { id, saved } : [],
    ) ?? [];
  const take = (files: FileList | null | undefined): void =>
    task.run(async () => {
      const [file, other] = files ?? [];
      if (!file || other) throw new Failure("Give one army.");
      chosen.value = chosenFile(file);
    });
  const drag = (event: DragEvent): void => {
    event.preventDefault();
    isOver.value = event.type === "dragover";
    if (event.type === "drop") take(event.dataTransfer?.files);
  };
  const replace = async (own: Pass, post: RequestInit, replaces = ""): Promise<Pass> => {
    await request(
      withQuery(entryPath(tournament.id, own.id), { replaces }),
      as(own.token, { ...post, method: "PUT" }),
    );
    return own;
  };
  const enter = async (player: string, post: RequestInit): Promise<Pass> => {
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
    const headers = { ...post.headers, "idempotency-key": requestKey };
    const entered = await requestJson<Pass & { superseded?: true }>(
      withQuery(`${tournamentPath(tournament.id)}/entries`, { player }),
      as(organiserKey, { ...post, headers }),
    ).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      if (error.status === undefined) UNANSWERED.keep(player.trim());
      // An earlier try arrived, with another list, and the refusal has its private link.
      const link = new URLSearchParams(error.links[0]?.url.split("#")[1]);
      const [id, token] = [link.get("entry"), link.get("token")];
      if (!id || !token) throw error;
      return { id, token, superseded: true };
    });
    if (entered.superseded) await replace(entered, post);
    requestKey = undefined;
    REQUEST_KEY.keep(undefined);
    return entered;
  };
  const handIn = async (player: string): Promise<void> => {
    const army = chosen.value;
    if (!army) throw new Failure("First build an army, or choose one.");
    const bytes = await army.bytes();
    const post = posting(bytes);
    const entered = await (pass ? replace(pass, post, pass.handedInAt) : enter(player, post)).catch(
      (error) => {
        LAST_WORD.value = { text: refusalText(error, pass !== undefined), look: "error" };
        void watch.refresh();
      },
    );
    if (!entered) return;
    LAST_WORD.value = {
      text: pass ? "Done: the list is replaced." : "Done: the list is handed in.",
      look: "good",
    };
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
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the file input inside it is the keyboard's way. */}
      <div class={isOver.value ? "drop over" : "drop"} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
        <span role="status">
          {chosen.value ? (
            <b class="good">{chosen.value.label()} is chosen, but not yet handed in.</b>
          ) : (
            "Drop a .twa here"
          )}
        </span>
        <span class="actions">
          {!organiserKey && !chosen.value && !watch.isGuest && (
            <a
              class={pass ? "button quiet" : "button"}
              href={builderUrl(tournament.ruleset, { tournament: tournament.id })}
            >
              Build {pass ? "a new" : "an"} army
            </a>
          )}
          <FileButton take={take} />
        </span>
      </div>
      <div class="fields">
        {mine.length > 0 && !organiserKey && (
          <Field label="Or one of My armies">
            {(id) => (
              <select
                id={id}
                value={mine.find((army) => army.id === chosen.value?.id)?.id ?? ""}
                onChange={({ currentTarget }) => {
                  const picked = mine.find((army) => army.id === currentTarget.value);
                  chosen.value = picked && chosenSaved(picked.id, picked.saved);
                }}
              >
                <option value="">Choose…</option>
                {mine.map(({ id: value, saved: { army, points, savedAt } }) => (
                  <option key={value} value={value}>
                    {army.name}, {points} points,{" "}
                    {new Date(savedAt).toLocaleString([], { dateStyle: "short", timeStyle: "short" })}
                  </option>
                ))}
              </select>
            )}
          </Field>
        )}
        {!pass && (
          <Field label={organiserKey ? "The player's name" : "Your name, as others will see it"}>
            {(id) => (
              <input id={id} name="player" required maxLength={LIMITS.nameLength} autocomplete="off" />
            )}
          </Field>
        )}
      </div>
      {task.alert}
      <p class="actions">
        <Submit task={task}>{pass ? `Replace the list of ${pass.player}` : "Hand in"}</Submit>
      </p>
    </Form>
  );
}
