import sharp from "sharp";
import { type Roster, unitsOf } from "../../roster/roster.ts";
import { listed, plural } from "../../text/wording.ts";
import { type Block, COLOURS } from "../blocks.ts";
import { CHAT, type ChatEntry, type ChatList, chatList } from "../chat-list.ts";
import { composed } from "../pdf/compose.ts";
import { imagesOf } from "../pdf/images.ts";
import { Lettering } from "../pdf/lettering.ts";
import { heightOfAll, inColumns, moved, overlaid, type Strip, stacked } from "../pdf/strips.ts";
import { Typesetter } from "../pdf/typesetter.ts";
import { byteLimitOf, type Setting } from "../setting.ts";
import { TooLarge } from "../weight.ts";
import { svgElements } from "./svg.ts";

/** The picture's size is fixed before its text is measured, so the text is scaled to it: the first of these that fits. */
const ZOOMS: readonly number[] = [1.2, 1.1, 1, 0.92, 0.85];
/** More entries than any picture has room for. */
const MOST_ENTRIES: number = 300;

interface Fitted {
  readonly zoom: number;
  readonly strip: Strip;
  readonly isWhole: boolean;
}

export async function armyPng(roster: Roster, setting: Setting): Promise<Uint8Array | TooLarge> {
  const list = chatList(roster, setting);
  const entries: ChatEntry[] = [];
  for (const entry of list.entries()) if (entries.push(entry) === MOST_ENTRIES) break;
  const typesetter = new Typesetter(new Lettering([list.head, entries]));
  const fit = (zoom: number): Fitted => fitted(list, entries, unitsOf(roster).length, typesetter, zoom);
  let best = fit(ZOOMS[0] ?? 1);
  for (const zoom of ZOOMS.slice(1)) if (!best.isWhole) best = fit(zoom);

  const { marks } = best.strip;
  const pictures = await imagesOf(
    marks.flatMap((mark) => (mark.kind === "picture" ? mark.picture : [])),
    setting,
  );
  if (!pictures) return TooLarge.bytes(byteLimitOf(setting));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${list.width}" height="${list.height}"><rect width="100%" height="100%" fill="#fffdf8"/><g transform="translate(${CHAT.margin} ${CHAT.margin / 2}) scale(${best.zoom})">${svgElements(marks, typesetter, pictures)}</g></svg>`;
  // The SVG is Muster's own, and its outlines and pictures can pass the parser's usual limits.
  return sharp(Buffer.from(svg), { unlimited: true }).removeAlpha().png().toBuffer();
}

function fitted(
  list: ChatList,
  entries: readonly ChatEntry[],
  units: number,
  typesetter: Typesetter,
  zoom: number,
): Fitted {
  const [width, height] = [(list.width - 2 * CHAT.margin) / zoom, (list.height - 1.2 * CHAT.margin) / zoom];
  const set = (block: Block, room: number): Strip =>
    stacked(composed(block, typesetter, { width: room, picture: CHAT.picture }));
  const noteOf = (leftOut: readonly string[]): Strip => {
    const text = leftOut.length > 0 ? `Left out for room: ${listed(leftOut)}.` : "";
    return set(
      { passages: [{ text: [{ text, bold: true, color: COLOURS.warning }], size: CHAT.text }] },
      width,
    );
  };
  const head = stacked(list.head.map((block) => set(block, width)));
  const columnWidth = (width - CHAT.gap) / 2;

  // A heading goes with the entry under it.
  const counts = new Map<Strip, number>();
  let [heading, all]: [Strip[], number] = [[], 0];
  for (const entry of entries) {
    if (all > 2 * height) break;
    heading.push(set(entry, columnWidth));
    if (entry.look === "heading") continue;
    const strip = stacked(heading);
    counts.set(strip, entry.units ?? 0);
    [heading, all] = [[], all + strip.height];
  }
  const strips = [...counts.keys()];
  const columnsIn = (room: number): Strip[][] => inColumns(strips, () => room);
  const fits = (room: number): boolean =>
    columnsIn(room).length <= 2 && strips.every((strip) => strip.height <= room);
  const drawn = (columns: readonly Strip[][], note: Strip): Strip =>
    stacked([
      head,
      overlaid(columns.map((column, at) => moved(stacked(column), at * (columnWidth + CHAT.gap)))),
      note,
    ]);

  const usual = noteOf(list.leftOut);
  const room = height - head.height - usual.height;
  if (fits(room)) {
    let even = all / 2;
    while (even < room && !fits(even)) even += CHAT.text / 2;
    return { zoom, strip: drawn(columnsIn(Math.min(even, room)), usual), isWhole: true };
  }
  const less = room - 3 * CHAT.text;
  const columns = columnsIn(less)
    .slice(0, 2)
    .filter((column) => heightOfAll(column) <= less);
  const unshown = columns.flat().reduce((left, strip) => left - (counts.get(strip) ?? 0), units);
  const cut = unshown > 0 ? `${unshown} of ${plural(units, "unit")}` : "the end of the glossary";
  return { zoom, strip: drawn(columns, noteOf([cut, ...list.leftOut])), isWhole: false };
}
