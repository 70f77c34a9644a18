// muster.json: what an author asks of the checks, beside the ruleset itself.

import { cleanPath } from "../archive/clean-path.ts";
import type { FileTree, TreeFile } from "../archive/file-tree.ts";
import { Findings } from "../findings/findings.ts";
import { readText } from "../findings/read-text.ts";
import type { JsonType } from "../findings/words/ruleset.ts";
import { readJson } from "../json/read.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { matcherOf, matching, PROJECT_FILE } from "../report/published.ts";
import { utf8Bytes } from "../text/bytes.ts";
import { nearest } from "../text/nearest.ts";
import type { Spot } from "../text/source.ts";

export interface ArmyTest {
  readonly at: Spot;
  readonly army: TreeFile;
  readonly valid?: boolean;
  readonly points?: number;
  readonly says: readonly string[];
  readonly validator?: string;
}

export interface Project {
  readonly strict: boolean;
  readonly tests: readonly ArmyTest[];
  /** muster.json and its armies, which are never ignored. */
  readonly paths: readonly string[];
  /** What is published though the game does not use it. */
  readonly included: ReadonlySet<string>;
  /** The ruleset's files, without those that are ignored. */
  readonly tree: FileTree;
}

const PROJECT_KEYS = {
  $schema: "string",
  strict: "boolean",
  ignore: "array",
  include: "array",
  tests: "array",
} as const;
const TEST_KEYS = {
  army: "string",
  valid: "boolean",
  points: "number",
  says: "array",
  validator: "string",
} as const;

function isOfType(value: JsonValue, type: JsonType, findings: Findings): boolean {
  if (value.type !== type)
    findings.add("ruleset.bad-project", { cause: "type", written: value.written, wanted: type }, value);
  return value.type === type;
}

/** A key that is not known is an error, since a misspelt expectation would let its test pass. */
function membersOf<Key extends string>(
  object: JsonValue | undefined,
  keys: Readonly<Record<Key, JsonType>>,
  findings: Findings,
): Partial<Record<Key, JsonValue>> {
  const members: Partial<Record<Key, JsonValue>> = {};
  const known = Object.keys(keys) as Key[];
  if (!object || !isOfType(object, "object", findings)) return members;
  for (const [name, { key, value }] of object.members(findings)) {
    const found = known.find((each) => each === name);
    const meant = nearest(name, known);
    if (!found) findings.add("ruleset.bad-project", { cause: "key", key: name, known, meant }, key);
    else if (isOfType(value, keys[found], findings)) members[found] = value;
  }
  return members;
}

function textsIn(list: JsonValue | undefined, findings: Findings): JsonValue[] {
  return list?.items().filter((item) => isOfType(item, "string", findings)) ?? [];
}

function readTest(object: JsonValue, tree: FileTree, findings: Findings): ArmyTest | undefined {
  const { army, valid, points, says, validator } = membersOf(object, TEST_KEYS, findings);
  const written = String(army?.scalar);
  const file = army && tree.find(cleanPath(written) ?? "");
  if (!file) {
    const meant = nearest(written, tree.paths);
    if (object.type === "object")
      findings.add("ruleset.bad-project", { cause: "army", path: army && written, meant }, army ?? object);
    return undefined;
  }
  const texts = textsIn(says, findings).map(({ scalar }) => String(scalar));
  return {
    at: army,
    army: file,
    valid: valid ? valid.scalar === true : points || texts.length > 0 ? undefined : true,
    points: points && Number(points.scalar),
    says: texts,
    validator: validator && String(validator.scalar),
  };
}

function rootOf({ path, bytes }: TreeFile, findings: Findings): JsonValue | undefined {
  if (bytes.length > LIMITS.armyBytes)
    return findings.refuse("ruleset.bad-project", { cause: "bytes" }, { file: path });
  const source = readText(path, bytes, findings);
  return source && readJson(source, findings);
}

/** Whether a path is left out, for a reader of folders that need not even open it. A folder's path ends in a slash. */
export function ignoredBy(bytes: Uint8Array): (path: string) => boolean {
  const unheard = new Findings();
  const { ignore, tests } = membersOf(rootOf({ path: PROJECT_FILE, bytes }, unheard), PROJECT_KEYS, unheard);
  const armies =
    tests?.items().map((test) => cleanPath(String(membersOf(test, TEST_KEYS, unheard).army?.scalar))) ?? [];
  const kept = [PROJECT_FILE, ...armies].map((path) => path?.toLowerCase());
  const isIgnored = matcherOf(ignore);
  return (path) => isIgnored(path) && !kept.some((each) => each?.startsWith(path.toLowerCase()));
}

/** muster.json as it is published. The names of what it ignores are as private as the files. */
export function withoutIgnored(bytes: Uint8Array): Uint8Array {
  const unheard = new Findings();
  const { ignore } = membersOf(rootOf({ path: PROJECT_FILE, bytes }, unheard), PROJECT_KEYS, unheard);
  if (!ignore?.items().length) return bytes;
  const { source, offset, length } = ignore;
  return utf8Bytes(`${source.text.slice(0, offset)}[]${source.text.slice(offset + length)}`);
}

export function readProject(tree: FileTree, findings: Findings): Project {
  const file = tree.find(PROJECT_FILE);
  if (!file) return { strict: false, tests: [], paths: [], included: new Set(), tree };
  const given = membersOf(rootOf(file, findings), PROJECT_KEYS, findings);
  const items = given.tests?.items() ?? [];
  if (items.length > LIMITS.tests)
    findings.add("ruleset.bad-project", { cause: "tests", tests: items.length }, given.tests);
  const tests = items.slice(0, LIMITS.tests).flatMap((test) => readTest(test, tree, findings) ?? []);
  const paths = [file.path, ...tests.map(({ army }) => army.path)];
  const matchedBy = (list: JsonValue | undefined, anchored: boolean): Set<string> => {
    textsIn(list, findings);
    return matching(tree, list, "ruleset.bad-project", findings, anchored);
  };
  const [ignored, included] = [matchedBy(given.ignore, false), matchedBy(given.include, true)];
  const kept = [...tree.files].filter(([path]) => paths.includes(path) || !ignored.has(path));
  return { strict: given.strict?.scalar === true, tests, paths, included, tree: tree.with(kept) };
}
