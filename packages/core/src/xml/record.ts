import type { Code } from "../findings/catalogue.ts";
import type { Findings } from "../findings/findings.ts";
import { nearest } from "../text/nearest.ts";
import { type NumberKind, parseNumber } from "../text/numbers.ts";
import { whereIs } from "../text/source.ts";
import { attributeSpot, valueSpot, wholeText, type XmlElement } from "./element.ts";
import { badNumber } from "./numbers.ts";

export interface LostContent {
  readonly code: Extract<Code, `${string}.unread-content`>;
  /** An unknown element that holds one of this name is content. */
  readonly mark: string;
}

/** What an element may hold. */
export interface Shape {
  /** Children that hold one value each. */
  readonly values?: readonly string[];
  /** Those of `values` that are words for people, and so count even when all of them stand in markup. */
  readonly prose?: readonly string[];
  /** Children that hold other elements, or may repeat. */
  readonly nested?: readonly string[];
  readonly attributes?: readonly string[];
  readonly allowsText?: boolean;
  /** Where passing over what was clearly meant as content would change the result. */
  readonly lostContent?: LostContent;
}

const NONE: readonly string[] = [];

function holds({ children }: XmlElement, name: string): boolean {
  return children.some((child) => child.name === name || holds(child, name));
}

/** An element read against its shape. Making one reports whatever the shape does not allow. */
export class XmlRecord {
  readonly element: XmlElement;
  readonly #findings: Findings;
  readonly #names: readonly string[];
  /** For each of those names, the first child that has a value. */
  readonly #values: (XmlElement | undefined)[] = [];

  constructor(element: XmlElement, shape: Shape, findings: Findings) {
    this.element = element;
    this.#findings = findings;
    this.#names = shape.values ?? NONE;
    this.#checkAttributes(element, shape);
    this.#checkChildren(shape);
    if (element.text && !shape.allowsText)
      findings.add("xml.stray-text", { parent: element.name, text: element.text }, element);
  }

  /** The child of this name that has a value. An empty element counts as absent. */
  child(name: string): XmlElement | undefined {
    const index = this.#names.indexOf(name);
    return index === -1 ? undefined : this.#values[index];
  }

  all(name: string): XmlElement[] {
    return this.element.children.filter((child) => child.name === name);
  }

  records(name: string, shape: Shape): XmlRecord[] {
    return this.all(name).map((child) => new XmlRecord(child, shape, this.#findings));
  }

  text(name: string): string | undefined {
    return this.child(name)?.text;
  }

  required(name: string): XmlElement | undefined {
    const child = this.child(name);
    if (!child) this.reportMissing(name);
    return child;
  }

  reportMissing(name: string): void {
    const empty = this.all(name)[0];
    this.#findings.add(
      "xml.missing-element",
      { name, parent: this.element.name, isEmpty: empty !== undefined },
      empty ?? this.element,
    );
  }

  number(name: string, kind: NumberKind): number | undefined {
    const child = this.child(name);
    const value = child && parseNumber(child.text, kind);
    if (child && value === undefined)
      this.#findings.add("xml.bad-number", badNumber(`<${name}>`, child.text, kind), () => valueSpot(child));
    return value;
  }

  attribute(name: string): string | undefined {
    return this.element.attributes?.[name] || undefined;
  }

  numberAttribute(name: string, kind: NumberKind): number | undefined {
    const text = this.attribute(name);
    if (text === undefined) return undefined;
    const value = parseNumber(text, kind);
    if (value === undefined)
      this.#findings.add("xml.bad-number", badNumber(name, text, kind), () =>
        attributeSpot(this.element, name),
      );
    return value;
  }

  #checkChildren(shape: Shape): void {
    const { values = NONE, nested = NONE, prose = NONE } = shape;
    let unknown: XmlElement[] | undefined;
    for (const child of this.element.children) {
      const index = values.indexOf(child.name);
      if (index === -1) {
        if (nested.includes(child.name)) continue;
        unknown ??= [];
        unknown.push(child);
        continue;
      }
      const hasMarkup = child.children.length > 0 && (child.text !== "" || prose.includes(child.name));
      this.#takeValue(index, hasMarkup ? { ...child, text: wholeText(child) } : child);
      this.#checkAttributes(child, {});
      for (const markup of child.children) {
        const names = { name: markup.name, parent: child.name };
        if (hasMarkup) this.#findings.add("xml.unknown-element", { cause: "markup", ...names }, markup);
        else this.#reportUnknown(markup, child, {});
      }
    }
    // Last, since whether one is a near miss depends on which values are given.
    for (const child of unknown ?? []) this.#reportUnknown(child, this.element, shape);
  }

  #takeValue(index: number, value: XmlElement): void {
    const first = this.#values[index];
    if (!value.text || first?.text === value.text) return;
    if (!first) this.#values[index] = value;
    else
      this.#findings.add(
        "xml.repeated-element",
        () => ({ name: value.name, text: value.text, first: first.text, where: whereIs(first) }),
        value,
      );
  }

  #reportUnknown(
    child: XmlElement,
    parent: XmlElement,
    { values = NONE, nested = NONE, prose = NONE, attributes = NONE, lostContent }: Shape,
  ): void {
    const meant = (): string | undefined => nearest(child.name, [...values, ...nested]);
    // A near miss of a value that is also given rightly, such as <cost> beside <count>, is not that value.
    const isContent = (mark: string, name = meant()): boolean =>
      (name !== undefined && !prose.includes(name) && (nested.includes(name) || !this.child(name))) ||
      holds(child, mark);
    this.#findings.add(
      lostContent && isContent(lostContent.mark) ? lostContent.code : "xml.unknown-element",
      () => ({
        cause: "element" as const,
        name: child.name,
        parent: parent.name,
        meant: meant(),
        isAttribute: attributes.includes(child.name),
      }),
      child,
    );
  }

  #checkAttributes(element: XmlElement, { values = NONE, attributes = NONE, lostContent }: Shape): void {
    for (const name in element.attributes) {
      if (attributes.includes(name)) continue;
      this.#findings.add(
        lostContent && values.includes(name) ? lostContent.code : "xml.unknown-attribute",
        () => ({
          cause: "attribute" as const,
          name,
          parent: element.name,
          meant: nearest(name, attributes),
          isElement: values.includes(name),
        }),
        () => attributeSpot(element, name),
      );
    }
  }
}
