import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { plural } from "#core/browser.ts";
import { Failure } from "../../failure.ts";
import type { GivenFile } from "../../files/given.ts";
import { saveFile } from "../../files/save.ts";
import { Button } from "../../widgets/controls.tsx";
import { DropZone } from "../../widgets/drop-zone.tsx";
import { useTask } from "../../widgets/tasks.tsx";
import { backupText, type Restored, restoreFrom } from "../backup.ts";
import { askToPersist, isPersistent } from "../persistence.ts";
import { announceStored, FULL } from "../saved.ts";

function armies(count: number): string {
  return count === 1 ? "1 army" : `${count} armies`;
}

function outcomeText({ added, beside, same, entries, damaged, noRoom }: Restored["counts"]): string {
  return [
    `Restored ${armies(added + beside)}${entries ? ` and ${plural(entries, "tournament token")}` : ""}.`,
    beside && `Kept beside another version that was here: ${armies(beside)}.`,
    same && `Already here: ${armies(same)}.`,
    damaged && `Left out, as damaged or from a later Muster: ${plural(damaged, "item")}.`,
    noRoom && `Left out, for lack of room: ${plural(noRoom, "item")}. ${FULL}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** How safe the armies are in this browser, and their backup. */
export function Safekeeping(): VNode {
  const task = useTask();
  const [storage, setStorage] = useState<"persistent" | "clearable" | "declined">();
  const [outcome, setOutcome] = useState<Restored | "backed up">();
  useEffect(() => void isPersistent().then((is) => setStorage(is ? "persistent" : "clearable")), []);
  const ask = async (): Promise<void> => setStorage((await askToPersist()) ? "persistent" : "declined");
  const backUp = (): void => {
    saveFile(`muster-armies-${new Date().toISOString().slice(0, 10)}`, "json", backupText());
    setOutcome("backed up");
  };
  const restore = async (files: Promise<readonly GivenFile[]>): Promise<void> => {
    setOutcome(undefined);
    const [first, other] = await files;
    if (!first || other) throw new Failure("Give one backup at a time.");
    setOutcome(await restoreFrom(first.file));
    announceStored();
    ask();
  };
  const restored = outcome === "backed up" ? undefined : outcome;
  return (
    <section>
      <h2 class="section">Keep them safe</h2>
      <p role="status">
        {storage === "persistent" &&
          "This browser has agreed to keep your armies. They still go if you clear its data, or lose the device."}
        {storage === "declined" && "It has not agreed to keep them. "}
        {storage &&
          storage !== "persistent" &&
          "This browser may clear your armies by itself. Safari does after a week without a visit, unless Muster is on the Home Screen. There it has storage of its own, so bring your armies by a backup."}
      </p>
      <p>
        A backup has every army, with your private links and your tournament entries' tokens, so keep the file
        private. To keep one army on the server, open it and choose Share.
      </p>
      <p class="actions">
        <Button act={backUp}>Back up all armies</Button>
        {storage && storage !== "persistent" && <Button act={ask}>Ask the browser to keep them</Button>}
      </p>
      <DropZone
        name="backup"
        label="To restore a backup, drop it here"
        take={(files) => task.run(() => restore(files))}
      />
      <p role="status" class={restored?.counts.damaged || restored?.counts.noRoom ? "warning" : undefined}>
        {outcome === "backed up" && "The backup is in your downloads. Keep it somewhere else too."}
        {restored && outcomeText(restored.counts)}
      </p>
      {restored?.otherEntries.map((url) => (
        <p class="actions" key={url}>
          This browser holds another token for one of the tournaments, and has kept that.
          <a href={url}>Open the backup's entry</a>
        </p>
      ))}
      {task.alert}
    </section>
  );
}
