import { LIMITS } from "../limits.ts";
import { cellOf, extentOf, overlap } from "./cells.ts";
import { type LaidTray, layTray, workOf } from "./check-cells.ts";
import {
  type Correction,
  type Evidence,
  isFamiliar,
  jointCorrections,
  singleCorrections,
} from "./fit-grid.ts";
import { AXES, type Box, type CellGrid, type Tray } from "./model.ts";
import { countSymptoms, isAdrift, type Symptoms, symptomsOf } from "./symptoms.ts";

/** Measures that were tried on a tray's sheet, and the symptoms that they left. */
export interface Cure {
  readonly corrections: readonly Correction[];
  readonly left: Symptoms;
}

/** A tray on its sheet, whose sizes may be too small to cut any cell with. */
export type Patient = Omit<LaidTray, "cells">;

/** Seeks the measures that explain the faults of a box's trays, within limits that hold for the whole box. */
export function diagnosis(box: Box): (patient: Patient, symptoms: Symptoms | undefined) => Cure | undefined {
  let pixelsLeft: number = LIMITS.trialPixels;
  let traysLeft: number = LIMITS.trialTrays;

  function attempt(
    { tray, grid, sheet, sheetName }: Patient,
    corrections: readonly Correction[],
  ): Cure | undefined {
    const tried: CellGrid = {
      ...grid,
      ...Object.fromEntries(corrections.map(({ key, value }) => [key, value])),
    };
    const work = workOf(tray, tried, sheet);
    if (tried.xSize < 1 || tried.ySize < 1 || work > pixelsLeft) return undefined;
    pixelsLeft -= work;
    return { corrections, left: symptomsOf(layTray(tray, tried, sheetName, sheet), box.board?.grid) };
  }

  // `symptoms` is absent if the tray could not be laid. One measure is preferred to several.
  return (patient, symptoms) => {
    if (symptoms && countSymptoms(symptoms) === 0) return undefined;
    if (traysLeft-- <= 0) return undefined;
    const { grid } = patient;
    const evidence = evidenceOf(patient, box);
    const joint = jointCorrections(grid, evidence);
    const trials = [
      ...singleCorrections(grid, evidence).map((correction) => [correction]),
      ...(joint.length > 1 ? [joint] : []),
    ];
    const cures = trials
      .flatMap((corrections) => attempt(patient, corrections) ?? [])
      .filter((cure) => helps(cure, symptoms, evidence));
    // The sort is stable, and the trials are in order of likelihood.
    return cures.sort((a, b) => countSymptoms(a.left) - countSymptoms(b.left))[0];
  };
}

function evidenceOf({ tray, grid, sheet }: Patient, box: Box): Evidence {
  const isTiles = ({ type }: Tray): boolean => type === "tile";
  const others = box.trays.filter((other) => other !== tray).slice(0, LIMITS.trialTrays);
  const theirs = others.flatMap((other) =>
    other.grid && other.type === tray.type && other.imgLoc === tray.imgLoc
      ? [extentOf(other, other.grid)]
      : [],
  );
  const begins = (on: CellGrid): boolean => theirs.some((area) => overlap(cellOf(tray.type, on, 0, 0), area));
  const sharesAlready = begins(grid);
  return {
    sheet,
    peers: others.flatMap((other) => (other.grid && isTiles(other) === isTiles(tray) ? [other.grid] : [])),
    isTaken: (on) => !sharesAlready && begins(on),
  };
}

/** A cure must put the grid on the artwork, but it may leave faults that have another cause. */
function helps({ corrections, left }: Cure, before: Symptoms | undefined, { peers }: Evidence): boolean {
  const cells = left.laid.cells.flat().length;
  if (isAdrift(left) || left.faulty.length * 2 > cells) return false;
  if (!before) return true;
  if (countSymptoms(left) >= countSymptoms(before)) return false;
  if (isAdrift(before) || before.faulty.length === cells) return true;
  const { grid } = before.laid;
  // Sliding a grid that is on the artwork gives every piece another's picture, so meeting fewer blanks is not enough.
  const slides = ({ key, value }: Correction): boolean =>
    AXES.some((axis) => key === `${axis}Start` && Math.abs(value - grid[key]) > grid[`${axis}Size`] / 2);
  const isBorneOut = ({ key, value }: Correction): boolean =>
    !isFamiliar({ key, value: grid[key] }, peers) &&
    (left.faulty.length === 0 || isFamiliar({ key, value }, peers));
  return corrections.filter(slides).every(isBorneOut);
}
