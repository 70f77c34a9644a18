import { clip } from "#core/host/basics.ts";
import type { Report, Subject } from "#core/host/reports.ts";
import { briefFinding, type Changes, firstChanges, gistOf, isKind, subjectOf } from "#core/host/reports.ts";
import type { ApiBody, UploadData } from "../contract/bodies.ts";
import { addressOf, isPlaytestAt, pathOf, SHELVES } from "../contract/shelves.ts";
import type { Upload } from "../stores/uploads.ts";

const FIRST_FINDINGS: number = 10;
const FIRST_CHANGES: number = 20;

export function uploadEvent(
  upload: Upload,
  status: UploadData["status"],
  report: Report,
  publicUrl: string,
): ApiBody<"UploadEvent"> {
  const { valid, summary, changes, impact } = report;
  const kind = isKind(report.kind) ? report.kind : "unknown";
  const subject = subjectOf(report);
  const type: ApiBody<"UploadEvent">["type"] =
    status === "failed" ? "upload.failed" : kind === "unknown" ? "upload.rejected" : `${kind}.${status}`;
  const address = status === "published" && subject && addressOf(subject);
  const playtestUrl = address && isPlaytestAt(address) && publicUrl + pathOf(address);
  const data: UploadData = {
    uploadId: upload.id,
    publisher: upload.publisher,
    filename: upload.filename,
    kind,
    status,
    ...(upload.playtest && { playtest: true }),
    ...(playtestUrl && { playtestUrl }),
    valid,
    ...(subject && identityOf(subject)),
    summary,
    findings: report.findings.slice(0, FIRST_FINDINGS).map(briefFinding),
    ...(changes && { changes: briefChanges(changes) }),
    ...(impact && {
      armies: {
        affected: impact.armies.length,
        checked: impact.checked,
        total: impact.total ?? impact.checked,
      },
    }),
    reportUrl: `${publicUrl}/uploads/${upload.id}`,
    statusUrl: `${publicUrl}/v1/uploads/${upload.id}`,
  };
  return { type: playtestUrl ? "playtest.published" : type, timestamp: new Date().toISOString(), data };
}

function briefChanges(changes: Changes): Changes {
  const brief = firstChanges(changes, FIRST_CHANGES);
  const items = brief.items.map(({ message, uid, unit, ...change }) => ({
    ...change,
    message: clip(message, 400),
    uid: uid && clip(uid, 200),
    unit: unit && clip(unit, 200),
  }));
  return { ...brief, items };
}

function identityOf(subject: Subject): Partial<UploadData> {
  const { kind, manifest } = subject;
  const { key, name, version } = gistOf(subject);
  const identity = SHELVES[kind].identity({ kind, name: clip(key, 200), version: clip(version, 200) });
  return { name: clip(name, 200), ...identity, counts: manifest.counts };
}
