import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { plural, revisionText } from "#core/browser.ts";
import { builderUrl } from "../../armies/terms.ts";
import { saveFile } from "../../files/save.ts";
import { type Memory, storedMemory } from "../../memory.ts";
import { Button, RowTool } from "../../widgets/controls.tsx";
import {
  allStored,
  deleteStored,
  newId,
  onStoredChange,
  readStored,
  type Saved,
  type StoredArmyText,
  savedNow,
  writeStored,
} from "../saved.ts";
import { downloadTwa } from "./share.tsx";

const FULL: string =
  "This browser's storage is full, so nothing was saved. Download and delete some armies to make room.";

/** They can be put back until the tab is closed. */
const DELETED: Memory<readonly StoredArmyText[]> = storedMemory("sessionStorage", "deleted-armies");

function nameOf({ saved }: StoredArmyText): string {
  return saved ? saved.army.name || "Unnamed army" : "An army that cannot be read";
}

function factsOf({ army, points, savedAt }: Saved): string {
  const when = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const total = army.size || points ? `${points ?? "?"} / ${army.size} points · ` : "";
  return `${total}${plural(army.units.length, "unit")} · ${when}`;
}

/** With a `uid`, only that ruleset's, and nothing at all if there are none. */
export function MyArmies({ uid }: { readonly uid?: string }): VNode | false {
  const [all, setAll] = useState(allStored);
  const [deleted, trouble] = [useSignal(DELETED.recall() ?? []), useSignal("")];
  useEffect(() => deleted.subscribe(DELETED.keep), []);
  const refresh = (): void => setAll(allStored());
  useEffect(() => onStoredChange(refresh), []);
  const write = (id: string, text: string): boolean => {
    const isWritten = writeStored(id, text);
    trouble.value = isWritten ? "" : FULL;
    refresh();
    return isWritten;
  };
  const copy = ({ army, points }: Saved): void =>
    void write(newId(), JSON.stringify(savedNow({ ...army, name: `${army.name} (copy)` }, points)));
  const remove = (stored: StoredArmyText): void => {
    deleteStored(stored.id);
    deleted.value = [...deleted.value.filter(({ id }) => id !== stored.id), stored];
    refresh();
    requestAnimationFrame(() => document.getElementById(`restore-${stored.id}`)?.focus());
  };
  const restore = (stored: StoredArmyText): void => {
    // It may have been saved again since, from a tab that had it open.
    if (write(readStored(stored.id) ? newId() : stored.id, stored.text))
      deleted.value = deleted.value.filter((other) => other !== stored);
  };
  const isShown = ({ saved }: StoredArmyText): boolean => !uid || saved?.army.ruleset.uid === uid;
  const shown = all?.filter(isShown);
  const gone = deleted.value.filter(isShown);
  if (uid && !shown?.length && gone.length === 0) return false;
  return (
    <section>
      <h2 class="section">{uid ? "My armies for this game" : "Saved in this browser"}</h2>
      {!shown && (
        <p class="warning">
          This browser forbids storage, so it keeps no armies. You can still build one, and download it.
        </p>
      )}
      {shown?.length === 0 && <p class="soft">None yet.</p>}
      <p class="error" role="alert">
        {trouble.value}
      </p>
      {gone.map((stored) => (
        <p key={stored.id}>
          Deleted {nameOf(stored)}.{" "}
          <Button look="link" id={`restore-${stored.id}`} act={() => restore(stored)}>
            Put it back
          </Button>
        </p>
      ))}
      <ul class="rows shelf">
        {shown?.map((stored) => {
          const { id, saved, text } = stored;
          const name = nameOf(stored);
          const download = (): void => (saved ? downloadTwa(saved.army) : saveFile("army", "txt", text));
          return (
            <li class="card row" key={id}>
              {saved ? (
                <a class="opener" href={builderUrl(saved.army.ruleset.uid, { army: id })}>
                  <span class="what">
                    <b>{name}</b>
                    <small>
                      {saved.army.faction && `${saved.army.faction.name} · `}
                      {saved.army.ruleset.name}, {revisionText(saved.army.ruleset.revision)}
                    </small>
                    <small>{factsOf(saved)}</small>
                  </span>
                </a>
              ) : (
                <b>{name}</b>
              )}
              <p class="row-tools">
                {saved && <RowTool text="Copy" of={name} act={() => copy(saved)} />}
                <RowTool text="Download" of={name} act={download} />
                <RowTool text="Delete" of={name} act={() => remove(stored)} />
              </p>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
