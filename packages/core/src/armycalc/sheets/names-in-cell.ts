// Several names in one cell, such as a unit's categories.

import { parse } from "csv-parse/sync";

export function namesIn(text: string): string[] {
  const plain = text.split(/[,;\n]/);
  const quoted = text.includes('"')
    ? parse(text, {
        delimiter: [",", ";"],
        relax_quotes: true,
        relax_column_count: true,
        ltrim: true,
        skip_records_with_error: true,
      }).flat()
    : [];
  return (quoted.length > 0 ? quoted : plain).map((name) => name.trim()).filter(Boolean);
}

export function namesText(names: readonly string[]): string {
  return names.map((name) => (/[,;"\n]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(", ");
}

/** As those, but a comma in brackets belongs to its name, as in "Hatred (Wolves, Bears)". `isName` spares a whole cell that is one name. */
export function entriesIn(text: string, isName: (text: string) => boolean = () => false): string[] {
  if (isName(text)) return [text];
  const entries: string[] = [];
  let depth = 0;
  for (const piece of namesIn(text)) {
    entries.push(depth > 0 ? `${entries.pop()}, ${piece}` : piece);
    depth = Math.max(0, depth + piece.split("(").length - piece.split(")").length);
  }
  return depth > 0 ? namesIn(text) : entries;
}

/** Brackets that pair need no quotes. */
export function entriesText(entries: readonly string[]): string {
  const plain = entries.join(", ");
  return String(entriesIn(plain)) === String(entries) && entriesIn(plain).length === entries.length
    ? plain
    : namesText(entries);
}

/** "Reeve > Horse" as its two names. */
export function stepsOf(text: string): string[] {
  return text.split(">").map((step) => step.trim());
}

/** "Weapons > Range" as its outer name and its own, unless the whole is a name. */
export function qualified(text: string, isName: boolean): [outer: string | undefined, name: string] {
  const at = isName ? -1 : text.indexOf(">");
  return at > 0 ? [text.slice(0, at).trim(), text.slice(at + 1).trim()] : [undefined, text];
}
