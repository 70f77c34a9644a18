import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { GRID_KEYS, LIMITS, mendedZip, plural, SURFACE_SETTINGS } from "#core/browser.ts";
import { copyText } from "../clipboard.ts";
import { Failure } from "../failure.ts";
import { bytesOf } from "../files/given.ts";
import { saveFile } from "../files/save.ts";
import { PUBLISHER_KEY } from "../memory.ts";
import { fileParcel } from "../publish/parcels.ts";
import { send } from "../publish/send.ts";
import { Button, Input, TextArea } from "../widgets/controls.tsx";
import { useTask } from "../widgets/tasks.tsx";
import type { BoxDraft } from "./draft.ts";
import { changedMeasures, type SurfaceDraft } from "./surface.ts";

export function MendedBox({ draft }: { readonly draft: BoxDraft }): VNode | false {
  const { manifest, surfaces, isPublished, otherErrors } = draft;
  const [version, typedKey] = [useSignal(manifest.version), useSignal(PUBLISHER_KEY.recall() ?? "")];
  const [task, progress] = [useTask(), useSignal<number>()];
  const changes = surfaces
    .map((surface) => ({ surface, measures: changedMeasures(surface.given, surface.grid.value) }))
    .filter(({ measures }) => measures.length > 0);
  if (isPublished && changes.length === 0) return false;

  // The key may have been given since, to show the pictures.
  const key = (): string => typedKey.value.trim() || (PUBLISHER_KEY.recall() ?? "");
  const mended = async (): Promise<File> => {
    const name = version.value.trim();
    const isRenamed = name !== manifest.version.trim();
    if (!name) throw new Failure("Give the box a version.");
    if (isPublished && !isRenamed)
      throw new Failure(
        `Version ${name} is published, and never changes. Give the mended box a new version.`,
      );
    if (!isPublished && !key()) throw new Failure("Enter your publisher key, then try again.");
    const { id, bytes } = mendedZip(await bytesOf(await draft.zip(key())), manifest, {
      ...(isRenamed && { version: name }),
      ...Object.fromEntries(
        changes.map(({ surface, measures }) => [surface.role, Object.fromEntries(measures)]),
      ),
    });
    return new File([bytes.slice()], `board18-${id}.zip`);
  };
  const save = async (): Promise<void> => {
    const file = await mended();
    saveFile(file.name.replace(/\.zip$/, ""), "zip", file);
  };
  const upload = async (dryRun: boolean): Promise<void> => {
    const terms = { strict: draft.isStrict, dryRun, playtest: false };
    const id = await send(fileParcel(await mended()), key(), terms, progress);
    PUBLISHER_KEY.keep(key());
    location.assign(`/uploads/${id}`);
  };
  const summary = changes.flatMap(({ surface: { role, given }, measures }) =>
    measures.map(([name, value]) => `${SURFACE_SETTINGS[role]} ${name} from ${given[name]} to ${value}`),
  );
  return (
    <section class="card again">
      <h2>{changes.length > 0 ? "The mended box" : "The packed box"}</h2>
      <p>
        {changes.length > 0
          ? `Changed: ${summary.join(", ")}. This has not been checked. A dry run checks it, and so does publishing.`
          : "No grid is changed."}
      </p>
      {otherErrors > 0 && (
        <p class="warning">Its report has {plural(otherErrors, "error")} that moving a grid may not mend.</p>
      )}
      {manifest.fromSources && changes.length > 0 && (
        <SettingRows surfaces={changes.map(({ surface }) => surface)} />
      )}
      <div class="fields">
        <Input
          id="mended-version"
          label={isPublished ? "New version" : "Version"}
          maxLength={LIMITS.boxNameLength}
          value={version.value}
          enter={(text) => {
            version.value = text;
          }}
        />
        <Input
          id="mended-key"
          label={isPublished ? "Key, to publish" : "Key"}
          type="password"
          value={typedKey.value}
          enter={(text) => {
            typedKey.value = text;
          }}
        />
      </div>
      <p class="actions">
        <Button isOff={task.isBusy} act={() => task.run(save)}>
          Download the zip
        </Button>
        <Button isOff={task.isBusy} act={() => task.run(() => upload(true))}>
          Dry run
        </Button>
        <Button look="button" isOff={task.isBusy} act={() => task.run(() => upload(false))}>
          Publish the box
        </Button>
      </p>
      {task.isBusy && <progress aria-label="Making the zip" value={progress.value} />}
      {task.alert}
    </section>
  );
}

/** All four measures of each, since Muster would otherwise find the others again; and the size that they measure. */
function SettingRows({ surfaces }: { readonly surfaces: readonly SurfaceDraft[] }): VNode {
  const said = useSignal("");
  const rows = surfaces.flatMap(({ role, grid, size }) => [
    [`${SURFACE_SETTINGS[role]} size`, `${size.width}x${size.height}`],
    ...GRID_KEYS.map((key) => [`${SURFACE_SETTINGS[role]} ${key}`, grid.value[key]]),
  ]);
  const textWith = (separator: string): string => rows.map((row) => row.join(separator)).join("\n");
  const copy = async (separator: string): Promise<void> => {
    said.value = await copyText(textWith(separator));
  };
  return (
    <>
      <p>
        To keep this at the next pack, put these rows above the header of your sheet, in place of any of the
        same names.
      </p>
      <p class="actions">
        <Button act={() => copy(",")}>Copy as CSV</Button>
        <Button act={() => copy("\t")}>Copy as cells</Button>
        <span role="status">{said}</span>
      </p>
      <div class="fields">
        <TextArea
          id="mended-rows"
          label="Rows for the sheet"
          readOnly
          rows={rows.length}
          value={textWith(",")}
        />
      </div>
    </>
  );
}
