import { baseName } from "../../archive/paths.ts";
import { groupedBy, indexed } from "../../indexed.ts";
import { ALLIES } from "./factions.ts";
import {
  type Choice,
  eachChoice,
  type NamedPicture,
  type Part,
  type Ruleset,
  type Script,
  type Unit,
} from "./model.ts";

export const unitsByUid: (ruleset: Pick<Ruleset, "units">) => ReadonlyMap<string, Unit> = indexed(
  (ruleset: Pick<Ruleset, "units">) => new Map(ruleset.units.map((unit) => [unit.uid, unit])),
);

export const thumbnailsByName: (ruleset: Ruleset) => ReadonlyMap<string, NamedPicture> = indexed(
  (ruleset: Ruleset) => new Map(ruleset.thumbnails.map((picture) => [picture.name, picture])),
);

/** The position of each main category: as units bring them up, then as changes do, and that of allies last. */
export const categoryOrder: (ruleset: Ruleset) => ReadonlyMap<string, number> = indexed(
  ({ categories, units, changes = [], factions = [] }: Ruleset) => {
    const names = categories ?? [
      ...units.map(mainCategory),
      ...changes.flatMap(({ change, to }) => (change === "category" && to?.[0]) || []),
      ...(factions.some(({ allies }) => allies) ? [ALLIES] : []),
    ];
    return new Map([...new Set(names)].map((name, index) => [name, index]));
  },
);

export function mainCategory(unit: Unit): string {
  return unit.categories[0] ?? "Units";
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

/** The options and groups of each shared list, from its first copy. */
export const optionsOfLists: (ruleset: Ruleset) => ReadonlyMap<string, readonly Choice[]> = indexed(
  ({ units, lists }: Ruleset) => {
    const firsts = new Map<string, readonly Choice[]>();
    const take = ({ options, takesFrom }: Part): void => {
      for (const [list, choices] of takesFrom ? groupedBy(options, (choice) => choice.list) : [])
        if (list !== undefined && !firsts.has(list)) firsts.set(list, choices);
    };
    for (const unit of lists ? units : []) {
      take(unit);
      eachChoice(unit.options, take);
    }
    return firsts;
  },
);

/** In a game whose usual size is 0, what costs nothing is shown with no price. */
export function hasPoints({ defaultArmySize }: Pick<Ruleset, "defaultArmySize">, points = 0): boolean {
  return defaultArmySize !== 0 || points !== 0;
}

/** Those that are not copies from a shared list. */
export function ownChoices({ options, takesFrom }: Pick<Part, "options" | "takesFrom">): readonly Choice[] {
  return takesFrom ? options.filter(({ list }) => list === undefined) : options;
}

/** As `eachChoice`, without the copies. */
export function eachOwnChoice(
  holder: Pick<Part, "options" | "takesFrom">,
  visit: (choice: Choice) => void,
): void {
  for (const choice of ownChoices(holder)) {
    visit(choice);
    eachOwnChoice(choice, visit);
  }
}
