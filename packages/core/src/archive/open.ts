import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import { grouped, quote } from "../text/wording.ts";
import { cleanPath } from "./clean-path.ts";
import { ArchiveFault, assertWithinLimits, type Container, type Entry } from "./entry.ts";
import { FileTree } from "./file-tree.ts";
import { type Listing, unpack, withoutLitter } from "./unpack.ts";

/** The bytes of an archive, or the entries of a folder. */
export type Input = Uint8Array | readonly Entry[];

export interface Archive {
  readonly container: Container;
  readonly tree: FileTree;
  /** The archive without its wrappings; a folder has none. */
  readonly bytes?: Uint8Array;
  /** Whether those bytes hold more than the tree does. */
  readonly hasLitter?: boolean;
}

/** Unpacks into memory. Gives nothing if the files cannot all be had, so that no check runs on half of them. */
export async function openArchive(input: Input, findings: Findings): Promise<Archive | undefined> {
  const listing = await listEntries(input, findings);
  if (!listing) return undefined;
  const broken = listing.entries.filter((entry) => entry.type === "broken");
  for (const { name, fault } of broken) findings.add(fault.code, fault.message, { file: name });
  if (broken.length > 0) {
    findings.stopHere();
    return undefined;
  }
  const tree = buildTree(
    listing.entries.filter((entry) => entry.type !== "broken"),
    findings,
  );
  return { container: listing.container, tree, bytes: listing.bytes, hasLitter: listing.hasLitter };
}

export async function listEntries(input: Input, findings: Findings): Promise<Listing | undefined> {
  try {
    const listing = input instanceof Uint8Array ? await unpack(input, findings) : listFolder(input);
    const overlong = listing.entries.find(({ name }) => name.length > LIMITS.pathLength);
    if (overlong) {
      const message = `The path ${quote(overlong.name)} is longer than the limit of ${grouped(LIMITS.pathLength)} characters.`;
      throw new ArchiveFault("archive.path-too-long", message);
    }
    return listing;
  } catch (error) {
    if (!(error instanceof ArchiveFault)) throw error;
    findings.add(error.code, error.message);
    if (error.code !== "archive.not-an-archive") findings.stopHere();
    return undefined;
  }
}

function listFolder(entries: readonly Entry[]): Listing {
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
      findings.add("archive.unsafe-path", `The path ${quote(entry.name)} leaves the archive.`, place);
    } else if (entry.type === "link") {
      findings.add("archive.link", `${quote(path)} is a link or a device, not a file.`, place);
    } else if (path !== ".") {
      const earlier = files.get(path);
      if (earlier && Buffer.compare(earlier, entry.bytes) !== 0) {
        findings.add(
          "archive.duplicate-entry",
          `${quote(path)} is in the archive twice, with different contents.`,
          place,
        );
      }
      files.set(path, entry.bytes);
    }
  }
  const windowsName = entries.find((entry) => entry.name.includes("\\"))?.name;
  if (windowsName) {
    findings.add("archive.backslash", `Entries are named with backslashes, such as ${quote(windowsName)}.`);
  }
  return new FileTree(
    files,
    entries.some((entry) => entry.type === "file" && entry.hasLegacyName),
  );
}
