// A Min or a Max that goes by the size of the unit.

import type { Cell } from "../../sheet/table.ts";
import type { PerModels } from "../ruleset/game-schema.ts";

const PER_MODELS: RegExp =
  /^(?:(?:all |each |every |per )?models?|(\d{1,9})\s*(?:per|for each|for every)\s*(?:([1-9]\d{0,8})(?:\s*models?)?|models?))$/i;

/** "models", "2 per model" or "1 per 5 models". */
export function perModelsIn(cell: Cell | undefined): PerModels | undefined {
  const [found, number = 1, per = 1] = (cell && !cell.digits && PER_MODELS.exec(cell.text)) || [];
  return found ? { number: Number(number), per: Number(per) } : undefined;
}
