// A Min or a Max that is more than one number.

import type { Cell } from "../../sheet/table.ts";
import type { PerModels } from "../ruleset/game-schema.ts";

const PER_MODELS: RegExp =
  /^(?:(?:all |each |every |per )?models?|(\d{1,9})\s*(?:per|for each|for every)\s*(?:([1-9]\d{0,8})(?:\s*models?)?|models?))(?:\s*[-–−]\s*(\d{1,9}))?$/i;

/** "models", "models - 1", "2 per model" or "1 per 5 models". */
export function perModelsIn(cell: Cell | undefined): PerModels | undefined {
  const [found, number = 1, per = 1, less] = (cell && !cell.digits && PER_MODELS.exec(cell.text)) || [];
  return found
    ? { number: Number(number), per: Number(per), ...(less && { less: Number(less) }) }
    : undefined;
}

/** A unit's Max of "5 or 10", or "3, 6 or 9", from the least. */
export function sizesIn(cell: Cell | undefined): number[] | undefined {
  const steps =
    cell && /\bor\b/i.test(cell.text)
      ? cell.text.split(/,|\bor\b/i).flatMap((step) => step.trim() || [])
      : [];
  const isSizes = steps.length > 1 && steps.every((step) => /^[1-9]\d{0,5}$/.test(step));
  return isSizes ? [...new Set(steps.map(Number))].sort((a, b) => a - b) : undefined;
}
