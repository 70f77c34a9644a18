// Maps and markets of our own, drawn in many styles.

import { svgAsPng } from "./pictures.ts";

const FILLS = ["#e9e3c0", "#b9d49a", "#d9c08c", "#8fc0dc", "#e9e3c0", "#d46a5a"];

/** The corner of each hex that is drawn. Some are left out, as sea is. */
export function hexesOf({ xStart, xStep, yStart, yStep }, [columns, rows]) {
  const places = Array.from({ length: columns * rows }, (_, at) => [at % columns, Math.floor(at / columns)]);
  return places
    .filter(([column, row]) => (column + row) % 2 === 0 && (column * 7 + row * 13) % 11 > 1)
    .map(([column, row]) => ({
      x: xStart + column * xStep,
      y: yStart + row * yStep,
      seed: column * 5 + row * 3,
    }));
}

/** With terrain, cities, track, a river, a frame and a table. */
export function mapOf(
  grid,
  extent,
  { ink = "#333", line = 1.5, inset = 0, paper = "#a9cfe0", turn = 0 } = {},
) {
  const { xStep, yStep } = grid;
  const isFlat = xStep > yStep;
  const [w, h] = isFlat ? [(xStep * 4) / 3, 2 * yStep] : [2 * xStep, (yStep * 4) / 3];
  const corners = isFlat ? [0, 2, 1, 0, 3, 0, 4, 2, 3, 4, 1, 4] : [2, 0, 4, 1, 4, 3, 2, 4, 0, 3, 0, 1];
  const points = corners.map((quarters, at) => ((quarters - 2) / 4) * ((at % 2 ? h : w) - inset)).join(" ");
  const r = Math.min(w, h) / 2;
  const marks = [
    "",
    `<circle r="${r / 3}" fill="white" stroke="black" stroke-width="2"/>`,
    `<path d="M${-r / 2} ${r / 3} 0 ${-r / 2} ${r / 2} ${r / 3}z" fill="sienna"/>`,
    `<path d="${isFlat ? `M0 ${-r}V${r}` : `M${-r} 0H${r}`}" stroke="black" stroke-width="${r / 6}"/>`,
    `<rect x="${-r / 2}" y="${-r / 5}" width="${r}" height="${r / 2.5}" fill="white" stroke="black"/>`,
  ];
  const hexes = hexesOf(grid, extent).map(
    ({ x, y, seed }) =>
      `<g transform="translate(${x + w / 2} ${y + h / 2})"><polygon points="${points}" fill="${FILLS[seed % 6]}" stroke="${ink}" stroke-width="${line}"/>${marks[seed % 5]}</g>`,
  );
  const [width, height] = [(extent[0] + 2) * xStep + 330, (extent[1] + 2) * yStep + 60].map(Math.round);
  return svgAsPng(
    width,
    height,
    `<rect width="100%" height="100%" fill="${paper}" stroke="black" stroke-width="8"/>
     <g transform="rotate(${turn})">${hexes.join("")}</g>
     <path d="M0 40Q${width / 2} ${height} ${width - 330} 90" fill="none" stroke="blue" stroke-width="5"/>
     ${boxes({ xStart: width - 250, xStep: 55, yStart: 30, yStep: 31 }, [4, 4, 4, 4, 4])}`,
  );
}

function boxes({ xStart, xStep, yStart, yStep }, rows, gap = 0) {
  return rows
    .flatMap((length, row) =>
      Array.from({ length }, (_, column) => {
        const [x, y] = [xStart + column * xStep + gap / 2, yStart + row * yStep + gap / 2];
        return `<rect x="${x}" y="${y}" width="${xStep - gap}" height="${yStep - gap}" fill="${column < 2 ? "gold" : "white"}" stroke="black"/>
          <rect x="${x + xStep / 4}" y="${y + 5}" width="${xStep / 2}" height="9" fill="#222"/>`;
      }),
    )
    .join("");
}

export const marketOf = (grid, rows, gap = 0) =>
  svgAsPng(
    Math.round(2 * grid.xStart + Math.max(...rows) * grid.xStep),
    Math.round(2 * grid.yStart + rows.length * grid.yStep),
    `<rect width="100%" height="100%" fill="ivory"/>${boxes(grid, rows, gap)}`,
  );

/** How far the nearest of a board's hexes is from a corner, along its worse axis. */
export function missAt({ xStart, xStep, yStart, yStep }, { x, y }) {
  const row = Math.round((y - yStart) / yStep);
  const column = 2 * Math.round(((x - xStart) / xStep - row) / 2) + row;
  return Math.max(Math.abs(xStart + column * xStep - x), Math.abs(yStart + row * yStep - y));
}

const SIDE = (side) => [50 + 50 * Math.cos((side * Math.PI) / 3), 58 + 50 * Math.sin((side * Math.PI) / 3)];

/** A pointed tile with track between these sides, a revenue and a label. */
export function tileSvg(links, { before = "", size = 'width="100" height="116"' } = {}) {
  const track = links.map(([from, to]) => {
    const apart = (to - from + 6) % 6;
    const radius = apart === 3 ? 1e4 : apart % 2 ? 29 : 87;
    return `M${SIDE(from)}A${radius} ${radius} 0 0 ${Number(apart > 3)} ${SIDE(to)}`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 100 116">${before}
    <path d="M50 0 100 29V87L50 116 0 87V29z" fill="gold"/><path d="${track.join("")}" fill="none" stroke="black" stroke-width="8"/>
    <circle cx="50" cy="18" r="10" fill="white" stroke="black"/><path d="M46 14h8v8h-8zM45 100h10v7h-10z"/></svg>`;
}
