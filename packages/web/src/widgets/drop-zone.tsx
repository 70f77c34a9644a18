import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { Failure } from "../failure.ts";
import { chosenFiles, droppedFiles, type GivenFile } from "../files/given.ts";

interface ZoneProps {
  /** Its elements' ids begin with this. */
  readonly name: string;
  readonly label: ComponentChildren;
  readonly takesMany?: boolean;
  /** Is told at once, while a folder is still being read, so that it knows which drop came last. */
  readonly take: (files: Promise<readonly GivenFile[]>) => void;
  /** Further ways to give something. */
  readonly children?: ComponentChildren;
}

export function DropZone({ name, label, takesMany, take, children }: ZoneProps): VNode {
  const isOver = useSignal(false);
  const give = async (read: () => GivenFile[] | Promise<GivenFile[]>): Promise<GivenFile[]> => {
    const files = await read();
    if (files.length === 0) throw new Failure("There is no file in that.");
    return files;
  };
  const drag = (event: DragEvent): void => {
    event.preventDefault();
    isOver.value = event.type === "dragover";
    if (event.type === "drop") take(give(() => (event.dataTransfer ? droppedFiles(event.dataTransfer) : [])));
  };
  const chooser = (what: "file" | "folder", text: string): VNode => (
    <label class="button quiet">
      {text}
      <input
        id={`${name}-${what}`}
        type="file"
        {...(what === "folder" ? { webkitdirectory: true } : { multiple: takesMany })}
        onChange={({ currentTarget }) => {
          take(give(() => chosenFiles(currentTarget.files ?? [])));
          // Otherwise choosing the same file again, once it is mended, would raise no event.
          currentTarget.value = "";
        }}
      />
    </label>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file input inside it is the keyboard's way.
    <div
      class={isOver.value ? "drop over" : "drop"}
      id={`${name}-zone`}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      <span aria-live="polite">{label}</span>
      <span class="actions">
        {children}
        {takesMany
          ? [chooser("file", "Choose files"), chooser("folder", "Choose a folder")]
          : chooser("file", "Choose a file")}
      </span>
    </div>
  );
}

export async function onlyArmy(files: Promise<readonly GivenFile[]>): Promise<File> {
  const [first, other] = await files;
  if (!first || other) throw new Failure("Give one army at a time.");
  return first.file;
}

/** Says that files seem to belong in the other zone. It is a guess, and publishing is for good, so the user decides. */
export function seemingText(files: readonly GivenFile[], seeming: string): string {
  const [first, ...others] = new Set(files.map(({ path }) => path.split("/")[0]));
  return `“${first}” ${others.length > 0 ? "and the rest look" : "looks"} like ${seeming}.`;
}
