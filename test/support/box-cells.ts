import sharp from "sharp";

/** Each declared cell's pixels, by tray, piece and side. What lies off its sheet is clear. */
export async function cellsOf({ manifest, files }) {
  const cells = [];
  for (const { type, sheet, pieces, xStart, xSize, xStep, yStart, ySize, yStep } of manifest.trays) {
    const bytes = files.find(([path]) => path.endsWith(`/${sheet}`))?.[1];
    const image = bytes && sharp(bytes).toColourspace("srgb").ensureAlpha().raw();
    const { data, info = { width: 0, height: 0 } } =
      (await image?.toBuffer({ resolveWithObject: true })) ?? {};
    const cell = (column, row) => {
      const pixels = Buffer.alloc(xSize * ySize * 4);
      for (let at = 0; at < xSize * ySize; at++) {
        const [x, y] = [
          xStart + column * xStep + (at % xSize),
          yStart + row * yStep + Math.floor(at / xSize),
        ];
        if (x >= 0 && y >= 0 && x < info.width && y < info.height)
          pixels.writeUInt32BE(data.readUInt32BE((y * info.width + x) * 4), at * 4);
      }
      return pixels;
    };
    cells.push(
      pieces.map(({ rots = 1, flip }, piece) =>
        Array.from({ length: type === "tile" ? rots : flip === false ? 1 : 2 }, (_, side) =>
          type === "tile" ? cell(piece, side) : cell(side, piece),
        ),
      ),
    );
  }
  return cells;
}
