import type { JudgedArmy } from "../army/check.ts";
import { writeTwa } from "../army/write-twa.ts";
import { reasonOf } from "../text/wording.ts";
import { armyPage } from "./army-page.ts";
import { armyForDiscord } from "./discord.ts";
import type { FormatName } from "./format-names.ts";
import { armyAsList, BBCODE, MARKDOWN, PLAIN_TEXT } from "./lists.ts";
import { rosterOf } from "./roster.ts";
import type { Setting } from "./setting.ts";

export type Rendered = string | Uint8Array;

type Renderer = (judged: JudgedArmy, setting: Setting) => Rendered | Promise<Rendered>;

const RENDERERS: Record<FormatName, Renderer> = {
  html: renderPage,
  json: ({ report }) => `${JSON.stringify(report)}\n`,
  text: (judged, { hosting }) => armyAsList(rosterOf(judged), PLAIN_TEXT, hosting?.url),
  markdown: (judged, { hosting }) => armyAsList(rosterOf(judged), MARKDOWN, hosting?.url),
  bbcode: (judged, { hosting }) => armyAsList(rosterOf(judged), BBCODE, hosting?.url),
  discord: (judged, { hosting }) => armyForDiscord(rosterOf(judged), hosting),
  pdf: renderPdf,
  twa: renderTwa,
};

export async function renderArmy(
  judged: JudgedArmy,
  format: FormatName,
  setting: Setting,
): Promise<Rendered> {
  return RENDERERS[format](judged, setting);
}

/** The format has no place for a verdict, so that follows the army in a comment. */
function renderTwa(judged: JudgedArmy): string {
  const { verdict, total } = rosterOf(judged);
  return `${writeTwa(judged.draft, judged.army)}<!-- ${verdict}: ${total} -->\n`;
}

// The sanitiser and the PDF code are imported only when needed: they would double a cold start.

async function renderPage(judged: JudgedArmy, setting: Setting): Promise<string> {
  if (!judged.display) return armyPage(rosterOf(judged), setting);
  const [{ runDisplay }, { displayMarkup }] = await Promise.all([
    import("./display/run.ts"),
    import("./display/sanitise.ts"),
  ]);
  const result = await runDisplay(judged, judged.display, (sanitised) =>
    displayMarkup(sanitised, setting.pictureUrl),
  );
  return "shown" in result
    ? armyPage(rosterOf(judged), setting, result.shown)
    : armyPage(rosterOf(result.fallback), setting);
}

async function renderPdf(judged: JudgedArmy, setting: Setting): Promise<Uint8Array> {
  const { armyPdf, builtInBody, roomOf } = await import("./pdf/document.ts");
  const builtIn = (army: JudgedArmy): Promise<Uint8Array> => {
    const roster = rosterOf(army);
    return armyPdf(roster, setting, builtInBody(roster, setting));
  };
  const script = judged.display;
  if (!script) return builtIn(judged);
  const [{ runDisplay, displayFailed }, { displayContent }] = await Promise.all([
    import("./display/run.ts"),
    import("./pdf/display.ts"),
  ]);
  const result = await runDisplay(judged, script, (sanitised) => ({
    pictures: sanitised.pictures.values(),
    content: displayContent(sanitised, roomOf(setting).width),
  }));
  if (!("shown" in result)) return builtIn(result.fallback);
  try {
    return await armyPdf(rosterOf(judged), setting, result.shown);
  } catch (error) {
    return builtIn(
      displayFailed(judged, script, {
        cause: "error",
        text: `wrote markup that could not be laid out (${reasonOf(error)})`,
      }).fallback,
    );
  }
}
