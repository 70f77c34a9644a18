// The verdict on one army, and what a batch's have in common with it.

import type { VNode } from "preact";
import { encodeArmy, type Finding, pageHint, revisionText, verdictNote, verdictText } from "#core/browser.ts";
import { urlOf } from "../api.ts";
import { Button } from "../widgets/controls.tsx";
import { FindingList } from "../widgets/said.tsx";
import { type Check, hasFinding, type ShownReport } from "./answer.ts";
import { mixtureOf } from "./mixture.ts";
import { ShortLinkAction } from "./short-link.tsx";
import { type AskedTerms, builderUrl, OWN_RULESET, type Recheck } from "./terms.ts";

const LONGEST_URL: number = 8000;

export interface OfCheck {
  readonly check: Check;
  readonly recheck: Recheck;
}

export function ArmyView({ check, recheck }: OfCheck): VNode | undefined {
  const { submission, terms, answer } = check;
  const { bytes } = submission;
  const [verdict] = answer.verdicts;
  if (!verdict) return undefined;
  const { army, source, findings } = verdict;
  const url = listUrl(bytes, terms);
  const copy = { twa: encodeArmy(bytes), size: terms.size, validator: terms.validator };
  return (
    <>
      <h2>{army?.name || source}</h2>
      <p role={army ? undefined : "alert"}>
        <VerdictWords verdict={verdict} />
        {army &&
          ` · ${army.points} / ${army.size} points · ${army.factionName ? `${army.factionName} · ` : ""}${army.ruleset.name}, ${revisionText(army.ruleset.revision)}`}
      </p>
      <FileFindings findings={findings} />
      <div class="actions">
        <WaysOn check={check} recheck={recheck} />
        {army && url && (
          <a class="button" href={url}>
            Open the list
          </a>
        )}
        {army && <a href={builderUrl(army.ruleset.uid, copy, army.ruleset.revision)}>Edit a copy</a>}
        {army && <ShortLinkAction army={() => bytes} query={terms} />}
      </div>
    </>
  );
}

interface WordsProps {
  readonly verdict: ShownReport;
  /** Why it does not count with the others of its batch. */
  readonly oddity?: string;
}

export function VerdictWords({ verdict: { valid, army }, oddity }: WordsProps): VNode {
  if (!army) return <b class="error">Not checked</b>;
  return (
    <>
      {valid && oddity ? (
        <b class="warning">Valid, but {oddity}</b>
      ) : (
        <b class={valid ? "good" : "error"}>{verdictText(valid, army)}</b>
      )}
      {verdictNote(army) && ` (${verdictNote(army)})`}
    </>
  );
}

export function FileFindings({ findings }: { readonly findings: readonly Finding[] }): VNode {
  const after = (finding: Finding, hint = pageHint(finding)): VNode => (
    <>
      {/* A script's line would be taken for one of the army's. */}
      {finding.line && !finding.code.startsWith("script.") && <span class="soft">(line {finding.line})</span>}
      {hint && <p class="soft">{hint}</p>}
    </>
  );
  return <FindingList findings={findings} after={(finding) => after(finding)} />;
}

/** Of the army's own page, unless the army is too large for a URL. */
export function listUrl(army: Uint8Array, terms: AskedTerms): string | undefined {
  const url = urlOf("GET /v1/armies/render", { query: { twa: encodeArmy(army), ...terms } });
  return url.length < LONGEST_URL ? url : undefined;
}

/** A button or a link for each finding that other terms, or another page, can answer. */
export function WaysOn({ check: { terms, answer }, recheck }: OfCheck): VNode | VNode[] {
  const { verdicts, uid = "", newest } = answer;
  const found = (code: Finding["code"]): boolean => verdicts.some((verdict) => hasFinding(verdict, code));
  const isOlder = verdicts.some(({ army }) => army?.ruleset.uid === uid && army.ruleset.revision !== newest);
  const isLost = found("army.ruleset-unavailable");
  const way = (label: string, change: Partial<AskedTerms>): VNode => (
    <Button look="button" act={() => recheck(change)}>
      {label}
    </Button>
  );
  const { games } = mixtureOf(answer);
  if (games.length > 1)
    return games.map(({ uid, name }) => way(`Check all against ${name}`, { ruleset: uid }));
  return (
    <>
      {newest !== undefined &&
        (isOlder || (isLost && /^\d/.test(terms.revision))) &&
        way(`Check against revision ${newest}`, { ruleset: uid, revision: String(newest) })}
      {verdicts.every((verdict) => hasFinding(verdict, "army.wrong-ruleset")) &&
        way("Check against the ruleset that it names", OWN_RULESET)}
      {terms.validator !== "" &&
        found("script.unknown") &&
        way("Check with the default validator", { validator: "" })}
      {isLost && <a href="/rulesets">See the hosted rulesets</a>}
    </>
  );
}
