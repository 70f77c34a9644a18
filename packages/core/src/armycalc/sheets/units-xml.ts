// Makes the elements of units.xml from the trees of parts. Each element remembers its cell.

import type { Findings } from "../../findings/findings.ts";
import { Halt } from "../../findings/words.ts";
import { LIMITS } from "../../limits.ts";
import { digitsIn, isLost, looksLikeDate } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import type { NumberKind } from "../../text/numbers.ts";
import type { XmlElement } from "../../xml/element.ts";
import { madeElement } from "../../xml/write.ts";
import { NO_LEAST_COST } from "../ruleset/model.ts";
import { COST, COUNT } from "../ruleset/numbers.ts";
import type { Categories } from "./categories.ts";
import { UNIT_COLUMNS, type UnitColumn } from "./headings.ts";
import { namesIn } from "./names-in-cell.ts";
import type { Namesakes } from "./namesakes.ts";
import { filled, type PartKind, type SheetPart } from "./parts.ts";
import { perModelsIn, sizesIn } from "./per-models.ts";

const TAGS = { unit: "unit", option: "bonus", group: "bonuses", list: "list" } as const;
const PRICES: readonly string[] = ["baseCost", "costPerUnit"];
const PLACING: readonly UnitColumn[] = ["unit", "list", "group", "option", "under", "takesFrom"];
const PRICED: readonly UnitColumn[] = [
  ...PLACING,
  "id",
  "min",
  "max",
  "points",
  "perModel",
  "description",
  "statRow",
  "faction",
  "tags",
  "profiles",
  "terms",
];
/** A category that is filled down beside a unit's options does no harm. */
const READ: Readonly<Record<PartKind, readonly UnitColumn[]>> = {
  unit: [...PRICED.filter((name) => name !== "under"), "category", "picture", "joins"],
  option: [...PRICED, "category", "default", "secret"],
  group: [
    ...PLACING,
    "id",
    "min",
    "max",
    "minPoints",
    "maxPoints",
    "faction",
    "category",
    "description",
    "secret",
  ],
  list: ["list", "takesFrom", "description"],
};
export const UNBOUNDED: RegExp = /^(any|any number|unlimited|unbounded|no limit|∞)$/i;
const AT_LEAST_ONE: NumberKind = { ...COUNT, name: "positiveMax", least: 1 };
const MOST: NumberKind = { ...COUNT, name: "max" };
/** The root, and the three levels of a stat, take the rest. */
const DEEPEST: number = LIMITS.nesting - 4;

export function isRead(kind: PartKind, column: UnitColumn): boolean {
  return READ[kind].includes(column);
}

/** Elements, with what they will come to once a list is written out wherever it is used. */
interface Weighed {
  readonly elements: readonly XmlElement[];
  readonly count: number;
  readonly bytes: number;
  readonly height: number;
  /** Whether any of them, at any depth, gives points back. */
  readonly hasDiscount: boolean;
}

const NOTHING: Weighed = { elements: [], count: 0, bytes: 0, height: 0, hasDiscount: false };

function together(all: readonly Weighed[]): Weighed {
  const sum = { count: 0, bytes: 0, height: 0 };
  for (const { count, bytes, height } of all) {
    sum.count += count;
    sum.bytes += bytes;
    sum.height = Math.max(sum.height, height);
  }
  if (sum.height > DEEPEST) throw new Halt("sheet.too-large", { cause: "depth", limit: DEEPEST });
  if (sum.count >= LIMITS.xmlElements || sum.bytes > LIMITS.rulesetXmlBytes)
    throw new Halt("sheet.too-large", { cause: "lists" });
  // Two lists may both take from a third.
  const elements = [...new Set(all.flatMap((each) => each.elements))];
  return { ...sum, elements, hasDiscount: all.some(({ hasDiscount }) => hasDiscount) };
}

export class UnitsWriter {
  readonly #lists: Namesakes<SheetPart>;
  readonly #categories: Categories;
  readonly #findings: Findings;
  /** Whether a change could make a discount of any option. */
  readonly #hasRebates: boolean;
  /** null while a list is being made. */
  readonly #made: Map<SheetPart, Weighed | null> = new Map();

