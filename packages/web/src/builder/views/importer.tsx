import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { armyBytesOf, type GivenFile } from "../../files/given.ts";
import { Button, TextArea } from "../../widgets/controls.tsx";
import { DropZone, onlyArmy } from "../../widgets/drop-zone.tsx";
import { Alert } from "../../widgets/said.tsx";
import { urlForBytes, urlForText } from "../importing.ts";

interface ImporterProps {
  /** An army that names no ruleset is taken to be for this one. */
  readonly uid?: string;
  /** A copy for that ruleset takes this tournament's terms. */
  readonly tournament?: string;
}

/** Opens a copy of an army that is dropped, chosen or pasted. */
export function Importer({ uid, tournament }: ImporterProps): VNode {
  const [pasted, setPasted] = useState("");
  const [failure, setFailure] = useState<unknown>();
  const go = (url: string): void => {
    const copy = new URL(url, location.href);
    if (tournament && copy.pathname.split("/")[2] === encodeURIComponent(uid ?? ""))
      copy.hash += `${copy.hash ? "&" : ""}tournament=${tournament}`;
    location.assign(copy);
  };
  const open = (url: Promise<string>): void => {
    setFailure(undefined);
    url.then(go, setFailure);
  };
  const take = (files: Promise<readonly GivenFile[]>): void =>
    open(onlyArmy(files).then(async (file) => urlForBytes(await armyBytesOf(file), uid)));
  return (
    <section class="keeping">
      <h2 class="section">Open a file or a link</h2>
      <DropZone name="import" label="Drop a .twa here" take={take} />
      {failure !== undefined && <Alert error={failure} />}
      <div class="fields pasting">
        <TextArea
          label="Or paste a .twa, an army in JSON, or its link"
          rows={2}
          value={pasted}
          enter={setPasted}
        />
        <Button act={() => open(urlForText(pasted, uid))}>Open a copy</Button>
      </div>
    </section>
  );
}
