// One identity for the names that authors type.

/** Equal for names that differ only in case, in spacing, or in what a program made of their quotes and dashes. */
export function nameKey(name: string): string {
  const plain = /^[ -_a-~]*$/.test(name)
    ? name
    : name
        .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
        .replace(/[‘’‚‛ʼ′´`]/g, "'")
        .replace(/[“”„‟″]/g, '"')
        .normalize("NFKC")
        .replace(/[\p{Pd}−]/gu, "-")
        .toUpperCase();
  return plain.toLowerCase().replace(/\s+/g, " ").trim();
}

/** Gives each of these names in its commonest spelling among them, or else in its first. */
export function speller(names: Iterable<string>): (name: string) => string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const commonest = new Map<string, string>();
  const spellings = new Map<string, string>();
  for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = nameKey(name);
    if (!commonest.has(key)) commonest.set(key, name);
    spellings.set(name, commonest.get(key) ?? name);
  }
  return (name) => spellings.get(name) ?? name;
}
