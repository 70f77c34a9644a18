import type { Findings } from "../../findings/findings.ts";
import { mendedBy } from "../../findings/place.ts";
import { factionsById } from "../ruleset/factions.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { factionPlace } from "./choose-faction.ts";
import type { Draft } from "./selection.ts";
import type { Army } from "./tree.ts";

/** What whoever asks for the check knows, or lays down, over what the army says. */
export interface Terms {
  /** The points limit. */
  readonly size?: number;
  /** Whether the ruleset's revision was chosen on purpose. */
  readonly revisionPinned?: boolean;
  readonly newestRevision?: number;
  /** The ids of the only factions that are allowed. */
  readonly factions?: readonly string[];
  /** For a short link that is opened under other terms: the sentence that says so. */
  readonly recheck?: string;
}

/** Sets what an army says of its ruleset and size against the facts. False if it is for another game. */
export function checkClaims(
  { ruleset: claimed, size, file: { md5, places } }: Draft,
  ruleset: Ruleset,
  terms: Terms,
  findings: Findings,
): boolean {
  const { uid, revision } = ruleset;
  if (claimed.uid === undefined) {
    findings.add("army.ruleset-unnamed", { uid }, places.uid);
  } else if (claimed.uid !== uid) {
    findings.add("army.wrong-ruleset", { claimed: claimed.uid, uid }, places.uid);
    return false;
  }
  if (terms.recheck) findings.add("army.rechecked", { text: terms.recheck });
  if (claimed.revision !== undefined && claimed.revision !== revision) {
    findings.add(
      terms.revisionPinned ? "army.overridden" : "army.other-revision",
      { cause: "revision", claimed: claimed.revision, revision },
      mendedBy(places.revision, revision),
    );
  } else if (md5 && ![ruleset.md5, ruleset.uploadedMd5].includes(md5.toLowerCase())) {
    findings.add("army.md5-mismatch", { claimed: md5, md5: ruleset.md5 }, places.md5);
  }
  if (terms.newestRevision !== undefined && terms.newestRevision > revision)
    findings.add("army.newer-revision", { revision, newest: terms.newestRevision }, places.revision);
  if (terms.size !== undefined && size !== undefined && terms.size !== size) {
    findings.add(
      "army.overridden",
      { cause: "size", claimed: size, size: terms.size },
      mendedBy(places.size, terms.size),
    );
  }
  return true;
}

/** With the size that was laid down, however the file spells its own. */
export function onTerms(draft: Draft, { size }: Terms): Draft {
  return size === undefined ? draft : { ...draft, size, file: { ...draft.file, sizeText: undefined } };
}

export function checkAllowed(
  { faction, ruleset, selection }: Army,
  { factions }: Terms,
  findings: Findings,
): void {
  if (!faction || !factions || factions.includes(faction.id)) return;
  const allowed = factions.flatMap((id) => factionsById(ruleset).get(id)?.name ?? []);
  findings.add("army.faction-barred", { name: faction.name, allowed }, factionPlace(selection));
}
