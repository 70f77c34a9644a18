import { FileTree } from "../archive/file-tree.ts";
import type { Finding } from "../findings/finding.ts";
import { Findings } from "../findings/findings.ts";
import type { Grid, SurfaceRole } from "./model.ts";
import { Studio } from "./sources/studio.ts";
import { gridFor, NEAR_ENOUGH, worstMiss } from "./survey/measures.ts";
import { surveyOf } from "./survey/survey.ts";

export interface FittedGrid {
  /** Absent unless it is beyond doubt. Its measures are whole pixels, unless no such grid fits. */
  readonly grid?: Grid & { readonly orientation?: "F" | "P" };
  /** Why the picture could not be read, if it could not. */
  readonly findings: readonly Finding[];
}

/** The grid that is drawn on a map or a market. */
export async function fitGrid(name: string, bytes: Uint8Array, role: SurfaceRole): Promise<FittedGrid> {
  const findings = new Findings();
  const studio = new Studio(new FileTree([[name, bytes]]), findings);
  const negative = await studio.open(name, { file: name });
  const grey = negative && (await studio.darkroom.grey(negative));
  const drawn = grey && surveyOf(role, grey);
  if (!drawn) return { findings: findings.list() };
  const whole = gridFor(role, drawn);
  const grid = worstMiss(role, drawn, whole) <= NEAR_ENOUGH ? whole : gridFor(role, drawn, 2);
  return {
    grid: role === "board" ? { orientation: grid.xStep > grid.yStep ? "F" : "P", ...grid } : grid,
    findings: [],
  };
}