  constructor(lists: Namesakes<SheetPart>, categories: Categories, hasRebates: boolean, findings: Findings) {
    this.#hasRebates = hasRebates;
    this.#categories = categories;
    this.#lists = lists;
    this.#findings = findings;
  }

  /** Throws a Halt before anything large is made. */
  elementsOf(units: readonly SheetPart[]): readonly XmlElement[] {
    const { elements } = together(units.map((unit) => this.#part(unit, 1)));
    for (const list of this.#lists.things) {
      if (this.#made.has(list)) continue;
      this.#findings.add("sheet.doubtful-row", { cause: "unusedList", name: list.name }, list.at);
      this.#list(list, 1);
    }
    return elements;
  }

  #part(part: SheetPart, depth: number): Weighed {
    if (depth > DEEPEST) throw new Halt("sheet.too-large", { cause: "depth", limit: DEEPEST });
    this.#checkRow(part);
    const { counts, values } = part.kind === "group" ? this.#ofGroup(part) : this.#ofPriced(part);
    const inner = this.#under(part, depth + 1);
    // In XML, a group's least cost is 0 unless it is given.
    if (part.kind === "group" && (inner.hasDiscount || this.#hasRebates) && !filled(part.cells.minPoints))
      values.unshift(madeElement("minCost", part.at, String(NO_LEAST_COST)));
    const own = [
      part.id ? madeElement("uid", part.cells.id ?? part.at, part.id) : undefined,
      part.name ? madeElement("name", part.at, part.name) : undefined,
      ...values,
    ];
    const weight = { count: 1, bytes: 60 };
    const weigh = (element: XmlElement | undefined): void => {
      if (!element) return;
      weight.count += 1;
      weight.bytes += 2 * element.name.length + element.text.length + 10;
      element.children.forEach(weigh);
    };
    own.forEach(weigh);
    const count = weight.count + inner.count;
    const element = madeElement(TAGS[part.kind], part.at, [...own, ...inner.elements], counts);
    // Each level indents all that is under it.
    return {
      elements: [element],
      count,
      bytes: weight.bytes + inner.bytes + 2 * count,
      height: inner.height + 1,
      hasDiscount:
        inner.hasDiscount ||
        values.some((value) => value && PRICES.includes(value.name) && Number(value.text) < 0),
    };
  }

  #under({ children, cells: { takesFrom } }: SheetPart, depth: number): Weighed {
    if (children.length === 0 && !takesFrom) return NOTHING;
    const inner = children.map((child) => this.#part(child, depth));
    if (!takesFrom) return together(inner);
    const whole = this.#lists.find(takesFrom.text);
    for (const name of whole ? [whole.name] : namesIn(takesFrom.text)) {
      const list = this.#lists.find(name);
      if (!list)
        this.#findings.add(
          "sheet.unknown-name",
          { cause: "list", name, ...this.#lists.nearMiss(name) },
          takesFrom,
        );
      else if (this.#made.get(list) === null)
        this.#findings.add("sheet.misplaced-row", { cause: "circle", name }, takesFrom);
      else inner.push(this.#list(list, depth));
    }
    return together(inner);
  }

  #list(list: SheetPart, depth: number): Weighed {
    const known = this.#made.get(list);
    if (known) return known;
    if (depth > DEEPEST) throw new Halt("sheet.too-large", { cause: "depth", limit: DEEPEST });
    this.#made.set(list, null);
    this.#checkRow(list);
    const made = this.#under(list, depth + 1);
    this.#made.set(list, made);
    return made;
  }

  #checkRow({ kind, name, at, cells, stats, children }: SheetPart): void {
    const stray = (heading: string, cell: Cell, isStat = false): void => {
      if (filled(cell) && cell.digits !== "0")
        this.#findings.add("sheet.stray-cell", { cause: "row", heading, isStat, kind }, cell);
    };
    for (const [column, cell] of Object.entries(cells) as [UnitColumn, Cell][])
      if (!isRead(kind, column)) stray(UNIT_COLUMNS[column], cell);
      else if (cell.loss && cell !== at) isLost(cell, this.#findings);
    if (kind === "group" || kind === "list") for (const [heading, cell] of stats) stray(heading, cell, true);
    if (kind === "group" && children.length === 0 && !cells.takesFrom)
      this.#findings.add("sheet.doubtful-row", { cause: "emptyGroup", name }, at);
  }

  #digits(
    { kind: partKind, cells, decimalMark }: SheetPart,
    column: UnitColumn,
    kind: NumberKind,
  ): string | undefined {
    const cell = filled(cells[column]);
    const sizes = partKind === "unit" ? sizesIn(cells.max) : undefined;
    if (sizes && (column === "max" || (column === "min" && !cell)))
      return String(sizes.at(column === "max" ? -1 : 0));
    if (!cell) return undefined;
    // The game file holds such a limit, and the XML one that is no narrower.
    if ((column === "min" || column === "max") && partKind !== "unit" && perModelsIn(cell))
      return column === "max" ? "unbounded" : undefined;
    if ((column === "max" || column === "maxPoints") && !cell.digits && UNBOUNDED.test(cell.text))
      return "unbounded";
    const digits = digitsIn(cell, UNIT_COLUMNS[column], kind, this.#findings, decimalMark);
    // So that a workbook and its CSV give the same ruleset.
    return digits?.includes(".") ? digits.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "") : digits;
  }

  #cost(part: SheetPart, column: UnitColumn, tag: string): XmlElement | undefined {
    const digits = this.#digits(part, column, COST);
    const isDefault = digits === undefined || digits === (column === "maxPoints" ? "unbounded" : "0");
    return isDefault ? undefined : madeElement(tag, part.cells[column] ?? part.at, digits);
  }

  #ofGroup(part: SheetPart): { counts: Record<string, string>; values: (XmlElement | undefined)[] } {
    return {
      counts: {
        minCount: this.#digits(part, "min", COUNT) ?? "0",
        maxCount: this.#digits(part, "max", AT_LEAST_ONE) ?? "unbounded",
      },
      values: [this.#cost(part, "minPoints", "minCost"), this.#cost(part, "maxPoints", "maxCost")],
    };
  }

  #ofPriced(part: SheetPart): { counts: Record<string, string>; values: (XmlElement | undefined)[] } {
    const { kind, at, cells, stats } = part;
    const isUnit = kind === "unit";
    const text = (tag: string, cell: Cell | undefined): XmlElement | undefined =>
      cell && madeElement(tag, cell, cell.text);
    const points = this.#cost(part, "points", "baseCost");
    const perModel = this.#cost(part, "perModel", "costPerUnit");
    const minCount = this.#digits(part, "min", COUNT) ?? (isUnit ? "1" : "0");
    // Where more models cost nothing, any number of them cannot be meant.
    const usualMost = isUnit && perModel ? "unbounded" : String(Math.max(1, Number(minCount)));
    const categories = (this.#categories.get(part) ?? []).map((name) =>
      madeElement("category", cells.category ?? at, name),
    );
    const fields = stats.flatMap(([name, cell]) => {
      if (isLost(cell, this.#findings)) return [];
      if (looksLikeDate(cell.text))
        this.#findings.add("sheet.like-a-date", { heading: name, text: cell.text }, cell);
      return madeElement("field", cell, [madeElement("name", cell, name), text("value", cell)]);
    });
    return {
      counts: { minCount, maxCount: this.#digits(part, "max", isUnit ? AT_LEAST_ONE : MOST) ?? usualMost },
      values: [
        text("description", cells.description),
        points,
        perModel,
        categories.length > 0 ? madeElement("categories", at, categories) : undefined,
        isUnit ? text("thumbnail", cells.picture) : undefined,
        fields.length > 0 || cells.statRow
          ? madeElement("extraFields", at, [text("display", cells.statRow), ...fields])
          : undefined,
      ],
    };
  }
}
