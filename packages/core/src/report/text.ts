import { type Finding, placeOf, type Severity } from "../findings/finding.ts";
import { revisionText } from "../text/revisions.ts";
import { disarmed, oneLine, plural } from "../text/wording.ts";
import { type Report, summaryText } from "./report.ts";
import { gistOf, subjectOf } from "./subject.ts";
import { verdictNote } from "./verdict.ts";

export type Tone = Severity | "good" | "faint" | "strong";

/** Colours a stretch of text, or leaves it be. */
export type Paint = (tone: Tone, text: string) => string;

const PLAIN: Paint = (_, text) => text;

/** A report for people: each finding with its source line and a caret, then the verdict. */
export function reportAsText(report: Report, paint: Paint = PLAIN): string {
  const verdict = report.valid ? paint("good", "valid") : paint("error", "not valid");
  const note = report.army && verdictNote(report.army);
  const facts = [contentsText(report), summaryText(report.summary)].filter(Boolean).join("; ");
  const closing = `${paint("strong", oneLine(report.source))}: ${verdict}${note ? ` (${note})` : ""}. ${oneLine(facts)}`;
  return `${[...report.findings.map((finding) => findingAsText(finding, paint)), closing].join("\n\n")}\n`;
}

/** What a report is about, in a phrase; "" if the file could not be read. */
export function contentsText(report: Report): string {
  const { army } = report;
  if (army)
    return `${army.name}, ${army.size === 0 && army.points === 0 ? plural(army.units.length, "unit") : `${army.points} of ${army.size} points`}, ${army.factionName ? `${army.factionName}, ` : ""}${army.ruleset.name} ${revisionText(army.ruleset.revision)}`;
  const subject = subjectOf(report);
  if (!subject) return "";
  const { name, phrase } = gistOf(subject);
  return report.summary.stopped ? `${name}, read only in part` : phrase;
}

function findingAsText(finding: Finding, paint: Paint): string {
  const { severity, code, line, excerpt, message, hint } = finding;
  const lines = [`${paint(severity, `${severity} ${code}`)}  ${oneLine(placeOf(finding))}`.trimEnd()];
  if (excerpt) {
    const number = String(line);
    const { text, start, length } = excerpt;
    const indent = " ".repeat(widthOf(text.slice(0, start)));
    const carets = "^".repeat(Math.max(1, widthOf(text.slice(start, start + length))));
    lines.push(`  ${paint("faint", `${number} |`)} ${disarmed(text)}`);
    lines.push(`  ${paint("faint", `${" ".repeat(number.length)} |`)} ${indent}${paint(severity, carets)}`);
  }
  lines.push(`  ${oneLine(hint ? `${message} ${hint}` : message)}`);
  return lines.join("\n");
}

/** Columns on a terminal: none for a combining mark, two for East Asian letters and emoji. */
function widthOf(text: string): number {
  return [
    ...text
      .replace(/\p{M}/gu, "")
      .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu, "  "),
  ].length;
}
