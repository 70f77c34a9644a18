import type { Findings } from "../findings/findings.ts";
import type { Darkroom } from "../media/darkroom.ts";
import type { Pixels } from "../media/pixels.ts";
import { type LaidTray, layTray, workOf } from "./check-cells.ts";
import { checkSymptoms, reportCure } from "./check-tray.ts";
import { diagnosis } from "./diagnose.ts";
import type { PieceArt } from "./manifest.ts";
import { type Box, isComplete, type Tray } from "./model.ts";
import { type Symptoms, symptomsOf } from "./symptoms.ts";

export interface ExaminedTray {
  /** As declared, which is how BOARD18 would cut it. Absent if it has no cells to cut. */
  readonly declared: LaidTray | undefined;
  /** With the measures that a finding suggests, if one does. */
  readonly cured: LaidTray | undefined;
  /** Of each piece as declared. */
  readonly faults: PieceArt["faults"][];
}

/** Makes the function that lays a box's trays on their sheets, and reports causes where it can and symptoms where not. */
export function trayExaminer(
  box: Box,
  darkroom: Pick<Darkroom, "spend">,
  findings: Findings,
): (tray: Tray, sheetName: string, sheet: Pixels) => ExaminedTray | undefined {
  const cureOf = diagnosis(box);
  return (tray, sheetName, sheet) => {
    const { grid, measures } = tray;
    if (!isComplete(measures) || (grid && !darkroom.spend(workOf(tray, grid, sheet), tray.at("xSize"))))
      return undefined;
    const symptoms = grid && symptomsOf(layTray(tray, grid, sheetName, sheet), box.board?.grid);
    const patient = { tray, grid: measures, sheetName, sheet };
    const cure = cureOf(patient, symptoms);
    if (cure) reportCure(patient, symptoms, cure, findings);
    const left = cure?.left ?? symptoms;
    if (left) checkSymptoms(left, findings);
    return {
      declared: symptoms?.laid,
      cured: cure?.left.laid,
      faults: symptoms ? faultsOf(symptoms, cure !== undefined) : [],
    };
  };
}

/** Cells that are askew are reported, and so marked, only if a measure was found that sets them straight. */
function faultsOf({ laid, art, askew }: Symptoms, isCured: boolean): PieceArt["faults"][] {
  const spilling = new Set([...art.spills.map(({ cell }) => cell), ...(isCured ? askew : [])]);
  return laid.cells.map((cells) =>
    cells.flatMap((cell) => {
      const fault = cell.fault ?? (spilling.has(cell) ? ("spill" as const) : undefined);
      return fault ? [{ side: cell.side, fault }] : [];
    }),
  );
}
