// The map and the market of a folder of sources, with their grids.

import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { type Negative, openWithSharp } from "../../media/darkroom.ts";
import type { Spot } from "../../text/source.ts";
import type { Grid, SurfaceRole } from "../model.ts";
import type { Lattice } from "../survey/lattice.ts";
import { gridFor, NEAR_ENOUGH, worstMiss } from "../survey/measures.ts";
import { surveyOf } from "../survey/survey.ts";
import { GRID_KEYS, SURFACE_SETTINGS } from "./headings.ts";
import { FORMS, type PieceSize } from "./read-pieces.ts";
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

async function stretched(
  negative: Negative,
  [width, height]: PieceSize,
  { darkroom, findings }: Studio,
): Promise<Negative | undefined> {
  const { file, format, at } = negative;
  if (width === negative.width && height === negative.height) return negative;
  if (width * height > LIMITS.picturePixels)
    return findings.refuse("picture.too-large", { cause: "one", path: file.path, width, height }, at);
  const pixels = await darkroom.pixels(negative);
  if (!pixels) return undefined;
  const image = (await openWithSharp(pixels)).resize(width, height, { fit: "fill" });
  const bytes = await (format === "jpg" ? image.jpeg({ quality: 92 }) : image.png()).toBuffer();
  return darkroom.inspect({ path: file.path, bytes }, at);
}

/** Nothing, and a finding, if one cannot be read. */
function measuresIn({ values }: BoxSettings, setting: string, findings: Findings): Partial<Grid> | undefined {
  const given: Partial<Record<keyof Grid, number>> = {};
  for (const key of GRID_KEYS) {
    const cell = values.get(`${setting} ${key}`);
    if (!cell) continue;
    const text = cell.digits ?? cell.text;
    if (!(key.endsWith("Step") ? /^[1-9]\d{0,3}$/ : /^-?\d{1,5}$/).test(text))
      return findings.refuse("box.bad-row", { cause: "measure", setting: `${setting} ${key}`, text }, cell);
    given[key] = Number(text);
  }
  return given;
}

export async function makeSurface(
  role: SurfaceRole,
  settings: BoxSettings,
  header: Spot,
  studio: Studio,
): Promise<MadeSurface | undefined> {
  const [{ darkroom, findings }, { values }, setting] = [studio, settings, SURFACE_SETTINGS[role]];
  const at = (key: string): Spot => values.get(`${setting} ${key}`) ?? values.get(setting) ?? header;
  const made = ({ format, file }: Negative, grid: Grid): MadeSurface => ({
    name: `${setting}.${format}`,
    bytes: file.bytes,
    grid,
    at,
  });
  const source = await studio.open(values.get(setting)?.text ?? setting, at("imgLoc"));
  const [given, sized] = [measuresIn(settings, setting, findings), values.get(`${setting} size`)];
  const [, across, down] = FORMS.size.exec(sized?.text ?? "") ?? [];
  if (sized && !down)
    return findings.refuse("box.bad-row", { cause: "extent", setting, text: sized.text }, sized);
  const negative = source && sized ? await stretched(source, [Number(across), Number(down)], studio) : source;
  if (!negative || !given) return undefined;
  if (GRID_KEYS.every((key) => key in given)) return made(negative, given as Grid);
  const grey = await darkroom.grey(negative);
  if (!grey) return undefined;
  const drawn = surveyOf(role, grey);
  if (!drawn)
    return findings.refuse("box.no-grid", { role, path: negative.file.path, setting }, at("imgLoc"));
  const grid = gridFor(role, drawn);
  if (sized || "xStep" in given || "yStep" in given || worstMiss(role, drawn, grid) <= NEAR_ENOUGH)
    return made(negative, { ...grid, ...given });

  // BOARD18 takes only whole steps, so the picture is stretched by a hair until its steps are whole.
  const { width, height } = negative;
  const size = [
    Math.round((width * grid.xStep) / drawn.x.step),
    Math.round((height * grid.yStep) / drawn.y.step),
  ] as const;
  const fitting = await stretched(negative, size, studio);
  return (
    fitting && made(fitting, { ...gridFor(role, scaled(drawn, size[0] / width, size[1] / height)), ...given })
  );
}
