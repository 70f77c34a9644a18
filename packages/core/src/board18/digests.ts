import { applyEdits } from "jsonc-parser";
import { sha256 } from "../hash.ts";
import { digestOfText } from "../report/file-changes.ts";
import type { FileDigests } from "../report/unpacked.ts";
import type { Source } from "../text/source.ts";
import { movedTo } from "./ids.ts";
import type { BoxLayout } from "./layout.ts";
import type { Box } from "./model.ts";
import { picturedParts } from "./model.ts";

/** A box's ID follows its version, so that is left out too: from its folder of pictures, and from each imgLoc. */
export function boxDigests(box: Box, layout: BoxLayout, control: Source, bytes: Uint8Array): FileDigests {
  const edits = [
    { ...box.at("version"), content: "" },
    ...picturedParts(box).map(({ at, imgLoc }) => ({
      ...at("imgLoc"),
      content: imgLoc?.replace(layout.id, "ID") ?? "",
    })),
    // A key that is absent is placed at its whole object.
  ].filter(({ offset }) => control.text[offset] !== "{");
  return [
    ["ID.json", digestOfText(applyEdits(control.text, edits), bytes)],
    ...[...layout.tree.files].map(
      ([path, content]) => [movedTo("ID", layout, path), sha256(content)] as const,
    ),
  ];
}
