import { CATALOGUE, type Code } from "../findings/catalogue.ts";
import type { Findings } from "../findings/findings.ts";
import { mendedBy } from "../findings/place.ts";
import { listed, plural, quote } from "../text/wording.ts";
import { type CellFault, checkCells } from "./check-cells.ts";
import { checkTileArt } from "./check-tile-art.ts";
import type { Cure, Patient } from "./diagnose.ts";
import type { Correction } from "./fit-grid.ts";
import { trayName } from "./naming.ts";
import { countSymptoms, isAdrift, type Symptoms } from "./symptoms.ts";

type Effect = readonly [code: Code, text: string];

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
  const effects: Effect[] = before ? effectsOf(before, left) : [["box.bad-value", "its cells have no area"]];
  const [gravest = "box.cell-askew"] = effects[0] ?? [];
  const cutsArtwork = effects.some(([each]) => each === "box.cell-askew");
  const code = cutsArtwork && CATALOGUE[gravest].severity !== "error" ? "box.cell-askew" : gravest;
  const rest = countSymptoms(left) > 0 ? " The tray's other findings are those that remain after that." : "";
  for (const { key, value } of corrections) {
    findings.add(
      code,
      `The tray ${trayName(tray)} has "${key}": ${grid[key]}, which does not fit ${quote(sheetName)}: ${listed(effects, ([, text]) => text)}.`,
      mendedBy(tray.at(key), value),
      `The sheet fits ${listed(corrections, correctionText)}.${rest}`,
    );
  }
}

function correctionText({ key, value, measured = value }: Correction): string {
  return `"${key}": ${value}${measured === value ? "" : ` (it measures ${measured})`}`;
}

/** The symptoms that a cure takes away, gravest first. */
function effectsOf(before: Symptoms, left: Symptoms): Effect[] {
  const cells = (fault: CellFault, code: Code, text: string): Effect | false => {
    const count = ({ faulty }: Symptoms): number => faulty.filter((cell) => cell.fault === fault).length;
    return count(before) > count(left) && [code, `${plural(count(before), "cell is", "cells are")} ${text}`];
  };
  const { art, askew, overlapping, unlikeBoard } = before;
  const cut = new Set([...art.spills.map(({ cell }) => cell), ...askew]).size;
  const effects: (Effect | false)[] = [
    cells("off-sheet", "box.cell-off-sheet", "off the sheet"),
    overlapping && ["box.step-below-size", "its cells overlap"],
    unlikeBoard && !left.unlikeBoard && ["box.tile-pitch", "its tiles are not the size of the board's hexes"],
    cut > 0 && ["box.cell-askew", `artwork is cut off in ${plural(cut, "cell")}`],
    cells("clipped", "box.cell-clipped", "partly off the sheet"),
    cells("blank", "box.cell-blank", "blank"),
  ];
  return effects.filter((effect) => effect !== false);
}
