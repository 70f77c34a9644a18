import { basename } from "node:path";
import { fitGrid, type SurfaceRole } from "#core/host/files.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { readInput } from "../input.ts";
import { complain, print } from "../terminal.ts";

export async function fit(
  path: string,
  { as: role, format }: { readonly as: SurfaceRole; readonly format: "text" | "json" },
): Promise<ExitStatus> {
  const input = await readInput(path);
  if (!(input instanceof Uint8Array))
    throw new UsageError(`${path} is a folder, or too large for a picture.`);
  const { grid, findings } = await fitGrid(basename(path), input, role);
  if (format === "json") print(`${JSON.stringify(grid ?? null)}\n`, "json");
  for (const { message, hint = "" } of findings) complain(`${message} ${hint}`);
  if (!grid) {
    if (findings.length === 0)
      complain(
        `No even grid of ${role === "board" ? "hexes" : "price boxes"} can be made out for sure on ${path}.`,
      );
    return EXIT.notValid;
  }
  if (format === "text") print(`${JSON.stringify(grid, null, 1).slice(2, -2).replace(/^ /gm, "")}\n`);
  if (!Number.isInteger(grid.xStep) || !Number.isInteger(grid.yStep))
    complain(
      "BOARD18 drops fractions, and no whole steps fit this picture. From a folder of sources, muster pack stretches it until they do.",
    );
  return EXIT.valid;
}
