// Templates, and the parts of pages that a host shares with an army's.

export { armyPage } from "../render/army-page.ts";
export { termAnchor } from "../render/army-sheet.ts";
export { type BookletEntry, entryMarkup, entryRoster, switchedEntry } from "../render/booklet.ts";
export { htmlDocument, openGraph, styleElement } from "../render/document.ts";
export { FORMAT_NAMES, FORMATS, type FormatName } from "../render/format-names.ts";
export { bookletPdf, renderRoster } from "../render/formats.ts";
export { type Fragment, Html, html } from "../render/html.ts";
export { labelOf, pointsText, TERMS_HEADING } from "../render/phrases.ts";
export {
  type Actions,
  type Hosting,
  type Offered,
  PAPERS,
  type Paper,
  switchFault,
} from "../render/setting.ts";
export { standalone } from "../render/standalone.ts";
export { glossaryMarkup, optionLine, optionList, sheetMarkup } from "../render/unit-card.ts";
export { TooLarge, tooLargeToRender } from "../render/weight.ts";
export type { Roster } from "../roster/roster.ts";
export { SWITCH_NAMES, SWITCHES, type Switches, type SwitchName } from "../roster/switches.ts";
