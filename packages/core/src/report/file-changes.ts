import { sha256 } from "../hash.ts";
import { quote } from "../text/wording.ts";
import type { ChangeType } from "./change-types.ts";
import { ChangeList, type Changes, countChanges, harmless } from "./changes.ts";
import type { FileDigests } from "./unpacked.ts";

/** For a file whose version is cut out of its text. What decoding drops is added, so that it still counts. */
export function digestOfText(text: string, bytes: Uint8Array): string {
  let returns = 0;
  for (const byte of bytes) if (byte === 13) returns += 1;
  return sha256(`${returns} ${bytes.subarray(0, 2).join()} ${text}`);
}

/**
 * Only the same files give no changes. Where a comparison of what they mean found nothing, this names the
 * files that differ all the same.
 */
export function withFileChanges(
  changes: Changes,
  before: FileDigests | undefined,
  after: FileDigests,
  most?: number,
): Changes {
  if (countChanges(changes) > 0 || !before) return changes;
  const list = new ChangeList(most);
  const note = (type: ChangeType, path: string, what: string): void =>
    list.add(harmless(type, "file", `The file ${quote(path)} ${what}.`));
  const earlier = new Map(before);
  for (const [path, digest] of after) {
    if (!earlier.has(path)) note("added", path, "is added");
    else if (earlier.get(path) !== digest) note("changed", path, "differs, in nothing that Muster reads");
    earlier.delete(path);
  }
  for (const path of earlier.keys()) note("removed", path, "is removed");
  const found = list.between(changes.from, changes.to);
  return countChanges(found) > 0 ? found : { ...found, sameFiles: true };
}
