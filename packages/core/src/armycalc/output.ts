import { LIMITS } from "../limits.ts";
import type { ScriptFailure } from "../lua/job.ts";
import { nodeRunner } from "../lua/node-runner.ts";
import type { Picture } from "../media/picture.ts";
import type { FormatName } from "../render/format-names.ts";
import { type Rendered, renderRoster } from "../render/formats.ts";
import { totalText } from "../render/phrases.ts";
import { byteLimitOf, type Setting, switchFault } from "../render/setting.ts";
import { TooLarge, tooLargeToRender } from "../render/weight.ts";
import { amendReport, type Report } from "../report/report.ts";
import { verdictLine } from "../report/verdict.ts";
import { switched } from "../roster/switches.ts";
import { leastBytesOf } from "./army/army-report.ts";
import { rosterOf } from "./army/roster.ts";
import { writeTwa, xmlComment } from "./army/write-twa.ts";
import type { JudgedArmy } from "./judge.ts";
import type { Script } from "./ruleset/model.ts";
import { displayFailed, findPicture, runDisplay } from "./scripts/display.ts";

/** An army in one format, or else the report that says which limit it would pass. */
export type Rendering =
  | {
      readonly content: Rendered;
      /** The army's report, with the warning if its display script failed. */
      readonly report: Report;
      /** Whether the display script ran out of time, which another try may not. */
      readonly timedOut: boolean;
    }
  | { readonly content?: undefined; readonly report: Report };

type Renderable = Rendered | TooLarge;

function builtIn(judged: JudgedArmy, format: FormatName, setting: Setting): Renderable | Promise<Renderable> {
  const { unread, army, report } = judged;
  const within = (leastBytes: number, write: () => string): Renderable =>
    leastBytes > byteLimitOf(setting) ? TooLarge.bytes(byteLimitOf(setting)) : write();
  if (format === "json") return within(leastBytesOf(report.army), () => `${JSON.stringify(report)}\n`);
  if (format !== "twa") return renderRoster(rosterOf(judged), format, setting);
  // The format has no place for a verdict, so that follows the army in a comment.
  return within(
    army.name.length + army.ruleset.name.length,
    () =>
      `${writeTwa(army.selection, army, unread)}${xmlComment(`${verdictLine(report.valid, report.army ?? {})}: ${totalText(army)}`)}\n`,
  );
}

async function scripted(
  judged: JudgedArmy,
  script: Script,
  format: "html" | "pdf",
  setting: Setting,
  deadline: number,
): Promise<
  { readonly content: Rendered; readonly failure?: undefined } | { readonly failure: ScriptFailure }
> {
  const markup = await runDisplay(script, judged.army, judged.messages, nodeRunner);
  if (typeof markup !== "string") return { failure: markup };
  // The sanitiser is imported only when needed: it would double a cold start.
  const { renderLayout } = await import("../render/scripted.ts");
  const pictureAt = (src: string): Picture | undefined => findPicture(judged.army.ruleset, src);
  const content = await renderLayout(
    switched(rosterOf(judged), setting),
    markup,
    pictureAt,
    format,
    setting,
    deadline,
  );
  if (!(content instanceof TooLarge)) return { content };
  return {
    failure: { cause: content.timedOut ? "time" : "error", text: `wrote markup that ${content.reason}` },
  };
}

export async function tryRenderArmy(
  judged: JudgedArmy,
  format: FormatName,
  setting: Setting,
): Promise<Rendering> {
  const fault = switchFault(format, setting);
  if (fault) throw new TypeError(fault);
  let { report } = judged;
  let timedOut = false;
  // A script shows what it likes, so only Muster's own layout can leave these out.
  const isWhole = [setting.pictures, setting.descriptions, setting.points].every((each) => each !== false);
  if (judged.display && isWhole && (format === "html" || format === "pdf")) {
    const deadline = performance.now() + LIMITS.pdfMilliseconds;
    const shown = await scripted(judged, judged.display, format, setting, deadline);
    if (!shown.failure) return { content: shown.content, report, timedOut };
    report = amendReport(report, displayFailed(judged.display, judged.army.ruleset, shown.failure));
    timedOut = shown.failure.cause === "time";
  }
  const content = await builtIn({ ...judged, report }, format, setting);
  return content instanceof TooLarge
    ? { report: tooLargeToRender(report.source, format, content) }
    : { content, report, timedOut };
}

/** Throws a RangeError if the army is past a limit in this format. `tryRenderArmy` gives a report instead. */
export async function renderArmy(
  judged: JudgedArmy,
  format: FormatName,
  setting: Setting,
): Promise<Rendered> {
  const { content, report } = await tryRenderArmy(judged, format, setting);
  if (content === undefined) throw new RangeError(report.findings[0]?.message);
  return content;
}
