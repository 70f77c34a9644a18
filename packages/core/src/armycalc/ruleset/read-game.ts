import type { FileTree } from "../../archive/file-tree.ts";
import { Findings } from "../../findings/findings.ts";
import { readText } from "../../findings/read-text.ts";
import { readJson } from "../../json/read.ts";
import type { JsonValue } from "../../json/value.ts";
import { LIMITS } from "../../limits.ts";
import { nearest } from "../../text/nearest.ts";
import type { Game } from "./game-schema.ts";
import type { Part, Unit } from "./model.ts";
import { optionKeys } from "./rules.ts";

export const GAME_FILE: string = "muster-game.json";

/** The game file's data, with the JSON that gives its places. */
export interface GameRead {
  readonly game: Game;
  readonly root?: JsonValue;
}

export async function readGame(tree: FileTree, findings: Findings): Promise<GameRead> {
  const file = tree.find(GAME_FILE);
  const own = new Findings();
  if (file && file.bytes.length > LIMITS.gameFileBytes)
    own.add("ruleset.bad-game-file", { cause: "bytes" }, { file: file.path });
  const source = file && !own.hasErrors && readText(file.path, file.bytes, own);
  const root = source && readJson(source, own);
  findings.absorb(own);
  if (!root || own.hasErrors) return { game: {} };
  // Few rulesets have the file, and zod is slow to load.
  const { gameSchema } = await import("./game-schema.ts");
  const { data, error } = gameSchema.safeParse(JSON.parse(source.text));
  for (const { path, message } of error?.issues ?? [])
    findings.add(
      "ruleset.bad-game-file",
      { cause: "shape", key: path.join("."), reason: message },
      valueAt(root, path),
    );
  const { $schema: _schema, ...game } = data ?? {};
  return { game, root };
}

/** Or the innermost value on the way to it. */
function valueAt(root: JsonValue, path: readonly PropertyKey[]): JsonValue {
  return path.reduce(
    (value: JsonValue, key) =>
      (typeof key === "number"
        ? value.items()[key]
        : value.members(new Findings()).get(String(key))?.value) ?? value,
    root,
  );
}

/** A rule on something that the ruleset lacks would pass every army, or none. */
export function checkGameNames({ game, root }: GameRead, units: readonly Unit[], findings: Findings): void {
  if (!root) return;
  const known = {
    categories: new Set(units.flatMap(({ categories }) => categories)),
    units: new Set(units.map(({ uid }) => uid)),
    options: new Set(units.flatMap((unit) => [...keysUnder(unit, "", unit.uid)])),
  };
  for (const [index, rule] of (game.rules ?? []).entries())
    for (const [side, selector] of Object.entries({
      what: rule.what,
      other: "other" in rule ? rule.other : {},
    }))
      for (const kind of ["categories", "units", "options"] as const)
        for (const [position, name] of (selector[kind] ?? []).entries())
          if (!known[kind].has(name))
            findings.add(
              "ruleset.bad-game-file",
              () => ({ cause: "name" as const, kind, name, meant: nearest(name, known[kind]) }),
              () => valueAt(root, ["rules", index, side, kind, position]),
            );
}

function* keysUnder(holder: Part, above: string, unit: string): Generator<string> {
  for (const choice of holder.options) {
    const path = `${above}/${choice.uid}`;
    if (choice.kind === "option") yield* optionKeys(choice.uid, path, unit);
    yield* keysUnder(choice, path, unit);
  }
}
