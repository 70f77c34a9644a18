import type { Findings } from "../../findings/findings.ts";
import { mendedBy } from "../../findings/place.ts";
import { quote } from "../../text/wording.ts";
import type { Ruleset } from "../ruleset/model.ts";
import type { Draft } from "./draft.ts";

/** What whoever asks for the check knows, or lays down, over what the army says. */
export interface Terms {
  /** The points limit. */
  readonly size?: number;
  /** Whether the ruleset's revision was chosen on purpose. */
  readonly revisionPinned?: boolean;
  readonly newestRevision?: number;
  /** For a short link that is opened under other terms: the sentence that says so. */
  readonly recheck?: string;
}

/** Sets what an army says of its ruleset and size against the facts. False if it is for another game. */
export function checkClaims(
  { ruleset: claimed, size, places }: Draft,
  ruleset: Ruleset,
  terms: Terms,
  findings: Findings,
): boolean {
  const { uid, revision } = ruleset;
  if (claimed.uid === undefined) {
    findings.add(
      "army.ruleset-unnamed",
      `The army names no ruleset; it is checked against ${quote(uid)}.`,
      places.uid,
    );
  } else if (claimed.uid !== uid) {
    findings.add(
      "army.wrong-ruleset",
      `The army is for the ruleset ${quote(claimed.uid)}, not ${quote(uid)}.`,
      places.uid,
    );
    return false;
  }
  if (terms.recheck) findings.add("army.rechecked", terms.recheck);
  if (claimed.revision !== undefined && claimed.revision !== revision) {
    const message = `The army names revision ${claimed.revision}, but is checked against revision ${revision}.`;
    findings.add(
      terms.revisionPinned ? "army.overridden" : "army.other-revision",
      message,
      mendedBy(places.revision, revision),
    );
  } else if (claimed.md5 && ![ruleset.md5, ruleset.uploadedMd5].includes(claimed.md5.toLowerCase())) {
    findings.add(
      "army.md5-mismatch",
      `The army's filemd5 is ${quote(claimed.md5)}, but the ruleset's MD5 is ${ruleset.md5}.`,
      places.md5,
    );
  }
  if (terms.newestRevision !== undefined && terms.newestRevision > revision) {
    findings.add(
      "army.newer-revision",
      `The army is checked against revision ${revision}; revision ${terms.newestRevision} is newer.`,
      places.revision,
    );
  }
  if (terms.size !== undefined && size !== undefined && terms.size !== size) {
    findings.add(
      "army.overridden",
      `The army gives its size as ${size}, but is checked against ${terms.size}.`,
      mendedBy(places.size, terms.size),
    );
  }
  return true;
}
