// Puts the rows of the sheets of units together as trees.

import type { Findings } from "../../findings/findings.ts";
import { indexed } from "../../indexed.ts";
import { decimalMarkIn, isLost } from "../../sheet/numbers.ts";
import { type Cell, rowOf } from "../../sheet/table.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import type { Sheet } from "./book.ts";
import { checkColumns } from "./check-columns.ts";
import { NO_ID, NO_NAME, type UnitColumn, unitColumn } from "./headings.ts";
import { idOf } from "./ids.ts";
import { type Line, linesOf } from "./lines.ts";
import { Namesakes } from "./namesakes.ts";
import { perModelsIn } from "./per-models.ts";

export type PartKind = "unit" | "list" | "group" | "option";

export interface SheetPart {
  readonly kind: PartKind;
  /** The cell that names it. */
  readonly at: Cell;
  readonly name: string;
  readonly id: string;
  readonly cells: Line<UnitColumn>["known"];
  readonly stats: Line<UnitColumn>["others"];
  readonly children: SheetPart[];
  readonly decimalMark: () => string | undefined;
}

export const NUMBER_COLUMNS: readonly UnitColumn[] = [
  "points",
  "perModel",
  "min",
  "max",
  "minPoints",
  "maxPoints",
];

/** Nothing for a dash, which stands for an empty cell. A number that is only shown as one is still that number. */
export function filled(cell: Cell | undefined): Cell | undefined {
  return cell && (cell.digits !== undefined || !/^[-–—]$/.test(cell.text)) ? cell : undefined;
}

export function hasMin({ cells }: SheetPart): boolean {
  return Number(cells.min?.digits ?? cells.min?.text) > 0 || perModelsIn(cells.min) !== undefined;
}

export const TOTAL: RegExp = /^(sub|grand )?totals?:?$/i;

/** A unit or a list, with what a later row can stand under. */
interface Root {
  readonly part: SheetPart;
  readonly inside: Namesakes<SheetPart>;
  readonly groups: Map<SheetPart, Map<string, SheetPart>>;
}

/** A unit or a list whose row is struck out. */
interface Withdrawn {
  readonly struck: Cell;
}

/** The name of the row's own thing, if that is struck out. */
function struckName({ index, known, struck }: Line<UnitColumn>): Cell | undefined {
  for (const column of struck ? (["option", "group", "unit", "list"] as const) : []) {
    const standing = known[column];
    if (standing && rowOf(standing) === index) return undefined;
    if (struck?.[column]) return struck[column];
  }
  return undefined;
}

export class PartsReader {
  readonly units: SheetPart[] = [];
  readonly lists: Namesakes<SheetPart> = new Namesakes();
  /** The heading of each stat, in the order that they first come. */
  readonly stats: Map<string, Cell> = new Map();
  readonly #roots: Map<string, Root> = new Map();
  readonly #findings: Findings;
  readonly #needsPrices: boolean;

  constructor(needsPrices: boolean, findings: Findings) {
    this.#needsPrices = needsPrices;
    this.#findings = findings;
  }

  read(sheet: Sheet): void {
    const read = linesOf(sheet, unitColumn, this.#findings);
    const { lines, others } = read;
    const asides = checkColumns(sheet, read, this.#needsPrices, this.#findings);
    const spellings = this.#joinStats(new Map([...others].filter(([name]) => !asides.has(name))));
    const markOf = indexed((all: typeof lines) => [
      decimalMarkIn(all.flatMap(({ known }) => NUMBER_COLUMNS.flatMap((name) => known[name] ?? []))),
    ]);
    const decimalMark = (): string | undefined => markOf(lines)[0];
    const kinds = new Map<number, PartKind>();
    let root: Root | Withdrawn | undefined;
    for (const written of lines) {
      const stats = written.others.flatMap(([name, cell]) =>
        asides.has(name) ? [] : [[spellings.get(name) ?? name, cell] as const],
      );
      const line = { ...written, others: stats };
      const { unit, list, group, option } = line.known;
      const struck = struckName(line);
      if (struck) {
        if (struck === line.struck?.unit || struck === line.struck?.list) root = { struck };
        continue;
      }
      const owner = unit ?? list;
      const struckOwner = !owner && (line.struck?.unit ?? line.struck?.list);
      if (struckOwner) root = { struck: struckOwner };
      const own = [option, group, owner].find((cell) => cell && rowOf(cell) === line.index);
      const kind = own && (own === option ? "option" : own === group ? "group" : unit ? "unit" : "list");
      if (!own || !kind) {
        this.#reportNameless(line);
        continue;
      }
      if (isLost(own, this.#findings) || this.#isTrimming(own, line)) continue;
      kinds.set(line.index, kind);
      // A cell that is merged from a unit's row down over its options is the unit's alone.
      const isOwn = (cell: Cell): boolean => kinds.get(rowOf(cell)) === kind;
      const cells: SheetPart["cells"] = Object.values(line.known).every(isOwn)
        ? line.known
        : Object.fromEntries(Object.entries(line.known).filter(([, cell]) => isOwn(cell)));
      const ownStats = stats.filter(([, cell]) => isOwn(cell));
      const part = partOf(kind, own, decimalMark, cells, ownStats);
      if (unit && list) this.#findings.add("sheet.misplaced-row", { cause: "both" }, list);
      else if (own === owner) root = this.#begin(part);
      else {
        if (owner) root = this.#rootNamed(owner, unit ? "unit" : "list", decimalMark);
        if (root && "part" in root) this.#place(part, line, root);
        else this.#reportRootless(part, root?.struck);
      }
    }
  }

  /** Gives each heading of a sheet in the spelling that an earlier sheet has for it. */
  #joinStats(headings: ReadonlyMap<string, Cell>): Map<string, string> {
    const earlier = new Map(
      [...this.stats.keys()].flatMap((name) => (headings.has(name) ? [] : [[nameKey(name), name]])),
    );
    const spellings = new Map<string, string>();
    for (const [heading, cell] of headings) {
      const name = this.stats.has(heading) ? heading : (earlier.get(nameKey(heading)) ?? heading);
      earlier.delete(nameKey(heading));
      spellings.set(heading, name);
      if (!this.stats.has(name)) this.stats.set(name, cell);
    }
    return spellings;
  }

  /** Units and lists and all under them, as they are written. */
  all(): SheetPart[] {
    const within = (part: SheetPart): SheetPart[] => [part, ...part.children.flatMap(within)];
    return [...this.units, ...this.lists.things].flatMap(within);
  }

  #reportNameless({ index, known, others }: Line<UnitColumn>): void {
    const cell = [...Object.values(known), ...others.map(([, stat]) => stat)].find(
      (each) => rowOf(each) === index,
    );
    if (cell) this.#findings.add("sheet.doubtful-row", { cause: "nameless" }, cell);
  }

  #reportRootless({ kind, name, at }: SheetPart, struck: Cell | undefined): void {
    if (!struck) this.#findings.add("sheet.misplaced-row", { cause: "orphan", kind, name }, at);
    else this.#findings.add("sheet.misplaced-row", { cause: "struck", kind, name, above: struck.text }, at);
  }

  #isTrimming(cell: Cell, { known, others }: Line<UnitColumn>): boolean {
    if (cell === known.unit && TOTAL.test(cell.text) && !known.id) {
      this.#findings.add("sheet.skipped", { cause: "sum", name: cell.text }, cell);
      return true;
    }
    const isHeading = cell.isWide === true && Object.keys(known).length + others.length === 1;
    if (isHeading) this.#findings.add("sheet.skipped", { cause: "heading", name: cell.text }, cell);
    return isHeading;
  }

