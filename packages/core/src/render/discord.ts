import { clip, oneLine, plural } from "../text/wording.ts";
import type { Roster, RosterLine, RosterUnit } from "./roster.ts";
import type { Hosting } from "./setting.ts";

const DISCORD_LIMIT: number = 2000;
/** Leaves room for the head of the message, and for the line that says it was shortened. */
const LONGEST_LINK: number = 1600;

interface Stage {
  readonly findings: number;
  readonly options: "priced" | "named" | "none";
  readonly note?: string;
}

const STAGES: readonly Stage[] = [
  { findings: Number.POSITIVE_INFINITY, options: "priced" },
  { findings: 3, options: "named", note: "Shortened to fit: no option prices." },
  { findings: 1, options: "none", note: "Shortened to fit: no options." },
];

/** At most 2,000 characters. The list is a code block, in which Discord neither formats nor pings. */
export function armyForDiscord(roster: Roster, hosting: Hosting | undefined): string {
  const link = [hosting?.url, hosting?.rulesetUrl].find((url) => url && url.length <= LONGEST_LINK);
  const message = (lines: readonly string[], note: string | undefined): string => {
    const head = [clip(roster.name, 100), `${roster.verdict} · ${roster.total}`, clipRuleset(roster.ruleset)];
    // Three backticks in a name would end the block.
    const block = [...head, ...lines].map((line) => oneLine(line).replace(/`(?=`)/g, "`\u200b")).join("\n");
    return `${["```", block, "```", note, link && `<${link}>`].filter(Boolean).join("\n")}\n`;
  };
  let lines: string[] = [];
  for (const stage of STAGES) {
    lines = [...findingLines(roster, stage.findings), ...unitLines(roster, stage)];
    const whole = message(lines, stage.note);
    if (whole.length <= DISCORD_LIMIT) return whole;
  }
  for (let kept = Math.min(lines.length, DISCORD_LIMIT / 8); kept > 0; kept--) {
    const cut = message(lines.slice(0, kept), "Shortened to fit: no options, and the list is cut.");
    if (cut.length <= DISCORD_LIMIT) return cut;
  }
  const bare = message([], "Shortened to fit: no units.");
  return bare.length <= DISCORD_LIMIT
    ? bare
    : armyForDiscord(roster, hosting && { ...hosting, url: undefined });
}

/** Cuts the ruleset's name, never its revision. */
function clipRuleset(ruleset: string): string {
  const revisionAt = ruleset.lastIndexOf(",");
  return clip(ruleset.slice(0, revisionAt), 80) + ruleset.slice(revisionAt);
}

function findingLines({ findings }: Roster, most: number): string[] {
  const lines = findings
    .slice(0, most)
    .map(({ severity, message }) => `${severity}: ${Number.isFinite(most) ? clip(message, 160) : message}`);
  return findings.length > most ? [...lines, `(${plural(findings.length - most, "more finding")})`] : lines;
}

function unitLines({ sections }: Roster, stage: Stage): string[] {
  const optionsText = (options: readonly RosterLine[]): string =>
    options
      .map(({ label, price, options: inner }) => {
        const priced = stage.options === "priced" && price !== "free" ? `${label} (${price})` : label;
        return inner.length > 0 ? `${priced} [${optionsText(inner)}]` : priced;
      })
      .join(", ");
  const unitText = ({ label, price, options }: RosterUnit): string =>
    stage.options === "none" || options.length === 0
      ? `- ${label} (${price})`
      : `- ${label} (${price}): ${optionsText(options)}`;

  return sections.flatMap(({ category, price, units }) => {
    const lines = units.map(unitText);
    return ["", `${category} (${price})`, ...(stage.note ? withRepeatsCounted(lines) : lines)];
  });
}

function withRepeatsCounted(lines: readonly string[]): string[] {
  const repeats = new Map<string, number>();
  for (const line of lines) repeats.set(line, (repeats.get(line) ?? 0) + 1);
  return [...repeats].map(([line, times]) => (times > 1 ? `${line} (taken ${times} times)` : line));
}
