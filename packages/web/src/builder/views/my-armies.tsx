import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Memory, storedMemory } from "../../memory.ts";
import { Button } from "../../widgets/controls.tsx";
import { Kept } from "../../widgets/kept.tsx";
import { hasReachedServer, holderOf, linkOf, type PrivateLink } from "../private-link.ts";
import {
  type ArmyPart,
  allStored,
  announceStored,
  deleteStored,
  FULL,
  newId,
  partMemory,
  readStored,
  type Saved,
  type StoredArmyText,
  savedNow,
  writePart,
  writeStored,
} from "../saved.ts";
import { Survey } from "../survey.ts";
import { recallVerdict } from "../verdicts.ts";
import { ArmyRow, nameOf } from "./army-row.tsx";
import { StopSharing } from "./private-link.tsx";
import { useStored } from "./stored.ts";

interface DeletedArmy extends StoredArmyText {
  readonly parts?: readonly (readonly [ArmyPart, unknown])[];
}

/** They can be put back until the tab is closed. */
const DELETED: Memory<readonly DeletedArmy[]> = storedMemory("sessionStorage", "deleted-armies");

/** Findings that come close together are drawn together. */
const GATHERING_MS: number = 150;

/** An army whose text is as it was stays the same object, so that nothing is worked out for it again. */
function useAllStored(): StoredArmyText[] | undefined {
  const last = useRef<StoredArmyText[] | undefined>(undefined);
  return useMemo(() => {
    const known = new Map(last.current?.map((stored) => [stored.id, stored]));
    last.current = allStored()?.map((stored) => {
      const old = known.get(stored.id);
      return old?.text === stored.text ? old : stored;
    });
    return last.current;
  }, [useStored()]);
}

/** It is begun afresh when the network or the player comes back. */
function useSurvey(shown: readonly StoredArmyText[] | undefined): Survey {
  const [, redraw] = useState({});
  const begun = (): Survey => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    return new Survey(() => {
      if (timer) return;
      timer = setTimeout(() => {
        timer = undefined;
        redraw({});
      }, GATHERING_MS);
    });
  };
  const [survey, setSurvey] = useState(begun);
  useEffect(() => {
    const mounted = new AbortController();
    for (const event of ["online", "visibilitychange"])
      addEventListener(event, () => document.hidden || setSurvey(begun), mounted);
    return () => mounted.abort();
  }, []);
  useEffect(() => {
    const wanted = new AbortController();
    survey.run(shown ?? [], wanted.signal);
    return () => wanted.abort();
  }, [shown, survey]);
  return survey;
}

/** Its link, unless an army here has that again. */
function looseLink({ parts }: DeletedArmy): PrivateLink | undefined {
  const link = parts?.find(([part]) => part === "link")?.[1] as PrivateLink | undefined;
  return link && !holderOf(link.secret) ? link : undefined;
}

/** With a `uid`, only that ruleset's, and nothing at all if there are none. */
export function MyArmies({ uid }: { readonly uid?: string }): VNode | false {
  const all = useAllStored();
  const [deleted, trouble] = [useSignal(DELETED.recall() ?? []), useSignal("")];
  useEffect(() => deleted.subscribe(DELETED.keep), []);
  const write = (id: string, text: string): boolean => {
    const isWritten = writeStored(id, text);
    trouble.value = isWritten ? "" : `Nothing was saved. ${FULL}`;
    announceStored();
    return isWritten;
  };
  const copy = ({ army, points }: Saved): void =>
    void write(newId(), JSON.stringify(savedNow({ ...army, name: `${army.name} (copy)` }, points)));
  const remove = (stored: StoredArmyText): void => {
    const parts = deleteStored(stored.id);
    deleted.value = [...deleted.value.filter(({ id }) => id !== stored.id), { ...stored, parts }];
    announceStored();
    requestAnimationFrame(() => document.getElementById(`restore-${stored.id}`)?.focus());
  };
  const restore = (stored: DeletedArmy): void => {
    // It may have been saved again since, from a tab that had it open.
    const id = readStored(stored.id) ? newId() : stored.id;
    if (!write(id, stored.text)) return;
    for (const [part, value] of stored.parts ?? [])
      if (part !== "link" || looseLink(stored)) writePart(part, id, value);
    deleted.value = deleted.value.filter((other) => other !== stored);
  };
  const unlink = (stored: DeletedArmy): void => {
    const parts = stored.parts?.filter(([part]) => part !== "link");
    deleted.value = deleted.value.map((other) => (other === stored ? { ...stored, parts } : other));
    document.getElementById(`restore-${stored.id}`)?.focus();
  };
  const isShown = ({ saved }: StoredArmyText): boolean => !uid || saved?.army.ruleset.uid === uid;
  const shown = useMemo(() => all?.filter(isShown), [all, uid]);
  const { hosted } = useSurvey(shown);
  const gone = deleted.value.filter(isShown);
  if (uid && !shown?.length && gone.length === 0) return false;
  return (
    <section class="keeping">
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
      {gone.map((stored) => {
        const link = looseLink(stored);
        return (
          <div class="actions" key={stored.id}>
            <span>
              Deleted {nameOf(stored)}
              {link && " from this browser, but not from the server"}.
            </span>
            <Button look="link" id={`restore-${stored.id}`} act={() => restore(stored)}>
              Put it back
            </Button>
            {link && <StopSharing link={link} onStopped={() => unlink(stored)} />}
          </div>
        );
      })}
      <ul class="rows shelf">
        {shown?.map((stored) => {
          const { id, saved } = stored;
          const link = linkOf(id);
          const known = {
            verdict: saved && recallVerdict(id, saved.army),
            hasReached: saved && link && hasReachedServer(id, saved.army, link),
            news: partMemory<string>("news", id).recall(),
            hosted: saved && hosted.get(saved.army.ruleset.uid),
          };
          return (
            <Kept key={id} causes={[stored, JSON.stringify(known)]}>
              <ArmyRow stored={stored} {...known} copy={copy} remove={remove} />
            </Kept>
          );
        })}
      </ul>
    </section>
  );
}
