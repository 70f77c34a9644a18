import { baseName } from "../archive/paths.ts";
import type { Choice, NamedPicture, Ruleset, Script, Unit } from "./model.ts";

/** Builds an index on first use and keeps it while its subject lives, so a large ruleset is no slower to use. */
function indexed<Subject extends object, Value>(
  build: (subject: Subject) => Map<string, Value>,
): (subject: Subject) => ReadonlyMap<string, Value> {
  const indexes = new WeakMap<Subject, Map<string, Value>>();
  return (subject) => {
    const index = indexes.get(subject) ?? build(subject);
    indexes.set(subject, index);
    return index;
  };
}

export const unitsByUid: (ruleset: Ruleset) => ReadonlyMap<string, Unit> = indexed(
  (ruleset: Ruleset) => new Map(ruleset.units.map((unit) => [unit.uid, unit])),
);

export const thumbnailsByName: (ruleset: Ruleset) => ReadonlyMap<string, NamedPicture> = indexed(
  (ruleset: Ruleset) => new Map(ruleset.thumbnails.map((picture) => [picture.name, picture])),
);

/** The position of each unit's main category, in the order that the ruleset brings them up. */
export const categoryOrder: (ruleset: Ruleset) => ReadonlyMap<string, number> = indexed(
  (ruleset: Ruleset) =>
    new Map([...new Set(ruleset.units.map(mainCategory))].map((name, index) => [name, index])),
);

export function mainCategory(unit: Unit): string {
  return unit.categories[0] ?? "Units";
}

/** Choices and, since an army may leave groups out, those inside their groups. The nearest wins. */
export const choicesByUid: (choices: readonly Choice[]) => ReadonlyMap<string, Choice> = indexed(
  (choices: readonly Choice[]) =>
    new Map(
      throughGroups(choices)
        .reverse()
        .map((choice) => [choice.uid, choice]),
    ),
);

/** The uids that name several choices in groups, and none outside them. */
export const ambiguousUids: (choices: readonly Choice[]) => ReadonlyMap<string, Choice> = indexed(
  (choices: readonly Choice[]) => {
    const nearest = choicesByUid(choices);
    const direct = new Set(choices);
    const isTwin = (choice: Choice, first = nearest.get(choice.uid)): boolean =>
      first !== undefined && first !== choice && !direct.has(first);
    return new Map(
      throughGroups(choices)
        .filter((choice) => isTwin(choice))
        .map((choice) => [choice.uid, choice]),
    );
  },
);

/** Breadth first. */
function throughGroups(choices: readonly Choice[]): Choice[] {
  const all = [...choices];
  for (const choice of all) if (choice.kind === "group") for (const inner of choice.options) all.push(inner);
  return all;
}

/** The script that goes by a name or a path. "default" is the first, unless a script is called that. */
export function findScript(scripts: readonly Script[], wanted: string): Script | undefined {
  const lower = wanted.normalize("NFC").toLowerCase();
  const aliases = (script: Script): string[] => [
    script.name,
    script.path,
    baseName(script.path),
    baseName(script.path).replace(/\.lua$/i, ""),
  ];
  return (
    scripts.find((script) => script.name === wanted) ??
    scripts.find((script) =>
      aliases(script).some((alias) => alias.normalize("NFC").toLowerCase() === lower),
    ) ??
    (lower === "default" ? scripts[0] : undefined)
  );
}
