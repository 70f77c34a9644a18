import type { Findings } from "../findings/findings.ts";
import { Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import { cleanPath } from "./clean-path.ts";
import { assertWithinLimits, type Entry } from "./entry.ts";
import { FileTree } from "./file-tree.ts";
import { type Unwrapped, unpack, withoutLitter } from "./unpack.ts";

/** The bytes of an archive, or the entries of a folder. */
export type Input = Uint8Array | readonly Entry[];

export interface Archive extends Omit<Unwrapped, "entries"> {
  readonly tree: FileTree;
}

/** Unpacks into memory. Gives nothing if the files cannot all be had, so that no check runs on half of them. */
export async function openArchive(input: Input, findings: Findings): Promise<Archive | undefined> {
  const listing = await listEntries(input, findings);
  if (!listing) return undefined;
  const { entries, ...packing } = listing;
  const broken = entries.filter((entry) => entry.type === "broken");
  for (const { name, fault } of broken) findings.raise({ ...fault, place: { file: name } });
  if (broken.length > 0) {
    findings.stopHere();
    return undefined;
  }
  const sound = entries.filter((entry) => entry.type !== "broken");
  return { ...packing, tree: buildTree(sound, findings) };
}

export async function listEntries(input: Input, findings: Findings): Promise<Unwrapped | undefined> {
  try {
    const listing = input instanceof Uint8Array ? await unpack(input, findings) : listFolder(input);
    const overlong = listing.entries.find(({ name }) => name.length > LIMITS.pathLength);
    if (overlong) throw new Halt("archive.path-too-long", { path: overlong.name });
    return listing;
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    findings.raise(error.fault);
    if (error.fault.code !== "archive.not-an-archive") findings.stopHere();
    return undefined;
  }
}

function listFolder(entries: readonly Entry[]): Unwrapped {
  const size = entries.reduce((sum, entry) => sum + (entry.type === "file" ? entry.bytes.length : 0), 0);
  assertWithinLimits(entries.length, size);
  return { container: "folder", entries: withoutLitter(entries) };
}

function buildTree(entries: readonly Entry[], findings: Findings): FileTree {
  const files = new Map<string, Uint8Array>();
  for (const entry of entries) {
    const path = cleanPath(entry.name);
    const place = { file: path ?? entry.name };
    if (path === undefined) {
      findings.add("archive.unsafe-path", { path: entry.name }, place);
    } else if (entry.type === "link") {
      findings.add("archive.link", { path }, place);
    } else if (path !== ".") {
      const earlier = files.get(path);
      if (earlier && Buffer.compare(earlier, entry.bytes) !== 0)
        findings.add("archive.duplicate-entry", { path }, place);
      files.set(path, entry.bytes);
    }
  }
  const windowsName = entries.find((entry) => entry.name.includes("\\"))?.name;
  if (windowsName) findings.add("archive.backslash", { cause: "entry", path: windowsName });
  const hasLegacyNames = entries.some((entry) => entry.type === "file" && entry.hasLegacyName);
  return new FileTree(files, hasLegacyNames);
}
