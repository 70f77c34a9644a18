import { DeadlineExceeded, withDeadline } from "../deadline.ts";
import { LIMITS } from "../limits.ts";
import type { Picture } from "../media/picture.ts";
import type { Roster } from "../roster/roster.ts";
import { reasonOf } from "../text/wording.ts";
import { armyPage } from "./army-page.ts";
import { type Sanitised, sanitise } from "./display/sanitise.ts";
import { displayMarkup } from "./display-markup.ts";
import type { Setting } from "./setting.ts";
import { TooLarge } from "./weight.ts";

/** Markup that a script wrote, and how to find the pictures that it names. */
export interface Layout {
  readonly markup: string;
  readonly findPicture: (src: string) => Picture | undefined;
}

type ShownLayout = string | Uint8Array | TooLarge;

/** Converts a script's output under a deadline, and gives the step that makes the document of it. */
type LayoutConverter = (sanitised: Sanitised) => (roster: Roster) => ShownLayout | Promise<ShownLayout>;

async function converterFor(
  format: "html" | "pdf",
  setting: Setting,
  deadline: number,
): Promise<LayoutConverter> {
  if (format === "html") {
    return (sanitised) => {
      const markup = displayMarkup(sanitised, setting);
      return (roster) => (markup instanceof TooLarge ? markup : armyPage(roster, setting, markup));
    };
  }
  const [{ armyPdf, roomOf }, { displayContent }] = await Promise.all([
    import("./pdf/document.ts"),
    import("./pdf/display.ts"),
  ]);
  return (sanitised) => {
    const content = displayContent(sanitised, roomOf(setting).width);
    return (roster) => armyPdf(roster, setting, deadline, { content, pictures: sanitised.pictures.values() });
  };
}

/** A roster in a script's own layout, or else what is wrong with that. */
export async function renderLayout(
  roster: Roster,
  { markup, findPicture }: Layout,
  format: "html" | "pdf",
  setting: Setting,
  deadline: number,
): Promise<ShownLayout> {
  const convert = await converterFor(format, setting, deadline);
  try {
    return await withDeadline(LIMITS.displayMilliseconds, () => convert(sanitise(markup, findPicture)))(
      roster,
    );
  } catch (error) {
    // The libraries that convert markup give their errors no type, and a script can write anything.
    return new TooLarge(`could not be converted (${reasonOf(error)})`, error instanceof DeadlineExceeded);
  }
}
