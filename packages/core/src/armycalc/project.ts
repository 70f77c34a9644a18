// A ruleset's muster.json, which can also list tests.

import { cleanPath } from "../archive/clean-path.ts";
import type { FileTree, TreeFile } from "../archive/file-tree.ts";
import type { Findings } from "../findings/findings.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import {
  PROJECT_FILE,
  PROJECT_KEYS,
  type Project,
  ProjectReader,
  quietReader,
} from "../report/project-file.ts";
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

export interface RulesetProject extends Project {
  readonly tests: readonly ArmyTest[];
}

const RULESET_KEYS = { ...PROJECT_KEYS, tests: "array" } as const;
const TEST_KEYS = {
  army: "string",
  valid: "boolean",
  points: "number",
  says: "array",
  validator: "string",
} as const;

function readTest(
  object: JsonValue,
  tree: FileTree,
  reader: ProjectReader,
  findings: Findings,
): ArmyTest | undefined {
  const { army, valid, points, says, validator } = reader.membersOf(object, TEST_KEYS);
  const written = String(army?.scalar);
  const file = army && tree.find(cleanPath(written) ?? "");
  if (!file) {
    const meant = nearest(written, tree.paths);
    if (object.type === "object")
      findings.add("ruleset.bad-project", { cause: "army", path: army && written, meant }, army ?? object);
    return undefined;
  }
  const texts = reader.textsIn(says);
  return {
    at: army,
    army: file,
    valid: valid ? valid.scalar === true : points || texts.length > 0 ? undefined : true,
    points: points && Number(points.scalar),
    says: texts,
    validator: validator && String(validator.scalar),
  };
}

/** Whether a path is left out, for a reader of folders that need not even open it. A folder's path ends in a slash. */
export function ignoredBy(bytes: Uint8Array): (path: string) => boolean {
  const reader = quietReader();
  const { ignore, tests } = reader.settingsIn({ path: PROJECT_FILE, bytes }, RULESET_KEYS);
  const armies =
    tests?.items().map((test) => cleanPath(String(reader.membersOf(test, TEST_KEYS).army?.scalar))) ?? [];
  const kept = [PROJECT_FILE, ...armies].map((path) => path?.toLowerCase());
  const isIgnored = reader.matcherOf(ignore);
  return (path) => isIgnored(path) && !kept.some((each) => each?.startsWith(path.toLowerCase()));
}

export function readProject(tree: FileTree, findings: Findings): RulesetProject {
  const [file, reader] = [tree.find(PROJECT_FILE), new ProjectReader("ruleset.bad-project", findings)];
  const given = reader.settingsIn(file, RULESET_KEYS);
  const items = given.tests?.items() ?? [];
  if (items.length > LIMITS.tests)
    findings.add("ruleset.bad-project", { cause: "tests", tests: items.length }, given.tests);
  const tests = items.slice(0, LIMITS.tests).flatMap((test) => readTest(test, tree, reader, findings) ?? []);
  const paths = file ? [file.path, ...tests.map(({ army }) => army.path)] : [];
  return { ...reader.projectIn(tree, given, paths), tests };
}
