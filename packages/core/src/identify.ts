import type { FileTree } from "./archive/file-tree.ts";
import { archiveFormat } from "./archive/sniff.ts";
import { asBattleScribe, asZippedBattleScribe } from "./armycalc/battlescribe.ts";
import type { Findings } from "./findings/findings.ts";
import type { Args } from "./findings/words.ts";
import { KINDS } from "./kinds.ts";
import { KIND_NAMES, type Kind } from "./report/kind-names.ts";

/** The kind of an archive, and the file that shows it: info.xml, or the control file. */
export interface Identity {
  readonly kind: Kind;
  readonly path: string;
}

function marksIn(tree: FileTree): Identity[] {
  return tree.paths.flatMap((path): Identity[] => {
    const kind = KIND_NAMES.find((name) => KINDS[name].isMark(tree, path));
    return kind ? [{ kind, path }] : [];
  });
}

export function isMarked(tree: FileTree): boolean {
  return marksIn(tree).length > 0;
}

export function identify(tree: FileTree, findings: Findings): Identity | undefined {
  const marks = marksIn(tree);
  const depthOf = ({ path }: Identity): number => path.split("/").length;
  const depth = Math.min(...marks.map(depthOf));
  const outermost = marks.filter((mark) => depthOf(mark) === depth);
  const named = KIND_NAMES.flatMap((kind) => {
    const paths = outermost.flatMap((mark) => (mark.kind === kind ? mark.path : []));
    return KINDS[kind].surest(tree, paths).map((path) => ({ kind, path }));
  });
  const candidates = named.length > 0 ? named : outermost;
  if (candidates.length === 1) return candidates[0];
  if (candidates.length === 0) return findings.refuse("archive.unknown-content", unknownContent(tree));
  return findings.refuse("archive.ambiguous-content", { paths: candidates.map(({ path }) => path) });
}

function unknownContent(tree: FileTree): Args<"archive.unknown-content"> {
  for (const [path, bytes] of tree.files) {
    const noun = asBattleScribe(bytes) ?? asZippedBattleScribe(bytes);
    if (noun) return { cause: "battleScribe", path, noun };
  }
  const inner = [...tree.files].find(([, bytes]) => archiveFormat(bytes))?.[0];
  const kinds = KIND_NAMES.map((kind) => ({ kind, mark: KINDS[kind].words.mark }));
  return { cause: "unmarked", kinds, inner };
}
