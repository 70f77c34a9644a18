import type { ComponentChildren, VNode } from "preact";
import { plural, revisionLabel } from "#core/browser.ts";
import { download } from "../api.ts";
import { saveFile } from "../files/save.ts";
import { Action } from "../widgets/tasks.tsx";
import { hasFinding, type ShownReport } from "./answer.ts";
import { mixtureOf } from "./mixture.ts";
import { ShortLinkAction } from "./short-link.tsx";
import { armiesIn } from "./submission.ts";
import type { AskedTerms } from "./terms.ts";
import { FileFindings, listUrl, type OfCheck, VerdictWords, WaysOn } from "./verdict-view.tsx";

const COLUMNS = ["File", "Army", "Faction", "Verdict", "Points", "Ruleset", "Revision", "Validator"] as const;

type BatchColumn = (typeof COLUMNS)[number];

export function BatchView({ check, recheck }: OfCheck): VNode {
  const { submission, terms, answer } = check;
  const { verdicts } = answer;
  if (verdicts.length === 0) return <p role="alert">{submission.name} has no file in it.</p>;
  const { warnings, oddity } = mixtureOf(answer);
  const valid = verdicts.filter((verdict) => verdict.valid);
  const odd = valid.filter(oddity).length;
  const columns = COLUMNS.filter(
    (title) => title !== "Faction" || verdicts.some(({ army }) => army?.factionName),
  );
  const bytesOf = armiesIn(submission);
  const saveCsv = async (): Promise<VNode> => {
    const csv = await download("POST /v1/armies/batch", {
      query: { ...terms, format: "csv" },
      body: submission.bytes,
    });
    saveFile("armies", "csv", csv);
    return (
      <a href={URL.createObjectURL(csv)} download="armies.csv">
        armies.csv
      </a>
    );
  };
  return (
    <>
      <h2>
        {valid.length - odd} of {verdicts.length} valid
      </h2>
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
      {odd > 0 && <p>Not counted: {plural(odd, "army", "armies")} that passed by other rules.</p>}
      <p class="actions">
        <WaysOn check={check} recheck={recheck} />
      </p>
      {/* biome-ignore lint/a11y: what scrolls must be within the keyboard's reach. */}
      <div class="scroll" tabIndex={0} role="group" aria-label="Verdicts">
        <table class="grid batch">
          <thead>
            <tr>
              {columns.map((title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          {verdicts.map((verdict) =>
            rowsOf(verdict, oddity(verdict), bytesOf(verdict.source), terms, columns),
          )}
        </table>
      </div>
      <div class="actions">
        <Action label="Download as CSV" work={saveCsv} />
        {odd > 0 && <span class="soft">In the CSV, each army has the verdict of its own rules.</span>}
      </div>
    </>
  );
}

function rowsOf(
  verdict: ShownReport,
  oddity: string | undefined,
  bytes: Uint8Array | undefined,
  terms: AskedTerms,
  columns: readonly BatchColumn[],
): VNode {
  const { source, army, findings } = verdict;
  const url = bytes && listUrl(bytes, terms);
  const shortLink = bytes && army && (
    <div>
      <ShortLinkAction army={() => bytes} query={terms} />
    </div>
  );
  const cells: Record<BatchColumn, ComponentChildren> = {
    File: url ? <a href={url}>{source}</a> : [source, shortLink],
    Army: army?.name,
    Faction: army?.factionName,
    Verdict: <VerdictWords verdict={verdict} oddity={oddity} />,
    Points: army && `${army.points} / ${army.size}`,
    Ruleset: army?.ruleset.name,
    Revision: [
      army && revisionLabel(army.ruleset.revision),
      hasFinding(verdict, "army.newer-revision") && <span class="tag warning">old</span>,
    ],
    Validator: army && (army.validator ?? "None"),
  };
  return (
    <tbody>
      <tr>
        {columns.map((title) => (
          <td key={title} data-label={title}>
            {cells[title]}
          </td>
        ))}
      </tr>
      {findings.length > 0 && (
        <tr>
          <td colSpan={columns.length}>
            <details open={findings.some(({ severity }) => severity !== "notice")}>
              <summary>{plural(findings.length, "finding")}</summary>
              <FileFindings findings={findings} />
            </details>
          </td>
        </tr>
      )}
    </tbody>
  );
}
