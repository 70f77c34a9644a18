import { COMPANIES, type Company } from "./companies.ts";
import { CENTRE } from "./hex.ts";
import { SALT } from "./palette.ts";
import { label, type Picture, place } from "./picture.ts";

export const TOKEN_FILE = "Tokens.png";
export const TOKEN_GRID = { xStart: 10, xSize: 30, xStep: 40, yStart: 10, ySize: 30, yStep: 40 } as const;

export function tokenFace({ initials, colour }: Company): string {
  return `<circle r="15" fill="${colour}"/><circle r="12.5" fill="none" stroke="${SALT}"/>
    ${label(initials, CENTRE, { size: 11, colour: SALT })}`;
}

function tokenBack({ initials, colour }: Company): string {
  return `<circle r="13.5" fill="${SALT}" stroke="${colour}" stroke-width="3"/>
    ${label(initials, CENTRE, { size: 11, colour })}`;
}

export function drawTokenSheet(): Picture {
  const { xStart, xSize, xStep, yStart, ySize, yStep } = TOKEN_GRID;
  const companies = Object.values(COMPANIES);
  return {
    file: TOKEN_FILE,
    width: xStart + 2 * xStep,
    height: yStart + companies.length * yStep,
    shapes: companies.flatMap((company, row) => {
      const x = xStart + xSize / 2;
      const y = yStart + row * yStep + ySize / 2;
      return [place({ x, y }, [tokenFace(company)]), place({ x: x + xStep, y }, [tokenBack(company)])];
    }),
  };
}
