import type { Style } from "pdfmake/interfaces.js";

export interface Run extends Style {
  readonly text: string;
}

/** A node of pdfmake's content that holds text. */
export interface Paragraph {
  text: string | (string | Run)[];
  /** Whether some of it runs from right to left. */
  isTwoWay?: boolean;
}

export function runsOf({ text }: Paragraph): Run[] {
  return [text].flat().map((run) => (typeof run === "string" ? { text: run } : run));
}

/** Visits each paragraph in pdfmake's content, with the weight and slant that it has or inherits. */
export function eachParagraph(
  node: unknown,
  visit: (paragraph: Paragraph, style: Style) => void,
  inherited: Style = {},
): void {
  if (typeof node !== "object" || node === null) return;
  const { bold = inherited.bold, italics = inherited.italics, text } = node as Style & Partial<Paragraph>;
  if (text !== undefined) visit(node as Paragraph, { bold, italics });
  else for (const child of Object.values(node)) eachParagraph(child, visit, { bold, italics });
}
