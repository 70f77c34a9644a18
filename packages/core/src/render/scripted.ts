import { toHtml } from "hast-util-to-html";
import { DeadlineExceeded, withDeadline } from "../deadline.ts";
import { LIMITS } from "../limits.ts";
import type { Picture } from "../media/picture.ts";
import type { Roster } from "../roster/roster.ts";
import { reasonOf } from "../text/wording.ts";
import { armyPage, type DisplayMarkup } from "./army-page.ts";
import { type Sanitised, sanitise } from "./display/sanitise.ts";
import { trusted } from "./html.ts";
import { roomOn } from "./pdf/page.ts";
import { byteLimitOf, type Setting } from "./setting.ts";
import { TooLarge } from "./weight.ts";

/** A roster in a script's own layout, or else what is wrong with that. */
export async function renderLayout(
  roster: Roster,
  markup: string,
  findPicture: (src: string) => Picture | undefined,
  format: "html" | "pdf",
  setting: Setting,
  deadline: number,
): Promise<string | Uint8Array | TooLarge> {
  const converted = <T>(convert: (sanitised: Sanitised) => T): T =>
    withDeadline(LIMITS.displayMilliseconds, () => convert(sanitise(markup, findPicture)));
  const pdf = format === "pdf" && (await import("./pdf/lazy.ts"));
  try {
    if (!pdf) {
      const display = converted((sanitised) => displayMarkup(sanitised, setting));
      return display instanceof TooLarge ? display : armyPage(roster, setting, display);
    }
    const { armyPdf, displayContent } = pdf;
    const body = converted((sanitised) => ({
      content: displayContent(sanitised, roomOn(setting.paper).width),
      pictures: sanitised.pictures.values(),
      deadline,
    }));
    return await armyPdf(roster, setting, body);
  } catch (error) {
    // The libraries that convert markup give their errors no type, and a script can write anything.
    return new TooLarge(`could not be converted (${reasonOf(error)})`, error instanceof DeadlineExceeded);
  }
}

function displayMarkup({ tree, css, pictures }: Sanitised, setting: Setting): DisplayMarkup | TooLarge {
  // Half is left for the verdict, and for what a host's encoding adds.
  const room = byteLimitOf(setting) / 2;
  let urls = 0;
  for (const [image, picture] of pictures) {
    image.properties.src = setting.pictureUrl(picture);
    urls += image.properties.src.length;
  }
  const body = urls <= room && toHtml(tree, { characterReferences: { useNamedReferences: true } });
  return body === false || body.length + css.length > room
    ? TooLarge.bytes(room)
    : { body: trusted(body), css: trusted(css) };
}
