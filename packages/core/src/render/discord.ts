import type { Finding } from "../findings/finding.ts";
import { verdictLine } from "../report/verdict.ts";
import type { Roster, RosterLine, RosterUnit } from "../roster/roster.ts";
import { findingsByPlace, pricedLines, unitsOf } from "../roster/roster.ts";
import { CHANGE_MARK } from "../roster/stats.ts";
import { clip, oneLine, plural } from "../text/wording.ts";
import {
  factionText,
  inBrackets,
  labelOf,
  optionPrice,
  pointsText,
  rulesetText,
  termNames,
  totalText,
  unitPrice,
} from "./phrases.ts";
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
    const head = [
      clip(roster.name, 100),
      `${verdictLine(roster.valid, roster)} · ${totalText(roster)}`,
      factionText(roster, 80) + rulesetText(roster, 80),
      ...(hosting?.recheck ? ["A recheck under other terms than the link's."] : []),
    ];
    // Three backticks in a name would end the block.
    const block = [...head, ...lines].map((line) => oneLine(line).replace(/`(?=`)/g, "`\u200b")).join("\n");
    return `${["```", block, "```", note, link && `<${link}>`].filter(Boolean).join("\n")}\n`;
  };
  const { above, below } = findingsByPlace(roster);
  const hasNotes = unitsOf(roster).some(({ notes }) => notes);
  const terms = termNames(roster);
  let lines: string[] = [];
  for (const stage of STAGES) {
    const routine = stage.note ? [] : findingLines(below, stage.findings);
    lines = untilFull([
      ...findingLines(above, stage.findings),
      ...unitLines(roster, stage),
      ...(terms && stage.options !== "none" ? ["", bounded(terms)] : []),
      ...(routine.length > 0 ? ["", ...routine] : []),
    ]);
    const whole = message(lines, stage.note && hasNotes ? `${stage.note} No notes either.` : stage.note);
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

/** What is longer than a whole message is never sent, so all that matters of it is that it does not fit. */
function bounded(text: string): string {
  return text.length > DISCORD_LIMIT ? "…".repeat(DISCORD_LIMIT) : text;
}

/** The lines up to the first that no message has room for. */
function untilFull(lines: readonly string[]): string[] {
  let length = 0;
  const last = lines.findIndex((line) => {
    length += oneLine(line).length + 1;
    return length > DISCORD_LIMIT;
  });
  return lines.slice(0, last === -1 ? undefined : last + 1);
}

function findingLines(findings: readonly Finding[], most: number): string[] {
  const shown = (message: string): string => (Number.isFinite(most) ? clip(message, 160) : bounded(message));
  const lines = findings.slice(0, most).map(({ severity, message }) => `${severity}: ${shown(message)}`);
  return findings.length > most ? [...lines, `(${plural(findings.length - most, "more finding")})`] : lines;
}

function unitLines({ sections }: Roster, stage: Stage): string[] {
  const optionsText = (options: readonly RosterLine[]): string => {
    let text = "";
    for (const option of options) {
      if (text.length > DISCORD_LIMIT) break;
      const price =
        stage.options === "priced" && (option.points || option.isRepriced) ? ` (${optionPrice(option)})` : "";
      const inner = option.options.length > 0 ? ` [${optionsText(option.options)}]` : "";
      text += `${text && ", "}${label(option)}${price}${inner}`;
    }
    return bounded(text);
  };
  const label = ({ count, name }: RosterLine, nickname?: string): string =>
    labelOf({ count, name: bounded(name), nickname: nickname && bounded(nickname) });
  const unitText = (unit: RosterUnit): string => {
    const options =
      stage.options === "none" || unit.options.length === 0
        ? ""
        : `: ${optionsText(stage.options === "priced" ? pricedLines(unit) : unit.options)}`;
    const notes = unit.notes && !stage.note ? ` · Notes: ${bounded(unit.notes)}` : "";
    const price = stage.note ? pointsText(unit.points) : unitPrice(unit);
    const said = [
      ...unit.remarks,
      ...(stage.note ? [] : unit.reasons.map((reason) => `${CHANGE_MARK} ${reason}`)),
    ];
    const rest = bounded(said.flatMap((text) => (text ? ` · ${bounded(text)}` : [])).join(""));
    return `- ${label(unit, unit.nickname)}${inBrackets(price)}${options}${rest}${notes}`;
  };

  return sections.flatMap(({ category, points, units }) => {
    const lines = units.map(unitText);
    return [
      "",
      bounded(category) + inBrackets(pointsText(points)),
      ...(stage.note ? withRepeatsCounted(lines) : lines),
    ];
  });
}

function withRepeatsCounted(lines: readonly string[]): string[] {
  const repeats = new Map<string, number>();
  for (const line of lines) repeats.set(line, (repeats.get(line) ?? 0) + 1);
  return [...repeats].map(([line, times]) => (times > 1 ? `${line} (taken ${times} times)` : line));
}
