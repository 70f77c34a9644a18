import { grouped, LIMITS, plural } from "#core/host/basics.ts";
import { type Fragment, type Html, html, styleElement } from "#core/host/markup.ts";
import type { CellGrid, Grid, Picture, SurfaceRole } from "#core/host/models.ts";
import {
  cellOf,
  gridOf,
  hexPath,
  marketPath,
  type PieceManifest,
  pieceLabel,
  type SurfaceManifest,
  sideLabel,
  sidesOf,
  type TrayManifest,
} from "#core/host/models.ts";
import type { BoxManifest } from "#core/host/reports.ts";
import style from "./box.css";
import { pieceId, trayId } from "./box-anchors.ts";
import { section } from "./layout.ts";

const STYLE: Html = styleElement(style);
/** Multiples of the width that fits the page. box.css has a rule for each. */
const ZOOMS: readonly number[] = [1, 2, 4, 8];
const TRAY_KINDS = { tile: "tile", btok: "board token", mtok: "market token" } as const;
const FAULT_LABELS = {
  "off-sheet": "off sheet",
  clipped: "clipped",
  blank: "blank",
  spill: "spills",
} as const;

/** What an author must judge by eye: the grids over the map and the market, and every cell with its supply. */
export function boxContents({ board, market, trays, sheets }: BoxManifest): Fragment {
  const sheetOf = ({ sheet }: SurfaceManifest): Picture | undefined =>
    sheets.find(({ source }) => source === sheet);
  const flatTopped = board?.orientation === "F";
  const cells = trays.reduce(
    (sum, { type, pieces }) => sum + pieces.flatMap((piece) => sidesOf(type, piece)).length,
    0,
  );
  return [
    STYLE,
    board &&
      surface(
        "board",
        "Map",
        flatTopped ? "flat-topped hexes" : "pointed hexes",
        board,
        sheetOf(board),
        (grid, size) => hexPath(grid, flatTopped, size),
      ),
    market && surface("market", "Market", "price boxes", market, sheetOf(market), marketPath),
    html`<div id="mending"></div><svg hidden>${sheets.map((sheet, index) => html`<g id="sheet-${index}">${image(sheet)}</g>`)}</svg>`,
    cells > LIMITS.pageCells
      ? section(
          "Trays",
          undefined,
          html`<p>The trays have ${grouped(cells)} cells; a page shows at most ${grouped(LIMITS.pageCells)}. The manifest lists them all.</p>`,
        )
      : trays.map((tray) => traySection(tray, sheetOf(tray))),
  ];
}

/** The script that mends grids, and where it finds its box: in an upload, or under a name and a version. */
export function mendingScript(from: { upload: string } | { bname: string; version: string }): Html {
  const data = Object.entries(from).map(([name, value]) => html` data-${name}="${value}"`);
  return html`<script type="module" id="box-script" src="/assets/box.js"${data}></script>`;
}

/** One that has a URL of its own needs a key, so a script fetches it. */
function image({ path, url, width, height }: Picture): Html {
  return html`<image ${url ? html`data-private="${new URL(url).pathname}"` : html`href="/${path}"`} width="${width}" height="${height}"/>`;
}

function unreadPicture({ imgLoc }: SurfaceManifest): Html {
  return html`<p class="error">Its picture${imgLoc && html`, <code>${imgLoc}</code>,`} could not be read.</p>`;
}

function surface(
  role: SurfaceRole,
  title: string,
  shapes: string,
  part: SurfaceManifest,
  picture: Picture | undefined,
  pathOf: (grid: Grid, size: Picture) => string,
): Html {
  const grid = gridOf<Grid>(part);
  const note = grid && `${shapes}, ${grid.xStep}×${grid.yStep} from ${grid.xStart}, ${grid.yStart}`;
  const name = title.toLowerCase();
  const figure =
    picture &&
    html`<div class="grid-tools" id="${role}-tools"></div><figure class="overlay zoomable"><input type="checkbox" id="grid-${name}" checked> <label for="grid-${name}">Show the ${name}'s grid</label>
${zoomControl(name)}
<div class="viewport" tabindex="0" role="group" aria-label="The ${name}, which scrolls when zoomed"><svg viewBox="0 0 ${picture.width} ${picture.height}" role="img" aria-label="${title}, with its grid">${image(picture)}<g id="${role}-grid">${grid && html`<path d="${pathOf(grid, picture)}"/>`}</g></svg></div></figure>`;
  return html`<div class="part" id="${role}">${section(title, note, figure ?? unreadPicture(part))}</div>`;
}

function zoomControl(name: string): Html {
  const choices = ZOOMS.map(
    (zoom) =>
      html`<label><input type="radio" name="zoom-${name}" value="${zoom}"${zoom === 1 && html` checked`}>${zoom === 1 ? "Fit" : `${zoom}×`}</label>`,
  );
  return html`<div class="zoom" role="radiogroup" aria-label="Zoom of the ${name}">${choices}</div>`;
}

function traySection(tray: TrayManifest, sheet: Picture | undefined): Html {
  const { index, type, tName, pieces } = tray;
  const items = pieces.map((piece, position) => pieceItem(tray, piece, position, sheet));
  const content = [
    !sheet && unreadPicture(tray),
    html`<ul class="pieces ${type === "tile" && "tiles"}">${items}</ul>`,
  ];
  const note = `tray ${index} · ${plural(pieces.length, `${TRAY_KINDS[type]} kind`)}`;
  return html`<div class="part" id="${trayId(index)}">${section(tName || `Tray ${index}`, note, content)}</div>`;
}

function pieceItem(
  tray: TrayManifest,
  piece: PieceManifest,
  position: number,
  sheet: Picture | undefined,
): Html {
  const { type } = tray;
  const name = pieceLabel(type, piece, position);
  const supply =
    type !== "mtok" && ` · ${piece.dups === 0 ? "unlimited" : `supply ${piece.dups ?? "unknown"}`}`;
  const grid = gridOf<CellGrid>(tray);
  const cells = sidesOf(type, piece).map((side) => {
    if (!grid || !sheet) return false;
    const { x, y, width, height } = cellOf(type, grid, position, side);
    const fault = piece.faults.find((found) => found.side === side)?.fault;
    const label = `${name}, ${sideLabel(type, side)}`;
    return html`<figure class="cell${fault && " faulty"}"><svg viewBox="${x} ${y} ${width} ${height}" role="img" aria-label="${label}">${image(sheet)}</svg>${fault && html`<figcaption>${FAULT_LABELS[fault]}</figcaption>`}</figure>`;
  });
  return html`<li class="card piece" id="${pieceId(tray.index, position)}"><p><b>${name}</b>${supply}</p><div class="cells">${cells}</div></li>`;
}
