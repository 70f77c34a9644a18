import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Button, Field } from "../../widgets/controls.tsx";
import { DropZone, onlyArmy } from "../../widgets/drop-zone.tsx";
import { Alert } from "../../widgets/said.tsx";
import { urlForFile, urlForText } from "../importing.ts";

interface ImporterProps {
  /** An army that names no ruleset is taken to be for this one. */
  readonly uid?: string;
  /** A copy for that ruleset takes this tournament's terms. */
  readonly tournament?: string;
}

/** Opens a copy of an army that is dropped, chosen or pasted. */
export function Importer({ uid, tournament }: ImporterProps): VNode {
  const [pasted, failure] = [useSignal(""), useSignal<unknown>()];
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
  return (
    <section>
      <h2 class="section">Open a file or a link</h2>
      <DropZone
        name="import"
        label="Drop a .twa here"
        take={(files) => open(onlyArmy(files).then((file) => urlForFile(file, uid)))}
      />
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
