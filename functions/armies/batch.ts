import type { Context } from "hono";
import { checkBatch, type Judge } from "#core/army/batch.ts";
import { checkArmy } from "#core/army/check.ts";
import { briefFinding } from "#core/findings/finding.ts";
import { LIMITS } from "#core/limits.ts";
import { reportsAsCsv } from "#core/report/csv.ts";
import type { Report } from "#core/report/report.ts";
import { clip, mebibytes } from "#core/text/wording.ts";
import { readBody } from "../http/body.ts";
import { Problem, refused } from "../http/problem.ts";
import { disposition, fitsLambda, JSON_TYPE, send } from "../http/responses.ts";
import type { ReadingServices } from "../runtime/services.ts";
import { armyQuery, choiceIn } from "./query.ts";
import { resolveRuleset } from "./resolve.ts";

/** API Gateway gives up at 30 seconds. */
const BATCH_MS: number = 20_000;
const BRIEF_FINDINGS: number = 3;

export async function answerBatch(c: Context, { rulesets }: ReadingServices): Promise<Response> {
  const query = armyQuery(c);
  const format =
    choiceIn(c, "format", ["json", "csv"]) ??
    (c.req.header("accept")?.startsWith("text/csv") ? "csv" : "json");
  const archive = await readBody(c, LIMITS.requestBytes);
  if (!archive)
    throw new Problem(413, `The zip is larger than the limit of ${mebibytes(LIMITS.requestBytes)}.`);

  const judge: Judge = async (reading, scriptMilliseconds) => {
    const resolved = await resolveRuleset(rulesets, reading, query);
    if ("report" in resolved) return resolved.report;
    return (
      await checkArmy(reading, resolved.ruleset, {
        ...resolved.terms,
        validator: query.validator,
        scriptMilliseconds,
      })
    ).report;
  };
  const batch = await checkBatch("armies.zip", archive, judge, BATCH_MS);
  if ("refusal" in batch) throw refused(batch.tooMany ? 413 : 422, batch.refusal);

  const write = (reports: readonly Report[]): string =>
    format === "csv" ? reportsAsCsv(reports) : JSON.stringify({ items: reports, next: null });
  const whole = write(batch.reports);
  const body = fitsLambda(whole) ? whole : write(batch.reports.map(brief));
  if (format === "json") return send(c, body, JSON_TYPE);
  return send(c, body, "text/csv; charset=utf-8", {
    headers: { "content-disposition": disposition("attachment", "armies.csv") },
  });
}

function brief({ source, findings, army, ...report }: Report): Report {
  return {
    ...report,
    source: clip(source, 300),
    findings: findings.slice(0, BRIEF_FINDINGS).map(briefFinding),
    army: army && {
      ...army,
      name: clip(army.name, 200),
      ruleset: { ...army.ruleset, name: clip(army.ruleset.name, 200) },
      units: [],
    },
  };
}
