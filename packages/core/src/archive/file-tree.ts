import { sha256 } from "../hash.ts";
import { byPath } from "./paths.ts";

export interface TreeFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** The files of an archive or a folder, in memory, by clean path. */
export class FileTree {
  /** In order of path, whatever order they were packed in. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly #byLowerCase: Map<string, string> = new Map();

  readonly #hasLegacyNames: boolean;

  /** `hasLegacyNames` says that their archive stores names in some other encoding than UTF-8. */
  constructor(files: Iterable<readonly [string, Uint8Array]>, hasLegacyNames = false) {
    this.#hasLegacyNames = hasLegacyNames;
    this.files = new Map([...files].sort(byPath));
    for (const path of this.files.keys()) this.#byLowerCase.set(path.toLowerCase(), path);
  }

  get paths(): string[] {
    return [...this.files.keys()];
  }

  /** The file at a path, or failing that the one whose path differs only by letter case. */
  find(wanted: string): TreeFile | undefined {
    const path = this.files.has(wanted) ? wanted : (this.#byLowerCase.get(wanted.toLowerCase()) ?? wanted);
    const bytes = this.files.get(path);
    return bytes && { path, bytes };
  }

  /** The files below a folder, given with its closing slash. */
  under(folder: string): FileTree {
    const inside = [...this.files].filter(([path]) => path.startsWith(folder));
    return this.with(inside.map(([path, bytes]) => [path.slice(folder.length), bytes]));
  }

  /** Without the folders that hold all of it. */
  unwrapped(): FileTree {
    const folder = /^[^/]+\//.exec(this.paths[0] ?? "")?.[0];
    return folder && this.paths.every((path) => path.startsWith(folder))
      ? this.under(folder).unwrapped()
      : this;
  }

  /** Other files, as of the same archive. */
  with(files: Iterable<readonly [string, Uint8Array]>): FileTree {
    return new FileTree(files, this.#hasLegacyNames);
  }

  /** Whether a path could read otherwise in the archive than it was meant. */
  mayMisread(path: string): boolean {
    return this.#hasLegacyNames && /\P{ASCII}/u.test(path);
  }
}

/** Equal for the same files, however they were packed. Hosts store it, so its recipe must not change. */
export function digestOf(files: Iterable<readonly [string, Uint8Array]>): string {
  return sha256(JSON.stringify([...files].sort(byPath).map(([path, bytes]) => [path, sha256(bytes)])));
}
