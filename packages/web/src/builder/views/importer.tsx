import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Failure } from "../../failure.ts";
import { Alert, Button, Field, FileButton } from "../../widgets.tsx";
import { urlForFile, urlForText } from "../importing.ts";

interface ImporterProps {
  /** An army that names no ruleset is taken to be for this one. */
  readonly uid?: string;
  /** A copy for that ruleset takes this tournament's terms. */
  readonly tournament?: string;
}

/** Opens a copy of an army that is dropped, chosen or pasted. */
export function Importer({ uid, tournament }: ImporterProps): VNode {
  const [pasted, failure, isOver] = [useSignal(""), useSignal<unknown>(), useSignal(false)];
  const open = (url: Promise<string>): void => {
    failure.value = undefined;
    url.then(
      (found) => {
        const copy = new URL(found, location.href);
        if (tournament && copy.pathname.split("/")[2] === encodeURIComponent(uid ?? ""))
          copy.hash += `${copy.hash ? "&" : ""}tournament=${tournament}`;
        location.assign(copy);
      },
      (error) => {
        failure.value = error;
      },
    );
  };
  const take = (files: FileList | null | undefined): void => {
    const [file, other] = files ?? [];
    open(file && !other ? urlForFile(file, uid) : Promise.reject(new Failure("Give one army at a time.")));
  };
  const drag = (event: DragEvent): void => {
    event.preventDefault();
    isOver.value = event.type === "dragover";
    if (event.type === "drop") take(event.dataTransfer?.files);
  };
  return (
    <section>
      <h2 class="section">Open a file or a link</h2>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the file input inside it is the keyboard's way. */}
      <div
        class={isOver.value ? "drop over" : "drop"}
        id="import-zone"
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <span>Drop a .twa here</span>
        <span class="actions">
          <FileButton id="import-file" take={take} />
        </span>
      </div>
      {failure.value !== undefined && <Alert error={failure.value} />}
      <div class="fields pasting">
        <Field label="Or paste a .twa, an army in JSON, or its link" isWide>
          {(id) => (
            <textarea
              id={id}
              rows={2}
              value={pasted.value}
              onInput={({ currentTarget }) => {
                pasted.value = currentTarget.value;
              }}
            />
          )}
        </Field>
        <Button act={() => open(urlForText(pasted.value, uid))}>Open a copy</Button>
      </div>
    </section>
  );
}
