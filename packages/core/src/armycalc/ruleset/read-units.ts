import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { attributeSpot, valueSpot, wholeText, type XmlElement } from "../../xml/element.ts";
import { type Shape, XmlRecord } from "../../xml/record.ts";
import type { Choice, DisplayField, Field, Group, Option, Part, Unit } from "./model.ts";
import { COST, COUNT, MAX_COUNT } from "./numbers.ts";

const COUNTS: readonly string[] = ["minCount", "maxCount"];
const PRICED: readonly string[] = ["uid", "name", "description", "baseCost", "costPerUnit"];
const PROSE: readonly string[] = ["name", "description", "display", "value"];
const UNIT: Shape = {
  prose: PROSE,
  values: [...PRICED, "thumbnail"],
  nested: ["categories", "extraFields", "bonus", "bonuses"],
  attributes: COUNTS,
};
const OPTION: Shape = {
  values: PRICED,
  prose: PROSE,
  nested: ["extraFields", "bonus", "bonuses"],
  attributes: COUNTS,
};
const GROUP: Shape = {
  prose: PROSE,
  values: ["uid", "name", "description", "minCost", "maxCost"],
  nested: ["bonus", "bonuses"],
  attributes: [...COUNTS, "uid"],
};
const CATEGORIES: Shape = { nested: ["category"] };
const EXTRA_FIELDS: Shape = { values: ["display"], prose: PROSE, nested: ["field"] };
const FIELD: Shape = { values: ["name", "value"], prose: PROSE };
const UNBOUNDED: RegExp = /^unbounded$/i;

/** The element that each part of the model was read from, which is its position in the source. */
export type Origins = ReadonlyMap<Part, XmlElement>;

/** An empty element counts as absent, except that any group adds to the count of one that holds it. */
function isAbsent(element: XmlElement, parent: XmlElement): boolean {
  return element.children.length === 0 && !element.attributes && parent.name !== "bonuses";
}

function partsIn(parent: XmlElement): number {
  let parts = 0;
  for (const child of parent.children) {
    const isPart =
      child.name === "bonuses" ? !isAbsent(child, parent) : child.name === "bonus" || child.name === "unit";
    if (isPart) parts += 1 + partsIn(child);
  }
  return parts;
}

/** Reads units files into the model. What needs more than one element to judge is left to the checks. */
export class UnitsReader {
  readonly units: Unit[] = [];
  readonly origins: Map<Part, XmlElement> = new Map();
  readonly #findings: Findings;
  #parts = 0;
  readonly #displayNames: ReadonlySet<string>;
  readonly #displayNamesByLowerCase: ReadonlyMap<string, string>;

  constructor(displayFields: readonly DisplayField[], findings: Findings) {
    this.#findings = findings;
    this.#displayNames = new Set(displayFields.map(({ name }) => name));
    this.#displayNamesByLowerCase = new Map(displayFields.map(({ name }) => [name.toLowerCase(), name]));
  }

  /** False if the ruleset proves to be past the limit on its parts. */
  read(root: XmlElement): boolean {
    this.#parts += partsIn(root);
    if (this.#parts > LIMITS.rulesetParts) {
      this.#findings.add("xml.too-large", { cause: "parts" }, { file: root.source.path });
      return false;
    }
    const file = new XmlRecord(root, { nested: ["unit"], attributes: ["version"] }, this.#findings);
    for (const element of file.all("unit")) {
      const unit = this.#unit(element);
      // One with nothing in it has been reported, and is not worth its memory.
      if (element.children.length > 0) this.units.push(this.#placed(unit, element));
    }
    return true;
  }

  #placed<T extends Part>(part: T, element: XmlElement): T {
    this.origins.set(part, element);
    return part;
  }

  #unit(element: XmlElement): Unit {
    const record = new XmlRecord(element, UNIT, this.#findings);
    const categories = record.records("categories", CATEGORIES).flatMap((list) => list.all("category"));
    return {
      kind: "unit",
      ...this.#priced(record, 1),
      categories: categories.map(wholeText).filter(Boolean),
      thumbnail: record.text("thumbnail") ?? "",
    };
  }

  #priced(record: XmlRecord, defaultMinCount: number): Omit<Option, "kind"> {
    const extraFields = record.records("extraFields", EXTRA_FIELDS);
    return {
      uid: record.required("uid")?.text ?? "",
      name: record.required("name")?.text ?? "",
      description: record.text("description") ?? "",
      minCount: record.numberAttribute("minCount", COUNT) ?? defaultMinCount,
      maxCount: this.#maxCount(record),
      baseCost: record.number("baseCost", COST) ?? 0,
      costPerUnit: record.number("costPerUnit", COST) ?? 0,
      display: extraFields[0]?.text("display") ?? "",
      fields: this.#fields(extraFields),
      options: this.#choices(record.element),
    };
  }

  #group(record: XmlRecord): Group {
    const uid = record.text("uid") ?? record.attribute("uid") ?? "";
    if (!uid) this.#findings.add("ruleset.group-without-uid", {}, record.element);
    return {
      kind: "group",
      uid,
      name: record.text("name") ?? "",
      minCount: record.numberAttribute("minCount", COUNT) ?? 0,
      maxCount: this.#maxCount(record),
      minCost: record.number("minCost", COST) ?? 0,
      maxCost: UNBOUNDED.test(record.text("maxCost") ?? "") ? null : (record.number("maxCost", COST) ?? null),
      options: this.#choices(record.element),
    };
  }

  #choices(parent: XmlElement): Choice[] {
    const choices: Choice[] = [];
    for (const element of parent.children) {
      if (element.name === "bonus") {
        const priced = this.#priced(new XmlRecord(element, OPTION, this.#findings), 0);
        choices.push(this.#placed<Option>({ kind: "option", ...priced }, element));
      } else if (element.name === "bonuses") {
        const group = this.#group(new XmlRecord(element, GROUP, this.#findings));
        if (!isAbsent(element, parent)) choices.push(this.#placed(group, element));
      }
    }
    return choices;
  }

  #maxCount(record: XmlRecord): number | null {
    if (UNBOUNDED.test(record.attribute("maxCount") ?? "")) return null;
    const maxCount = record.numberAttribute("maxCount", MAX_COUNT) ?? null;
    if (maxCount !== 0 || record.element.name === "bonus") return maxCount;
    this.#findings.add("ruleset.zero-max-count", { element: record.element.name }, () =>
      attributeSpot(record.element, "maxCount"),
    );
    return null;
  }

  #fields(lists: readonly XmlRecord[]): Field[] {
    if (lists.length === 0) return [];
    const fields: Field[] = [];
    const seen = new Set<string>();
    for (const field of lists.flatMap((list) => list.records("field", FIELD))) {
      const value = field.text("value");
      // An editor's unfilled row, with neither name nor value, is simply absent.
      const name = value === undefined ? field.child("name") : field.required("name");
      if (!name) continue;
      this.#checkFieldCase(name);
      if (seen.has(name.text))
        this.#findings.add("ruleset.duplicate-field", { cause: "field", name: name.text }, valueSpot(name));
      else if (value !== undefined) fields.push({ name: name.text, value });
      seen.add(name.text);
    }
    return fields;
  }

  #checkFieldCase(name: XmlElement): void {
    if (this.#displayNames.has(name.text)) return;
    const meant = this.#displayNamesByLowerCase.get(name.text.toLowerCase());
    if (meant) this.#findings.add("ruleset.field-case", { name: name.text, meant }, valueSpot(name));
  }
}
