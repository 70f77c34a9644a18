import { CENTRE, HEX_HEIGHT, HEX_OUTLINE, HEX_WIDTH } from "./hex.ts";
import { INK } from "./palette.ts";
import { label, type Picture, place } from "./picture.ts";
import type { Layout, Tile, TileTray } from "./tiles.ts";
import { city, type Link, linkMiddle, linkPath, rails, revenue, spokePath, town } from "./track.ts";

export const TILE_GRID = {
  xStart: 20,
  xSize: HEX_WIDTH,
  xStep: 120,
  yStart: 20,
  ySize: HEX_HEIGHT,
  yStep: 130,
} as const;

function turnLink([from, to]: Link, rotation: number): Link {
  return [(from + rotation) % 6, (to + rotation) % 6];
}

/** Links that share no edge cross without meeting, which only a casing of their own can show. */
function plainTrack(links: readonly Link[]): string[] {
  const paths = links.map(linkPath);
  const hasJunction = new Set(links.flat()).size < 2 * links.length;
  return hasJunction ? [rails(paths)] : paths.map((path) => rails([path]));
}

/** Turns the edges and not the drawing, so that numbers stay upright. */
function drawLayout(layout: Layout, rotation: number): string[] {
  switch (layout.kind) {
    case "plain":
      return plainTrack(layout.links.map((link) => turnLink(link, rotation)));
    case "town": {
      const link = turnLink(layout.link, rotation);
      const middle = linkMiddle(link);
      // A sharp curve round the top corner puts the town where its revenue would go.
      const value = middle.y < -20 ? revenue(layout.value, CENTRE) : revenue(layout.value);
      return [rails([linkPath(link)]), town(middle), value];
    }
    case "city": {
      const spokes = layout.edges.map((edge) => spokePath(edge + rotation));
      return [rails(spokes), city(layout.slots), revenue(layout.value)];
    }
  }
}

function drawTile(tile: Tile, rotation: number, colour: string): string {
  // The clip keeps the outline's stroke out of the gutter.
  return `<g clip-path="url(#hex)">
    <path d="${HEX_OUTLINE}" fill="${colour}"/>
    ${drawLayout(tile.layout, rotation).join("")}
    ${label(tile.number, { x: 0, y: 45 }, { size: 9, colour: INK })}
    <path d="${HEX_OUTLINE}" fill="none" stroke="${INK}" stroke-width="2"/>
  </g>`;
}

export function drawTileSheet({ file, colour, tiles }: TileTray): Picture {
  const { xStart, xSize, xStep, yStart, ySize, yStep } = TILE_GRID;
  const cells = tiles.flatMap((tile, column) =>
    Array.from({ length: tile.rots }, (_, rotation) => {
      const centre = { x: xStart + column * xStep + xSize / 2, y: yStart + rotation * yStep + ySize / 2 };
      return place(centre, [drawTile(tile, rotation, colour)]);
    }),
  );
  return {
    file,
    width: xStart + tiles.length * xStep,
    height: yStart + Math.max(...tiles.map((tile) => tile.rots)) * yStep,
    shapes: [`<clipPath id="hex"><path d="${HEX_OUTLINE}"/></clipPath>`, ...cells],
  };
}
