// The small pieces that a tournament's views share.

import { type Context, createContext, type VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { plural } from "#core/browser.ts";
import { download, type ShownEntry, type Tournament } from "../api.ts";
import { FindingList } from "../widgets/said.tsx";
import { useTask } from "../widgets/tasks.tsx";
import type { Watch } from "./watch.ts";

interface Watched {
  readonly watch: Watch;
  readonly tournament: Tournament;
}

/** The page provides it once its tournament has loaded, and draws no view before. */
export const WATCHED: Context<Watched> = createContext({} as Watched);

export interface OfEntry {
  readonly entry: ShownEntry;
}

const STATUSES = {
  pending: ["Checking", "notice"],
  valid: ["Valid", "good"],
  invalid: ["Not valid", "error"],
  undetermined: ["No verdict yet", "warning"],
} as const;

export function Status({ entry: { status, accepted } }: OfEntry): VNode {
  const [text, look] = STATUSES[status];
  return (
    <span class={`tag ${accepted ? "good" : look}`}>
      {accepted ? `Accepted (${text.toLowerCase()})` : text}
    </span>
  );
}

/** Why a list stands as it does. */
export function Reasons({ entry, isBrief }: OfEntry & { readonly isBrief?: boolean }): VNode {
  const { status, note, wasAccepted, findings = [], moreFindings } = entry;
  return (
    <>
      {note && <p>The organiser accepts it: {note}</p>}
      {wasAccepted && (
        <p class="warning">
          The organiser had accepted this list, but has had every list judged again since, which ended that.
        </p>
      )}
      {status === "undetermined" && (
        <p>
          The ruleset's validator ran out of time, which is not the list's fault. It is tried five times in a
          quarter of an hour, and the organiser can have it tried again.
        </p>
      )}
      <FindingList findings={findings.filter(({ severity }) => !isBrief || severity !== "notice")} />
      {moreFindings && (
        <p class="soft">
          There {moreFindings === 1 ? "is" : "are"} {plural(moreFindings, "more finding")}.
        </p>
      )}
    </>
  );
}

/** Give it a key that changes with the list. */
export function ListFold({ entry, bearer }: OfEntry & { readonly bearer: string | undefined }): VNode {
  const { watch } = useContext(WATCHED);
  const task = useTask();
  const [markup, setMarkup] = useState("");
  const load = async (): Promise<void> => {
    const given = { id: watch.id, entry: entry.id, query: { format: "html" }, bearer };
    const page = await (await download("GET /v1/tournaments/{id}/entries/{entry}", given)).text();
    setMarkup(
      new DOMParser().parseFromString(page, "text/html").querySelector(".handed-in")?.outerHTML ?? "",
    );
  };
  return (
    <details class="fold" onToggle={({ currentTarget }) => currentTarget.open && task.run(load)}>
      <summary>The list</summary>
      {task.alert}
      {/* The server's templates have escaped it. */}
      <div dangerouslySetInnerHTML={{ __html: markup }} />
    </details>
  );
}
