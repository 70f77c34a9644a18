import { grouped, isBesideContent, isLitter, LIMITS, mebibytes } from "#core/browser.ts";
import { Failure } from "../failure.ts";

/** A file that was dropped or chosen. If it came in a folder, its path begins with that folder's name. */
export interface GivenFile {
  readonly path: string;
  readonly file: File;
}

export async function bytesOf(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Of a file that is too large, only enough to show that. */
export function armyBytesOf(file: File): Promise<Uint8Array> {
  return bytesOf(file.slice(0, LIMITS.armyBytes + 1));
}

export function pathsOf(files: readonly GivenFile[]): string[] {
  return files.map(({ path }) => path);
}

export function totalSize(files: readonly GivenFile[]): number {
  return files.reduce((sum, { file }) => sum + file.size, 0);
}

export function assertWithin(what: string, size: number, limit: number): void {
  if (size > limit) throw new Failure(`${what} is larger than the limit of ${mebibytes(limit)}.`);
}

function assertFewEnough(count: number): void {
  if (count > LIMITS.archiveEntries)
    throw new Failure(`That is more than the limit of ${grouped(LIMITS.archiveEntries)} files and folders.`);
}

/** A folder's hidden files and its tools' folders are never read. Archives are, since a folder may hold only those. */
function isSkipped(path: string): boolean {
  const [, inFolder, isDeeper] = path.split("/");
  if (inFolder === undefined) return isLitter(path);
  return (
    isLitter(path) || (isBesideContent(inFolder) && (isDeeper !== undefined || inFolder.startsWith(".")))
  );
}

export function chosenFiles(list: Iterable<File>): GivenFile[] {
  const files = Array.from(list, (file) => ({ path: file.webkitRelativePath || file.name, file })).filter(
    ({ path }) => !isSkipped(path),
  );
  assertFewEnough(files.length);
  return files;
}

/** Must be called while the drop is being handled: afterwards its items are gone. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<GivenFile[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(files);
  const found: GivenFile[] = [];
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      if (!isSkipped(path)) found.push({ path, file: await fileOf(entry as FileSystemFileEntry) });
    } else if (!isSkipped(`${path}/`)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      for (let some = await nextOf(reader); some.length > 0; some = await nextOf(reader))
        assertFewEnough(entries.push(...some));
    }
  }
  return found.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

/** A reader gives a folder's entries a hundred at a time. */
function nextOf(reader: FileSystemDirectoryReader): Promise<FileSystemEntry[]> {
  return new Promise((resolve, reject) => reader.readEntries(resolve, reject));
}
