import { clip, plural } from "#core/host/basics.ts";
import { type Fragment, type Html, html } from "#core/host/markup.ts";
import {
  contentsText,
  type Finding,
  isLeftOut,
  type Report,
  subjectOf,
  summaryText,
} from "#core/host/reports.ts";
import type { UploadStatus } from "../contract/bodies.ts";
import { addressOf, builderPath, isPlaytestAt, pathOf } from "../contract/shelves.ts";
import { hasTrialPictures, type Upload } from "../stores/uploads.ts";
import { mendingScript } from "./box-contents.ts";
import { changesSection, impactSection } from "./comparison.ts";
import { findingsByFile } from "./findings.ts";
import { anchorsInReport, contentsInReport } from "./kinds.ts";
import {
  BROWSER_SCRIPT,
  facts,
  masthead,
  NO_INDEX,
  OWNER_SCRIPT,
  section,
  sitePage,
  uploadZone,
} from "./layout.ts";

const VERDICTS: Record<UploadStatus, Html> = {
  pending: html`<p class="verdict notice">Pending</p>`,
  published: html`<p class="verdict good">Published</p>`,
  rejected: html`<p class="verdict error">Rejected</p>`,
  checked: html`<p class="verdict good">Would be published</p>`,
  failed: html`<p class="verdict error">Failed</p>`,
};

interface Showing {
  readonly unpublishedAt?: string;
  /** For a page that anyone can find. It leaves out the upload's id, and the players' links that the id gives. */
  readonly isPublic?: boolean;
}

export function reportPage(upload: Upload, report: Report | undefined, showing: Showing): string {
  const { unpublishedAt, isPublic } = showing;
  const { id, filename, status, publisher, createdAt } = upload;
  const head = [
    masthead(
      upload.dryRun
        ? "Dry run: nothing is published"
        : upload.playtest
          ? "Upload report of a playtest"
          : "Upload report",
      filename,
      unpublishedAt ? html`<p class="verdict warning">Unpublished</p>` : VERDICTS[status],
    ),
    facts({
      Contents: report && clip(contentsText(report), 300),
      Publisher: publisher,
      Uploaded: `${createdAt.slice(0, 16).replace("T", " ")} UTC`,
      Unpublished: unpublishedAt?.slice(0, 10),
    }),
    !isPublic &&
      upload.secondFile &&
      html`<p class="warning">This is the report on the first file posted to its form. <a href="/uploads/${upload.secondFile}">A further file</a> was not published.</p>`,
  ];
  if (report)
    return sitePage(
      `${filename}: ${unpublishedAt ? "unpublished" : status}`,
      [head, reportContent(upload, report, showing)],
      [
        (status === "rejected" || status === "checked") && [BROWSER_SCRIPT, OWNER_SCRIPT],
        report.kind === "box" && report.manifest && hasTrialPictures(upload) && mendingScript({ upload: id }),
        upload.playtest && NO_INDEX,
      ],
    );
  const waiting = html`<div><p class="lead">${upload.arrival ? "Checking the file." : "Waiting for the file."} This page updates itself.</p><progress aria-label="Checking"></progress><p class="error" role="status" id="pending" data-id="${id}"></p></div>`;
  return sitePage(
    `${filename}: pending`,
    [head, waiting],
    [BROWSER_SCRIPT, html`<noscript><meta http-equiv="refresh" content="3"></noscript>`],
  );
}

function reportContent(upload: Upload, report: Report, { unpublishedAt, isPublic }: Showing): Fragment {
  const { id, status } = upload;
  const { kind, summary, changes, impact } = report;
  const findings = isPublic ? publicAmong(report.findings) : report.findings;
  const withheld = report.findings.length - findings.length;
  const notNewest = findings.find(({ code }) => code === "upload.not-newest");
  const subject = subjectOf(report);
  const isRejected = status === "rejected";
  const address = status === "published" && !unpublishedAt && subject && addressOf(subject);
  const playtest = address && isPlaytestAt(address) ? Number(address.version) : undefined;
  const hosted =
    address &&
    html`<a class="button" href="${pathOf(address)}">Open the ${playtest ? "playtest" : kind}</a>${kind === "ruleset" && html`<a class="button" href="${builderPath(address.name, playtest)}">Build an army</a>`}`;
  return [
    playtest !== undefined &&
      html`<p class="lead">This is a playtest, which is in no list. Open it, and give its link to your players.</p>`,
    notNewest &&
      html`<p class="lead warning">As things stood at this upload: ${notNewest.message}${subject && html` <a href="${pathOf({ ...addressOf(subject), version: "latest" })}">See the revision that players get now</a>.`}</p>`,
    html`<p class="actions">${hosted}${isRejected && html`<a class="button" href="#again">Upload again</a>`}${status === "checked" && html`<a class="button" href="#again">Publish it</a>`}${!isPublic && html`<a href="/v1/uploads/${id}">This report as JSON</a>`}</p>`,
    section("Findings", summaryText(summary), [
      report.findings.length === 0 && html`<p class="good">Nothing to report.</p>`,
      findingsByFile(findings, subject && anchorsInReport(subject)),
      withheld > 0 &&
        html`<p class="soft">Only its publisher sees ${plural(withheld, "finding")} about files that are not published.</p>`,
    ]),
    isRejected &&
      html`<section class="card again" id="again"><h2>Upload the mended file</h2>${uploadZone(upload)}</section>`,
    changes && changesSection(changes),
    !isPublic && impact && impactSection(impact),
    status === "checked" &&
      html`<section class="card again" id="again"><h2>To publish it, clear the tick and give the file again</h2>${uploadZone(upload)}</section>`,
    subject?.kind === "box" && upload.picturesUntil && picturesNote(upload),
    subject && contentsInReport(subject),
  ];
}

/** A spreadsheet is private, and so is the name of a file that was left out. */
function publicAmong(findings: readonly Finding[]): Finding[] {
  return findings
    .filter(({ code }) => !isLeftOut(code) && !code.startsWith("sheet."))
    .map((finding) => (finding.cell ? { ...finding, excerpt: undefined, args: undefined } : finding));
}

function picturesNote(upload: Upload): Html {
  return hasTrialPictures(upload)
    ? html`<section class="card again" id="pictures"><p>Only its publisher sees this upload's pictures, until ${upload.picturesUntil?.slice(0, 10)}.</p><div id="pictures-form"></div></section>`
    : html`<p class="soft">Its pictures are no longer kept. Upload it again to see them.</p>`;
}
