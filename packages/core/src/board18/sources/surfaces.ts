// The map and the market of a folder of sources, with their grids.

import { openWithSharp } from "../../media/darkroom.ts";
import type { Spot } from "../../text/source.ts";
import type { Grid, SurfaceRole } from "../model.ts";
import type { Lattice } from "../survey/lattice.ts";
import { gridOf, NEAR_ENOUGH, worstMiss } from "../survey/measures.ts";
import { surveyOf } from "../survey/survey.ts";
import { GRID_KEYS, SURFACE_SETTINGS } from "./headings.ts";
import type { BoxSettings } from "./read-settings.ts";
import type { Studio } from "./studio.ts";

export interface MadeSurface {
  /** In the box's folder of pictures. */
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly grid: Grid;
  /** The setting that gives a key of the control file, or else the one that names the picture. */
  readonly at: (key: string) => Spot;
}

function scaled({ x, y, ...rest }: Lattice, across: number, down: number): Lattice {
  return {
    ...rest,
    x: { start: x.start * across, step: x.step * across },
    y: { start: y.start * down, step: y.step * down },
  };
}

export async function makeSurface(
  role: SurfaceRole,
  { values }: BoxSettings,
  header: Spot,
  studio: Studio,
): Promise<MadeSurface | undefined> {
  const { darkroom, findings } = studio;
  const setting = SURFACE_SETTINGS[role];
  const at = (key: string): Spot => values.get(`${setting} ${key}`) ?? values.get(setting) ?? header;
  const negative = await studio.open(values.get(setting)?.text ?? setting, at("imgLoc"));
  const given: Partial<Record<keyof Grid, number>> = {};
  for (const key of GRID_KEYS) {
    const cell = values.get(`${setting} ${key}`);
    if (!cell) continue;
    const text = cell.digits ?? cell.text;
    if (!(key.endsWith("Step") ? /^[1-9]\d{0,3}$/ : /^-?\d{1,5}$/).test(text))
      return findings.refuse("box.bad-row", { cause: "measure", setting: `${setting} ${key}`, text }, cell);
    given[key] = Number(text);
  }
  if (!negative) return undefined;
  const { file, format, width, height } = negative;
  const kept = { name: `${setting}.${format}`, bytes: file.bytes, at };
  if (GRID_KEYS.every((key) => key in given)) return { ...kept, grid: given as Grid };
  const grey = await darkroom.grey(negative);
  if (!grey) return undefined;
  const drawn = surveyOf(role, grey);
  if (!drawn) return findings.refuse("box.no-grid", { role, path: file.path, setting }, at("imgLoc"));
  const grid = gridOf(role, drawn);
  if (Object.keys(given).length > 0 || worstMiss(role, drawn, grid) <= NEAR_ENOUGH)
    return { ...kept, grid: { ...grid, ...given } };

  // BOARD18 takes only whole steps, so the picture is stretched by a hair until its steps are whole.
  const [across, down] = [
    Math.round((width * grid.xStep) / drawn.x.step),
    Math.round((height * grid.yStep) / drawn.y.step),
  ];
  const pixels = await darkroom.pixels(negative);
  if (!pixels) return undefined;
  const image = (await openWithSharp(pixels)).resize(across, down, { fit: "fill" });
  const isPhoto = format === "jpg";
  return {
    name: `${setting}.${isPhoto ? "jpg" : "png"}`,
    bytes: await (isPhoto ? image.jpeg({ quality: 92 }) : image.png()).toBuffer(),
    grid: gridOf(role, scaled(drawn, across / width, down / height)),
    at,
  };
}
