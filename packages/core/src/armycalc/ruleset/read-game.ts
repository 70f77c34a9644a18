import type { FileTree } from "../../archive/file-tree.ts";
import { Findings } from "../../findings/findings.ts";
import { readText } from "../../findings/read-text.ts";
import { readJson } from "../../json/read.ts";
import type { JsonValue } from "../../json/value.ts";
import { LIMITS } from "../../limits.ts";
import type { Spot } from "../../text/source.ts";
import type { Game } from "./game-schema.ts";

export const GAME_FILE: string = "muster-game.json";

export type GamePath = readonly PropertyKey[];

/** Where a value of the game file stands, or the cell that it was made from. */
export type GamePlaces = (path: GamePath) => Spot | undefined;

export interface GameRead {
  readonly game: Game;
  readonly placeOf: GamePlaces;
}

export async function readGame(tree: FileTree, findings: Findings): Promise<GameRead> {
  const file = tree.find(GAME_FILE);
  const own = new Findings();
  if (file && file.bytes.length > LIMITS.gameFileBytes)
    own.add("ruleset.bad-game-file", { cause: "bytes" }, { file: file.path });
  const source = file && !own.hasErrors && readText(file.path, file.bytes, own);
  const root = source && readJson(source, own);
  findings.absorb(own);
  if (!root || own.hasErrors) return { game: {}, placeOf: () => undefined };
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
  return { game, placeOf: (path) => valueAt(root, path) };
}

/** Or the innermost value on the way to it. */
function valueAt(root: JsonValue, path: GamePath): JsonValue {
  return path.reduce(
    (value: JsonValue, key) =>
      (typeof key === "number"
        ? value.items()[key]
        : value.members(new Findings()).get(String(key))?.value) ?? value,
    root,
  );
}
