import { applyEdits } from "jsonc-parser";
import { sha256 } from "../hash.ts";
import { digestOfText } from "../report/file-changes.ts";
import type { FileDigests } from "../report/unpacked.ts";
import type { Source, Spot } from "../text/source.ts";
import type { BoxLayout } from "./layout.ts";
import type { Box } from "./model.ts";
import { picturedParts } from "./model.ts";

/** A box's ID follows its version, so that is left out too: from its folder of pictures, and from each imgLoc. */
export function boxDigests(
  box: Box,
  { id, tree }: BoxLayout,
  control: Source,
  bytes: Uint8Array,
): FileDigests {
  const edits = [
    { ...spanOf(box.at("version")), content: "" },
    ...picturedParts(box).map(({ at, imgLoc }) => ({
      ...spanOf(at("imgLoc")),
      content: imgLoc?.replace(id, "ID") ?? "",
    })),
    // A key that is absent is placed at its whole object.
  ].filter(({ offset }) => control.text[offset] !== "{");
  return [
    ["ID.json", digestOfText(applyEdits(control.text, edits), bytes)],
    ...[...tree.files].map(
      ([path, content]) =>
        [path.startsWith(`${id}/`) ? `ID${path.slice(id.length)}` : path, sha256(content)] as const,
    ),
  ];
}

function spanOf({ offset, length }: Spot): { offset: number; length: number } {
  return { offset, length };
}
