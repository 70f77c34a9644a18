import { indexed, LIMITS } from "#core/host/basics.ts";
import {
  type Choice,
  categoryOrder,
  eachChoice,
  mainCategory,
  type Ruleset,
  type Unit,
} from "#core/host/models.ts";

const UNITS_PER_PAGE: number = 100;
/** What is left is for the head of the page. */
const ROOM: number = LIMITS.responseBytes - 1_000_000;
/** The most bytes that each takes on its way out: a character may be escaped twice. */
const MOST_BYTES = { unit: 1200, choice: 350, row: 40, cell: 30, character: 6 } as const;

export interface IndexLine {
  readonly unit: Unit;
  /** False if no page has room for all of it. */
  readonly fits: boolean;
}

/** A ruleset's units in order of category, in pages that are certain to be small enough to send. */
export const pagesOf: (ruleset: Ruleset) => readonly (readonly IndexLine[])[] = indexed(
  (ruleset: Ruleset) => {
    const order = categoryOrder(ruleset);
    const rank = (unit: Unit): number => order.get(mainCategory(unit)) ?? 0;
    const weigh = scaleFor(ruleset);
    const pages: IndexLine[][] = [[]];
    let used = 0;
    for (const unit of ruleset.units.toSorted((a, b) => rank(a) - rank(b))) {
      const whole = weigh(unit);
      const weight = whole <= ROOM ? whole : ROOM / UNITS_PER_PAGE;
      if (used + weight > ROOM || pages.at(-1)?.length === UNITS_PER_PAGE) {
        pages.push([]);
        used = 0;
      }
      used += weight;
      pages.at(-1)?.push({ unit, fits: whole <= ROOM });
    }
    return pages;
  },
);

function scaleFor({ displayFields }: Ruleset): (unit: Unit) => number {
  const headings = displayFields.reduce((sum, field) => sum + field.name.length + field.default.length, 0);
  const row = MOST_BYTES.row + displayFields.length * MOST_BYTES.cell;
  const ofPart = (part: Unit | Choice): number => {
    if (part.kind === "group") return MOST_BYTES.choice + MOST_BYTES.character * part.name.length;
    const { name, display, description, fields } = part;
    const text = fields.reduce(
      (sum, { value }) => sum + value.length,
      3 * name.length + display.length + description.length,
    );
    return MOST_BYTES.choice + (fields.length > 0 ? row : 0) + MOST_BYTES.character * text;
  };
  return (unit) => {
    let bytes = MOST_BYTES.unit + 2 * row + MOST_BYTES.character * headings + ofPart(unit);
    eachChoice(unit.options, (choice) => {
      bytes += ofPart(choice);
    });
    return bytes;
  };
}
