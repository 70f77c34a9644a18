// What a word processor or a chat does to a file that should be plain text.

export const CURLY_QUOTE: RegExp = /[\u2018-\u201f]/;

export function isRichText(opening: string): boolean {
  return opening.startsWith("{\\rtf");
}

/** What keeps a whole file from being the plain XML or JSON that it should be. */
export function wrappingOf(text: string): "richText" | "fence" | undefined {
  if (isRichText(text)) return "richText";
  return /^\s*(```|~~~)/.test(text) ? "fence" : undefined;
}
