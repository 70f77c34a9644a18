import sharp from "sharp";
import { LIMITS } from "../../limits.ts";
import { type Roster, unitsOf } from "../../roster/roster.ts";
import { listed, plural } from "../../text/wording.ts";
import { armyBlock, type Block, COLOURS } from "../blocks.ts";
import { composed } from "../pdf/compose.ts";
import { imagesOf } from "../pdf/images.ts";
import { Lettering } from "../pdf/lettering.ts";
import { heightOfAll, inColumns, moved, overlaid, type Strip, stacked } from "../pdf/strips.ts";
import { Typesetter } from "../pdf/typesetter.ts";
import { sum } from "../pdf/widths.ts";
import { byteLimitOf, type Setting } from "../setting.ts";
import { TooLarge } from "../weight.ts";
import { type ChatEntry, chatEntries, chatForms, faultBlocks, TEXT_SIZE } from "./list.ts";
import { svgElements } from "./svg.ts";

/** In pixels. Chat shows a wide picture larger than a tall one, so the list is in two columns. */
const WIDTH: number = 1200;
const LEAST_HEIGHT: number = 630;
const MARGIN: number = 32;
const GAP: number = 40;
const PICTURE: number = 64;
const INNER: number = WIDTH - 2 * MARGIN;
const COLUMN: number = (INNER - GAP) / 2;
/** For the words on what is left out. */
const NOTE_ROOM: number = 3 * TEXT_SIZE;
/** More than any picture has room for. */
const MOST_ENTRIES: number = 200;

/** An entry once it is set, with the heading over it. */
interface SetEntry extends Strip {
  readonly units: number;
}

export async function armyPng(roster: Roster, setting: Setting): Promise<Uint8Array | TooLarge> {
  const heading = [armyBlock(roster, setting.hosting, TEXT_SIZE), ...faultBlocks(roster)];
  const forms = chatForms(setting).map((form) => {
    const entries: ChatEntry[] = [];
    for (const entry of chatEntries(roster, form)) if (entries.push(entry) === MOST_ENTRIES) break;
    return { ...form, entries };
  });
  const typesetter = new Typesetter(new Lettering([heading, forms]));
  const head = stacked(heading.map((block) => set(block, typesetter, INNER)));
  const room = LIMITS.pngHeight - 2 * MARGIN - head.height - NOTE_ROOM;

  let [columns, leftOut]: [SetEntry[][], readonly string[]] = [[], []];
  for (const form of forms) {
    [columns, leftOut] = [columnsOf(form.entries, typesetter, room), form.leftOut];
    if (columns.length <= 2 && columns.every((column) => heightOfAll(column) <= room)) break;
  }
  const shown = columns.slice(0, 2);
  const units = unitsOf(roster).length;
  const unshown = units - sum(shown.flat().map((entry) => entry.units));
  if (unshown > 0) leftOut = [`${unshown} of ${plural(units, "unit")}`, ...leftOut];
  const text = leftOut.length > 0 ? `Left out for room: ${listed(leftOut)}.` : "";
  const note = { passages: [{ text: [{ text, bold: true, color: COLOURS.warning }], size: TEXT_SIZE }] };
  const whole = stacked([
    head,
    overlaid(shown.map((column, at) => moved(stacked(column), at * (COLUMN + GAP)))),
    set(note, typesetter, INNER),
  ]);
  return pngOf(moved(whole, MARGIN, MARGIN / 2), typesetter, setting);
}

function set(block: Block, typesetter: Typesetter, width: number): Strip {
  return stacked(composed(block, typesetter, { width, picture: PICTURE }));
}

/** Two, as even as can be, if the entries fit in two. It stops soon after they are known not to. */
function columnsOf(entries: readonly ChatEntry[], typesetter: Typesetter, room: number): SetEntry[][] {
  const strips: SetEntry[] = [];
  let waiting: Strip[] = [];
  for (const entry of entries) {
    waiting.push(set(entry, typesetter, COLUMN));
    if (entry.look === "heading") continue;
    strips.push({ ...stacked(waiting), units: entry.units ?? 0 });
    waiting = [];
    if (heightOfAll(strips) > 2 * room) break;
  }
  let height = heightOfAll(strips) / 2;
  const filled = (): SetEntry[][] => inColumns(strips, () => Math.min(height, room));
  while (height < room && filled().length > 2) height += TEXT_SIZE / 2;
  return filled();
}

async function pngOf(
  { height, marks }: Strip,
  typesetter: Typesetter,
  setting: Setting,
): Promise<Uint8Array | TooLarge> {
  const pictures = await imagesOf(
    marks.flatMap((mark) => (mark.kind === "picture" ? mark.picture : [])),
    setting,
  );
  if (!pictures) return TooLarge.bytes(byteLimitOf(setting));
  const size = `width="${WIDTH}" height="${Math.max(LEAST_HEIGHT, Math.ceil(height + MARGIN))}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect ${size} fill="#fffdf8"/>${svgElements(marks, typesetter, pictures)}</svg>`;
  // The SVG is Muster's own, and its outlines and pictures can pass the parser's usual limits.
  return sharp(Buffer.from(svg), { unlimited: true }).removeAlpha().png().toBuffer();
}
