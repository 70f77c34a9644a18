// The ways of a workbook's XML.

import type { XmlElement } from "../xml/element.ts";
import { COLUMNS } from "./table.ts";

/** A row and a column, from 0. */
export type CellAddress = readonly [row: number, column: number];

export function all(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

export function first(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true";
}

/** Of a font, or of the properties of a run of text. */
export function isStruck(font: XmlElement): boolean {
  const strike = first(font, "strike");
  return strike !== undefined && isTrue(strike.attributes?.val ?? "1");
}

export function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** Of "D7". */
export function addressOf(reference = ""): CellAddress | undefined {
  let [column, at] = [0, 0];
  for (; reference.charCodeAt(at) > 64; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  const row = Number(reference.slice(at));
  return column > 0 && column <= COLUMNS && Number.isInteger(row) && row > 0 && row < 1e7
    ? [row - 1, column - 1]
    : undefined;
}

/** Of "A1:D7". */
export function cornersOf(range = ""): (CellAddress | undefined)[] {
  return range.split(":").map((corner) => addressOf(corner));
}
