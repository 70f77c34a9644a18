import { type Colord, colord, extend } from "colord";
import names from "colord/plugins/names";

export const PAPER: string = "#ffffff";

const TOKEN: RegExp = /#\w+|(?:rgb|hsl)a?\([^()]*\)|[\w-]+/gi;

extend([names]);

/** The first colour that a CSS value names, unless it is wholly transparent. So a gradient gives its first stop. */
function colourIn(value: string | undefined): Colord | undefined {
  for (const [token] of (value ?? "").matchAll(TOKEN)) {
    const colour = colord(token);
    if (colour.isValid()) return colour.alpha() > 0 ? colour : undefined;
  }
  return undefined;
}

/** Text is printed opaque. */
export function inkOf(value: string | undefined): string | undefined {
  return colourIn(value)?.alpha(1).toHex();
}

/** How a background looks over the colour `behind` it. */
export function fillOf(value: string | undefined, behind: string): string | undefined {
  const colour = colourIn(value)?.toRgb();
  if (!colour) return undefined;
  const under = colord(behind).toRgb();
  const mixed = (channel: "r" | "g" | "b"): number =>
    colour.a * colour[channel] + (1 - colour.a) * under[channel];
  return colord({ r: mixed("r"), g: mixed("g"), b: mixed("b") }).toHex();
}