  #begin(part: SheetPart): Root {
    const key = `${part.kind} ${nameKey(part.name)}`;
    if (part.kind === "list" && this.#roots.has(key))
      this.#findings.add("sheet.misplaced-row", { cause: "secondList", name: part.name }, part.at);
    const root = { part, inside: new Namesakes<SheetPart>(), groups: new Map() };
    this.#roots.set(key, root);
    if (part.kind === "unit") this.units.push(part);
    else this.lists.add(part, part.name);
    return root;
  }

  /** For a unit's name that is repeated beside its options. A list needs no row of its own. */
  #rootNamed(cell: Cell, kind: "unit" | "list", decimalMark: SheetPart["decimalMark"]): Root {
    const root = this.#roots.get(`${kind} ${nameKey(cell.text)}`);
    if (root) return root;
    if (kind === "unit")
      this.#findings.add("sheet.misplaced-row", { cause: "rowless", name: cell.text }, cell);
    return this.#begin(partOf(kind, cell, decimalMark));
  }

  #place(part: SheetPart, { known: { under, group } }: Line<UnitColumn>, root: Root): void {
    const isRoot = under && nameKey(under.text) === nameKey(root.part.name);
    let parent = (under && root.inside.find(under.text)) ?? root.part;
    if (under && parent === root.part && !isRoot) {
      const sought = { name: under.text, kind: parent.kind, root: parent.name };
      const miss = root.inside.nearMiss(under.text);
      this.#findings.add("sheet.unknown-name", { cause: "under", ...sought, ...miss }, under);
    }
    if (group && part.kind === "option") {
      const key = nameKey(group.text);
      const nested = under ? undefined : root.inside.all(group.text).findLast(({ kind }) => kind === "group");
      const known = root.groups.get(parent)?.get(key) ?? nested;
      if (!known) this.#checkNewGroup(group, part, root.groups.get(parent));
      parent = known ?? adopt(root, parent, partOf("group", group, part.decimalMark));
    }
    const { category } = part.cells;
    if (category && nameKey(category.text) !== nameKey(root.part.cells.category?.text ?? ""))
      this.#findings.add("sheet.stray-cell", { cause: "category" }, category);
    adopt(root, parent, part);
  }

  /** A group that has no row of its own has no limits. */
  #checkNewGroup(group: Cell, option: SheetPart, siblings: ReadonlyMap<string, SheetPart> | undefined): void {
    const name = group.text;
    // "Slot 1" and "Slot 2" are alike on purpose.
    const meant = /\d$/.test(name) ? undefined : siblings?.get(nearest(name, siblings.keys()) ?? "");
    if (meant)
      this.#findings.add("sheet.doubtful-row", { cause: "newGroup", name, meant: meant.name }, group);
    else if (hasMin(option)) this.#findings.add("sheet.doubtful-row", { cause: "min" }, option.cells.min);
  }
}

function adopt({ inside, groups }: Root, parent: SheetPart, part: SheetPart): SheetPart {
  parent.children.push(part);
  inside.add(part, part.at.text);
  if (part.kind === "group")
    groups.set(parent, (groups.get(parent) ?? new Map()).set(nameKey(part.at.text), part));
  return part;
}

/** One that is only mentioned has no cells and no stats. */
function partOf(
  kind: PartKind,
  at: Cell,
  decimalMark: SheetPart["decimalMark"],
  cells: SheetPart["cells"] = {},
  stats: SheetPart["stats"] = [],
): SheetPart {
  const name = kind === "group" && at.text === NO_NAME ? "" : at.text;
  const given = cells.id?.text;
  const id = kind === "group" && given === NO_ID ? "" : (given ?? idOf(at.text));
  return { kind, at, name, id, cells, stats, children: [], decimalMark };
}
