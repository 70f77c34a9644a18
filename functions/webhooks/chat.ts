import { clip, oneLine, revisionText } from "#core/host/basics.ts";
import { changesSummary, placeOf, summaryText } from "#core/host/reports.ts";
import type { UploadData, WebhookEvent } from "../contract/bodies.ts";
import type { WebhookFormat } from "../contract/names.ts";

const FINDINGS_SHOWN: number = 5;
/** With a link after it, below Discord's 2,000 characters and a Slack section's 3,000. */
const LONGEST_TEXT: number = 1700;

const ENTRY_NEWS = {
  pending: "is being checked",
  valid: "is valid",
  invalid: "is not valid",
  undetermined: "has no verdict yet, since the validator ran out of time",
} as const;

interface ChatMessage {
  readonly lines: readonly string[];
  readonly link?: string;
  readonly linkLabel?: string;
}

export function bodyOf(event: WebhookEvent, format: WebhookFormat): string {
  return JSON.stringify(
    format === "json" ? event : { discord: forDiscord, slack: forSlack }[format](messageOf(event)),
  );
}

function messageOf(event: WebhookEvent): ChatMessage {
  switch (event.type) {
    case "webhook.test":
      return { lines: ["This is a test from Muster. The webhook works."] };
    case "entry.received":
    case "entry.judged": {
      const { tournament, player, status, url } = event.data;
      const news =
        event.type === "entry.received"
          ? `${player} has handed in a list`
          : `the list of ${player} ${ENTRY_NEWS[status]}`;
      return { lines: [`${tournament}: ${news}.`], link: url, linkLabel: "Open the tournament" };
    }
    case "ruleset.revised":
    case "box.revised":
      return {
        lines: [`New: ${titleOf(event.data)}.`, ...effectsOf(event.data)],
        link: event.data.url,
        linkLabel: "Open it",
      };
    case "ruleset.unpublished":
    case "box.unpublished":
      return { lines: [`Unpublished: ${titleOf(event.data)}.`] };
    default:
      return uploadMessage(event.data);
  }
}

function titleOf({
  name = "",
  revision = 0,
  version,
}: Pick<UploadData, "name" | "revision" | "version">): string {
  return `${clip(name, 80)} ${version ?? revisionText(revision)}`;
}

function effectsOf({ changes, armies }: Pick<UploadData, "changes" | "armies">): string[] {
  return [
    ...(changes ? [`Since ${changes.from}: ${changesSummary(changes)}.`] : []),
    ...(armies?.checked
      ? [`Linked armies that would change: ${armies.affected} of the ${armies.checked} tried.`]
      : []),
  ];
}

function uploadMessage(data: UploadData): ChatMessage {
  const { status, filename, name, summary, findings, reportUrl, playtestUrl } = data;
  const subject = name ? `${titleOf(data)} (${clip(filename, 80)})` : clip(filename, 80);
  const verdict = { published: "Published", rejected: "Rejected", failed: "Failed to process" }[status];
  return {
    lines: [
      `${verdict}${playtestUrl ? " unlisted" : ""}: ${subject}, with ${summaryText(summary)}.`,
      ...effectsOf(data),
      ...findings
        .slice(0, FINDINGS_SHOWN)
        .map((finding) =>
          clip(`• ${`${finding.severity} ${placeOf(finding)}`.trim()}: ${finding.message}`, 260),
        ),
    ],
    ...(playtestUrl ? { link: playtestUrl, linkLabel: "Open the playtest" } : { link: reportUrl }),
  };
}

/** Escapes each line, and keeps whole lines while they fit, so that no escape is cut in two. */
function fitted(lines: readonly string[], escapeText: (text: string) => string): string {
  let text = "";
  for (const line of lines.map((raw) => escapeText(oneLine(clip(raw, 330)).replace(/@(?=\w)/g, "@\u200b")))) {
    if (text && text.length + line.length >= LONGEST_TEXT) break;
    text += text ? `\n${line}` : line;
  }
  return text;
}

function forDiscord({ lines, link }: ChatMessage): object {
  const text = fitted(lines, (line) => line.replace(/[\\*_~`|<>[\]#]/g, "\\$&"));
  return { content: link ? `${text}\n<${link}>` : text, allowed_mentions: { parse: [] } };
}

function forSlack({ lines, link, linkLabel = "Read the report" }: ChatMessage): object {
  const text = fitted(lines, (line) =>
    line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
  );
  const blocks = [
    { type: "section", text: { type: "plain_text", text, emoji: false } },
    ...(link ? [{ type: "section", text: { type: "mrkdwn", text: `<${link}|${linkLabel}>` } }] : []),
  ];
  return { text, blocks, mrkdwn: false, unfurl_links: false };
}
