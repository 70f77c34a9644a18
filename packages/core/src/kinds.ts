// The one table of kinds. A kind's folder knows its own format, and nothing here knows more of it than this.

import type { FileTree } from "./archive/file-tree.ts";
import type { Archive } from "./archive/open.ts";
import { baseName, folderOf } from "./archive/paths.ts";
import { writeTarGz } from "./archive/tar.ts";
import { writeZip } from "./archive/write-zip.ts";
import type { RulesetContents } from "./armycalc/check-ruleset.ts";
import { checkRuleset, INFO_FILE } from "./armycalc/check-ruleset.ts";
import { diffRulesets } from "./armycalc/diff/rulesets.ts";
import type { BoxContents } from "./board18/check.ts";
import { checkBox } from "./board18/check.ts";
import { diffBoxes } from "./board18/diff.ts";
import { areNamedLikeFolders, isControlFile } from "./board18/identify.ts";
import type { Findings } from "./findings/findings.ts";
import type { Changes } from "./report/changes.ts";
import { withFileChanges } from "./report/file-changes.ts";
import type { Kind } from "./report/kind-names.ts";
import type { FileDigests, Unpacked } from "./report/unpacked.ts";

interface ContentsByKind {
  readonly ruleset: RulesetContents;
  readonly box: BoxContents;
}

/** What was read from a file, valid or not. */
export type Contents<K extends Kind = Kind> = ContentsByKind[K];

/** As much of its contents as a host keeps of a revision, and as a comparison needs. */
export type Edition<K extends Kind = Kind> = {
  [Each in K]: Pick<ContentsByKind[Each], "manifest" | "ruleset"> & { readonly kind: Each };
}[K];

interface KindEntry<K extends Kind> {
  /** What it is called in a sentence, and what people save that depends on it. */
  readonly words: { readonly noun: string; readonly mark: string; readonly saved: string };
  /** Whether a file shows that its archive is of this kind. */
  readonly isMark: (tree: FileTree, path: string) => boolean;
  /** Of marks at one depth, those that cannot be spare copies. */
  readonly surest: (tree: FileTree, paths: readonly string[]) => readonly string[];
  readonly check: (
    archive: Archive,
    mark: string,
    findings: Findings,
    trial: boolean,
  ) => Promise<Contents<K> | undefined>;
  readonly pack: (files: Unpacked["files"]) => Uint8Array | Promise<Uint8Array>;
  /** Whether a file with errors is still read whole. If not, it would seem to have lost what was not read. */
  readonly comparesWithErrors: boolean;
  readonly diff: (before: Edition<K>, after: Edition<K> & Unpacked, most?: number) => Changes;
}

export const KINDS: { readonly [K in Kind]: KindEntry<K> } = {
  ruleset: {
    words: { noun: "ruleset", mark: INFO_FILE, saved: "armies" },
    isMark: (_, path) => baseName(path).toLowerCase() === INFO_FILE,
    surest: (_, paths) => paths,
    check: (archive, mark, findings, trial) => checkRuleset(archive, folderOf(mark), trial, findings),
    pack: writeTarGz,
    comparesWithErrors: false,
    diff: (before, after, most) => diffRulesets(before.ruleset, after.ruleset, most, after.medium),
  },
  box: {
    words: { noun: "game box", mark: ".json control file", saved: "games" },
    isMark: isControlFile,
    surest: areNamedLikeFolders,
    check: (archive, mark, findings) => checkBox(archive, mark, findings),
    pack: writeZip,
    comparesWithErrors: true,
    diff: (before, after, most) => diffBoxes(before.manifest, after.manifest, most),
  },
};

/** An edition, with the digests of its files if they were kept. */
export type Comparable<K extends Kind = Kind> = Edition<K> & {
  readonly digests: () => FileDigests | undefined;
};

/** Both must be of one kind. */
export function compare<K extends Kind>(
  before: Comparable<K>,
  after: Edition<K> & Unpacked,
  most?: number,
): Changes {
  return withFileChanges(
    KINDS[after.kind].diff(before, after, most),
    before.digests(),
    after.digests(),
    most,
  );
}
