// muster.json: what an author asks of the checks, beside a ruleset or a box.

import ignore from "ignore";
import type { FileTree, TreeFile } from "../archive/file-tree.ts";
import { DeadlineExceeded, withDeadline } from "../deadline.ts";
import { Findings } from "../findings/findings.ts";
import { readText } from "../findings/read-text.ts";
import type { JsonType } from "../findings/words/project.ts";
import { readJson } from "../json/read.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { utf8Bytes } from "../text/bytes.ts";
import { nearest } from "../text/nearest.ts";

export const PROJECT_FILE: string = "muster.json";

/** Those of every kind. */
export const PROJECT_KEYS = {
  $schema: "string",
  strict: "boolean",
  ignore: "array",
  include: "array",
} as const;

/** A pattern becomes a regular expression, whose work grows as a power of its wildcards. */
const MATCHING_MS: number = 5000;

/** One that escapes nothing which a file's name is likely to have. */
const WINDOWS_SLASH: RegExp = /\\(?![#![\] ])/;

type KnownMembers<Key extends string> = Partial<Record<Key, JsonValue>>;

export interface Project {
  readonly strict: boolean;
  /** muster.json and the files that it needs, which are never ignored. */
  readonly paths: readonly string[];
  /** What is published though the game does not use it. */
  readonly included: ReadonlySet<string>;
  /** Without the files that are ignored. */
  readonly tree: FileTree;
}

export class ProjectReader {
  readonly #code: "ruleset.bad-project" | "box.bad-project";
  readonly #findings: Findings;

  constructor(code: "ruleset.bad-project" | "box.bad-project", findings: Findings) {
    this.#code = code;
    this.#findings = findings;
  }

  settingsIn<Key extends string>(
    file: TreeFile | undefined,
    keys: Readonly<Record<Key, JsonType>>,
  ): KnownMembers<Key> {
    return this.membersOf(file && this.#rootOf(file), keys);
  }

  /** A key that is not known is an error, since a misspelt one would publish a file or let a test pass. */
  membersOf<Key extends string>(
    object: JsonValue | undefined,
    keys: Readonly<Record<Key, JsonType>>,
  ): KnownMembers<Key> {
    const members: KnownMembers<Key> = {};
    const known = Object.keys(keys) as Key[];
    if (!object || !this.#isOfType(object, "object")) return members;
    for (const [name, { key, value }] of object.members(this.#findings)) {
      const found = known.find((each) => each === name);
      const meant = nearest(name, known);
      if (!found) this.#findings.add(this.#code, { cause: "key", key: name, known, meant }, key);
      else if (this.#isOfType(value, keys[found])) members[found] = value;
    }
    return members;
  }

  textsIn(list: JsonValue | undefined): string[] {
    const texts = list?.items().filter((item) => this.#isOfType(item, "string")) ?? [];
    return texts.map(({ scalar }) => String(scalar));
  }

  projectIn(
    tree: FileTree,
    given: KnownMembers<keyof typeof PROJECT_KEYS>,
    paths: readonly string[],
  ): Project {
    const ignored = this.#matching(tree, given.ignore, false);
    const kept =
      ignored.size > 0
        ? tree.with([...tree.files].filter(([path]) => paths.includes(path) || !ignored.has(path)))
        : tree;
    // A folder is named for the files that its author sees in it.
    const named = new Set(given.include?.items().flatMap(({ scalar }) => String(scalar).split("/")));
    const isSeen = (path: string): boolean =>
      path.split("/").every((part) => !part.startsWith(".") || named.has(part));
    const included = new Set([...this.#matching(kept, given.include, true)].filter(isSeen));
    return { strict: given.strict?.scalar === true, paths, included, tree: kept };
  }

  /** For a list of patterns as in .gitignore. Those that are `anchored` all begin at the root. */
  matcherOf(list: JsonValue | undefined, anchored = false): (path: string) => boolean {
    const patterns = this.textsIn(list).map((text) =>
      text.replace(anchored ? /^(!?)(\.?\/)?/ : /^(!?)\.\//, "$1/"),
    );
    if (patterns.length === 0) return () => false;
    const matcher = ignore({ allowRelativePaths: true }).add(patterns);
    return (path) => matcher.ignores(path);
  }

  /** None, and a finding, if that takes too long. */
  #matching(tree: FileTree, list: JsonValue | undefined, anchored: boolean): Set<string> {
    for (const item of list?.items() ?? [])
      if (WINDOWS_SLASH.test(String(item.scalar)))
        this.#findings.add(this.#code, { cause: "backslash", written: item.written }, item);
    const matches = this.matcherOf(list, anchored);
    try {
      return new Set(list && withDeadline(MATCHING_MS, () => tree.paths.filter(matches)));
    } catch (error) {
      if (!(error instanceof DeadlineExceeded)) throw error;
      this.#findings.add(this.#code, { cause: "patterns" }, list);
      return new Set();
    }
  }

  #rootOf({ path, bytes }: TreeFile): JsonValue | undefined {
    if (bytes.length > LIMITS.armyBytes)
      return this.#findings.refuse(this.#code, { cause: "bytes" }, { file: path });
    const source = readText(path, bytes, this.#findings);
    return source && readJson(source, this.#findings);
  }

  #isOfType(value: JsonValue, wanted: JsonType): boolean {
    if (value.type !== wanted)
      this.#findings.add(this.#code, { cause: "type", written: value.written, wanted }, value);
    return value.type === wanted;
  }
}

/** For a file whose faults are told elsewhere. */
export function quietReader(): ProjectReader {
  return new ProjectReader("ruleset.bad-project", new Findings());
}

/** muster.json as it is published. The names of what it ignores are as private as the files. */
export function withoutIgnored(bytes: Uint8Array): Uint8Array {
  const { ignore } = quietReader().settingsIn({ path: PROJECT_FILE, bytes }, PROJECT_KEYS);
  if (!ignore?.items().length) return bytes;
  const { source, offset, length } = ignore;
  return utf8Bytes(`${source.text.slice(0, offset)}[]${source.text.slice(offset + length)}`);
}
