import { CATALOGUE } from "../findings/catalogue.ts";
import type { Findings } from "../findings/findings.ts";
import { mendedBy } from "../findings/place.ts";
import type { Effect } from "../findings/words/box.ts";
import { type CellFault, checkCells } from "./check-cells.ts";
import { checkTileArt } from "./check-tile-art.ts";
import type { Cure, Patient } from "./diagnose.ts";
import { trayOf } from "./naming.ts";
import { countSymptoms, isAdrift, type Symptoms } from "./symptoms.ts";

const CODES = {
  "no-area": "box.bad-value",
  "off-sheet": "box.cell-off-sheet",
  overlap: "box.step-below-size",
  pitch: "box.tile-pitch",
  askew: "box.cell-askew",
  clipped: "box.cell-clipped",
  blank: "box.cell-blank",
} as const;

/** Reports symptoms one by one, for want of a measure that explains them. */
export function checkSymptoms(symptoms: Symptoms, findings: Findings): void {
  const { laid, art } = symptoms;
  // On an opaque sheet nothing shows whether the grid is on the artwork.
  checkCells(laid, !isAdrift(symptoms) && art.opaque.length === 0, findings);
  checkTileArt(laid, art, findings);
}

/** One finding for each wrong measure, under the code of its gravest effect. To cut artwork off is an error. */
export function reportCure(
  { tray, grid, sheetName }: Patient,
  before: Symptoms | undefined,
  { corrections, left }: Cure,
  findings: Findings,
): void {
  const effects: Effect[] = before ? effectsOf(before, left) : [{ effect: "no-area" }];
  const gravest = CODES[effects[0]?.effect ?? "askew"];
  const cutsArtwork = effects.some(({ effect }) => effect === "askew");
  const code = cutsArtwork && CATALOGUE[gravest].severity !== "error" ? CODES.askew : gravest;
  const args = {
    tray: trayOf(tray),
    sheet: sheetName,
    effects,
    corrections,
    hasMore: countSymptoms(left) > 0,
  };
  for (const { key, value } of corrections)
    findings.add(code, { cause: "measure", key, value: grid[key], ...args }, mendedBy(tray.at(key), value));
}

/** The symptoms that a cure takes away, gravest first. */
function effectsOf(before: Symptoms, left: Symptoms): Effect[] {
  const inCells = (effect: CellFault): Effect | false => {
    const count = ({ faulty }: Symptoms): number => faulty.filter((cell) => cell.fault === effect).length;
    return count(before) > count(left) && { effect, cells: count(before) };
  };
  const { art, askew, overlapping, unlikeBoard } = before;
  const cut = new Set([...art.spills.map(({ cell }) => cell), ...askew]).size;
  const effects: (Effect | false)[] = [
    inCells("off-sheet"),
    overlapping && { effect: "overlap" },
    unlikeBoard && !left.unlikeBoard && { effect: "pitch" },
    cut > 0 && { effect: "askew", cells: cut },
    inCells("clipped"),
    inCells("blank"),
  ];
  return effects.filter((effect) => effect !== false);
}
