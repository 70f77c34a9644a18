// Text that runs from right to left, among words that do not.

export const SCRIPTS: string = "\\p{sc=Hebrew}\\p{sc=Arabic}\\p{sc=Nko}";
export const RIGHT_TO_LEFT: RegExp = new RegExp(`[${SCRIPTS}]`, "u");
export const ISOLATE: RegExp = /[\u2066-\u2069]/;

/** For a name inside a line of other words: it keeps its own direction, and leaves theirs alone. */
export function isolated(name: string): string {
  return RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name;
}

/** A paragraph's first word decides its direction, so a label that runs the other way gets a line of its own. */
export function afterLabel(label: string, text: string): string {
  return `:${RIGHT_TO_LEFT.test(text) && !RIGHT_TO_LEFT.test(label) ? "\n" : " "}${text}`;
}

export function notesText(notes: string): string {
  return `Notes${afterLabel("Notes", notes)}`;
}
