import type { Box } from "./model.ts";

/** An ID names files and stands in URLs, so "Fourth Age" gives FourthAge. */
export function ownIdOf({ bname, version }: Pick<Box, "bname" | "version">, given: string): string {
  const plain = `${bname}-${version}`;
  if (!bname || !version || given === plain) return given;
  return plain
    .normalize()
    .replace(/\s/g, "")
    .replace(/[\\/:*?"<>|#%\p{Cc}\p{Cs}]|^\.|\.$/gu, "_");
}

/** A path in a box's tree, under another ID. */
export function movedTo(ownId: string, { id }: { readonly id: string }, path: string): string {
  return path.startsWith(`${id}/`) ? ownId + path.slice(id.length) : path;
}
