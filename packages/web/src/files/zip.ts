import { type UnzipFileInfo, unzipSync } from "fflate";
import { unlessRefused } from "../memory.ts";

/** The wanted entries of a zip. Of one that cannot be read there are none: it is for the server to say why. */
export function unzipped(zip: Uint8Array, wanted: (entry: UnzipFileInfo) => boolean): [string, Uint8Array][] {
  return unlessRefused(() => Object.entries(unzipSync(zip, { filter: wanted }))) ?? [];
}

export function namesInZip(zip: Uint8Array): string[] {
  const names: string[] = [];
  unzipped(zip, ({ name }) => {
    names.push(name);
    return false;
  });
  return names;
}
