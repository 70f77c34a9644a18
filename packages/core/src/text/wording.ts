/** A whole number with its thousands grouped. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function mebibytes(bytes: number): string {
  return `${Math.ceil((bytes / 2 ** 20) * 100) / 100} MiB`;
}

/** At most `length` UTF-16 units, ending in an ellipsis if anything was cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Control characters, and those that reorder text. Tabs and line ends are not among them. */
const OBEYED: RegExp = /[^\P{Cc}\t\n\r]|\r(?!\n)|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text of any number of lines, with each character that a terminal would obey put another way. */
export function disarmed(text: string, standIn: (point: number) => string = (): string => " "): string {
  return text.replace(OBEYED, (character) => standIn(character.charCodeAt(0)));
}

/** Text on a single line, free of the control characters that a terminal would obey. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, " ");
}

/** A value from a file as it stands in a message. */
export function quote(text: string): string {
  return `"${oneLine(clip(text, 120))}"`;
}

/** "1", "1 and 2", "1, 2 and 3"; past eight items, the rest are counted. */
export function listed<T>(items: readonly T[], show: (item: T) => string = String, last = "and"): string {
  const shown =
    items.length > 8 ? [...items.slice(0, 7).map(show), `${items.length - 7} more`] : items.map(show);
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${last} ${shown.at(-1)}`;
}

export function reasonOf(error: unknown): string {
  return clip(oneLine(error instanceof Error ? error.message : String(error)).trim(), 200);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function ordinal(number: number): string {
  const suffix = Math.floor(number / 10) % 10 === 1 ? "th" : (["th", "st", "nd", "rd"][number % 10] ?? "th");
  return `${number}${suffix}`;
}

/** Without case or accents, for searching and sorting. */
export function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Whether each word of a search stands in a text, in any case and with any accents. */
export function isMatch(search: string, text: string): boolean {
  const within = folded(text);
  return folded(search)
    .split(/\s+/)
    .every((word) => within.includes(word));
}
