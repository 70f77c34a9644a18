import type { Context } from "hono";
import { judge, leastBytesOf } from "#core/host/armies.ts";
import { clip, LIMITS, mebibytes } from "#core/host/basics.ts";
import { type BatchJudge, CSV_HEADER, checkBatch, csvRow } from "#core/host/batches.ts";
import type { Report } from "#core/host/reports.ts";
import { amendReport, briefFinding, Findings, faultOf } from "#core/host/reports.ts";
import { nodeRunner } from "#core/host/scripts.ts";
import { JSON_TYPE } from "../contract/names.ts";
import { readBody } from "../http/body.ts";
import { Problem, refused } from "../http/problem.ts";
import { disposition, send } from "../http/responses.ts";
import type { ArmyServices } from "../runtime/services.ts";
import { armyQuery, choiceIn } from "./query.ts";
import { hostedRuleset } from "./resolve.ts";
import { type Form, Rows } from "./rows.ts";

/** How each format writes a report, from the fullest form to one of which any batch fits. */
const FORMS: Record<"json" | "csv", readonly Form[]> = {
  json: [
    (report) => (leastBytesOf(report.army) <= LIMITS.responseBytes ? JSON.stringify(report) : undefined),
    (report) => JSON.stringify(brief(report, 3)),
    (report) => JSON.stringify(brief(report, 1)),
  ],
  csv: [(report) => csvRow(report), (report) => csvRow(report, 300)],
};

export async function answerBatch(c: Context, { rulesets }: ArmyServices): Promise<Response> {
  const query = armyQuery(c);
  const format =
    choiceIn(c, "format", ["json", "csv"]) ??
    (c.req.header("accept")?.startsWith("text/csv") ? "csv" : "json");
  const archive = await readBody(c, LIMITS.requestBytes);
  if (!archive)
    throw new Problem(413, `The zip is larger than the limit of ${mebibytes(LIMITS.requestBytes)}.`);

  const reportOn: BatchJudge = async (reading, scriptMilliseconds) => {
    const options = { ...query, display: undefined, scriptMilliseconds };
    return (await judge(reading, await hostedRuleset(rulesets, reading, query), options, nodeRunner)).report;
  };
  // Whether a batch is mixed shows only at its end, and its reports are too large to keep till then.
  const [plain, marked] = [new Rows(FORMS[format]), new Rows(FORMS[format])];
  const revisions = new Set<string>();
  const keep = (report: Report, index: number): void => {
    const { uid, revision } = report.army?.ruleset ?? {};
    if (uid) revisions.add(`${uid} ${revision}`);
    if (revisions.size < 2) plain.set(index, report);
    marked.set(index, asOneOfMixture(report));
  };
  const batch = await checkBatch("armies.zip", archive, {
    judge: reportOn,
    keep,
    milliseconds: LIMITS.batchMilliseconds,
  });
  if ("refusal" in batch) throw refused(batch.tooMany ? 413 : 422, batch.refusal);

  const body = (revisions.size > 1 ? marked : plain).fullest((lines) =>
    format === "csv" ? CSV_HEADER + lines.join("") : `{"items":[${lines.join()}],"next":null}`,
  );
  if (format === "json") return send(c, body, JSON_TYPE);
  return send(c, body, "text/csv; charset=utf-8", {
    headers: { "content-disposition": disposition("attachment", "armies.csv") },
  });
}

function asOneOfMixture(report: Report): Report {
  if (!report.army) return report;
  const { name, revision } = report.army.ruleset;
  return amendReport(report, Findings.of(faultOf("army.mixed-batch", { name, revision })));
}

function brief({ source, findings, army, ...report }: Report, mostFindings: number): Report {
  return {
    ...report,
    source: clip(source, 300),
    findings: findings.slice(0, mostFindings).map(briefFinding),
    army: army && {
      ...army,
      name: clip(army.name, 200),
      ruleset: { ...army.ruleset, name: clip(army.ruleset.name, 200) },
      validator: army.validator && clip(army.validator, 100),
      units: [],
    },
  };
}
