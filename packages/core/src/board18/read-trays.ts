import type { Findings } from "../findings/findings.ts";
import type { BoxPart } from "../findings/words/box.ts";
import type { JsonValue } from "../json/value.ts";
import { nearest } from "../text/nearest.ts";
import { ControlObject } from "./control-object.ts";
import {
  type Box,
  type Grid,
  HEX_ROTATIONS,
  isComplete,
  MEASURES,
  type Piece,
  type Tray,
  type TrayType,
} from "./model.ts";
import { pieceOf, trayOf } from "./naming.ts";

/** Most published boxes still have these keys. */
export const OBSOLETE: readonly string[] = ["imgHght", "imgWdth"];
const TRAY_KEYS: readonly string[] = ["type", "tName", "imgLoc", ...MEASURES, "tile", "token", ...OBSOLETE];
const PIECE_KEYS: Record<TrayType, readonly string[]> = {
  tile: ["dups", "rots"],
  btok: ["dups", "flip"],
  mtok: ["flip"],
};
const TRAY_TYPES = Object.keys(PIECE_KEYS) as TrayType[];

export function readGrid(object: ControlObject, leastStep?: 1): Grid | undefined {
  const [xStart, xStep] = [object.whole("xStart"), object.whole("xStep", leastStep)];
  const [yStart, yStep] = [object.whole("yStart"), object.whole("yStep", leastStep)];
  if (xStart === undefined || xStep === undefined || yStart === undefined || yStep === undefined)
    return undefined;
  return { xStart, xStep, yStart, yStep };
}

export function readTrays(box: ControlObject, findings: Findings): Pick<Box, "trays" | "lacksTrays"> {
  const values = box.list("tray");
  if (!values) return { trays: [], lacksTrays: true };
  const trays = values.flatMap(
    (value, index) =>
      ControlObject.read(value, { kind: "tray", index, name: "" }, TRAY_KEYS, findings, (tray) =>
        readTray(tray, index, findings),
      ) ?? [],
  );
  const lacksTrays = trays.length < values.length;
  // A tray that could not be read may be the very one that seems to be missing.
  if (!lacksTrays) checkTrayKinds(trays, box, findings);
  checkTrayOrder(trays, findings);
  return { trays, lacksTrays };
}

function checkTrayKinds(trays: readonly Tray[], box: ControlObject, findings: Findings): void {
  if (!trays.some(({ type }) => type === "mtok"))
    findings.add("box.missing-tray", { cause: "market" }, box.at("tray"));
  if (trays.every(({ type }) => type === "mtok"))
    findings.add("box.missing-tray", { cause: "map" }, box.at("tray"));
}

function checkTrayOrder(trays: readonly Tray[], findings: Findings): void {
  for (const tray of trays.filter(({ type }) => type === "mtok")) {
    const lost = trays.find(({ index, type }) => index > tray.index && type !== "mtok");
    if (!lost) continue;
    findings.add("box.tray-order", { tray: trayOf(tray), lost: trayOf(lost) }, tray.at("type"));
  }
}

function readTray(tray: ControlObject, index: number, findings: Findings): Tray | undefined {
  const name = tray.text("tName", "box.missing-label") ?? "";
  tray.part = { kind: "tray", index, name };
  if (/[<>]/.test(name)) tray.report("box.unsafe-text", { cause: "bracket", ...tray.field("tName") });
  const type = readType(tray);
  const imgLoc = tray.text("imgLoc");
  const measures = { ...readGrid(tray), xSize: tray.whole("xSize"), ySize: tray.whole("ySize") };
  // A size below 1 is reported once the sheet has been measured, so that the finding can give the right one.
  const grid = isComplete(measures) && measures.xSize >= 1 && measures.ySize >= 1 ? measures : undefined;
  if (!type) return undefined;
  const listKey = type === "tile" ? "tile" : "token";
  const values = tray.list(listKey);
  if (values?.length === 0) findings.add("box.empty-tray", { part: tray.part }, tray.at(listKey));
  const pieces = (values ?? []).map((value, piece) =>
    readPiece(value, type, pieceOf({ index, name, type }, piece), findings),
  );
  return { index, type, name, imgLoc, grid, measures, pieces, at: tray.at };
}

function readType(tray: ControlObject): TrayType | undefined {
  const value = tray.required("type");
  const type = TRAY_TYPES.find((known) => known === value?.scalar);
  if (value && !type) {
    const meant = nearest(String(value.scalar), TRAY_TYPES);
    tray.report("box.unknown-tray-type", { ...tray.field("type"), meant }, meant);
  }
  return type;
}

function readPiece(value: JsonValue, type: TrayType, part: BoxPart, findings: Findings): Piece {
  const read = (piece: ControlObject): Piece => ({
    // Published files open each piece on a line that has only braces, which would show an author nothing.
    at: piece.at(type === "tile" ? "rots" : "flip"),
    ...(type !== "mtok" && { dups: readDups(piece) }),
    ...(type === "tile" ? { rots: readRots(piece) } : { flip: readFlip(piece) }),
  });
  return ControlObject.read(value, part, PIECE_KEYS[type], findings, read) ?? { at: value };
}

function readDups(piece: ControlObject): number | undefined {
  const written = piece.optional("dups")?.scalar;
  if (typeof written === "string" && written.trim() !== "" && Number(written) === 0) {
    piece.report("box.bad-value", { cause: "zero", ...piece.field("dups") }, 0);
    return undefined;
  }
  return piece.number("dups", "count", (dups) => Number.isInteger(dups) && dups >= 0);
}

function readRots(piece: ControlObject): number | undefined {
  const rots = piece.whole("rots", 1);
  if (rots !== undefined && !HEX_ROTATIONS.includes(rots))
    piece.report("box.unusual-rots", piece.field("rots"));
  return rots;
}

/** Undefined when flip is in doubt: the token then flips in play, but its author may not have meant it to. */
function readFlip(piece: ControlObject): boolean | undefined {
  const value = piece.required("flip", "box.flip");
  if (typeof value?.scalar === "boolean") return value.scalar;
  const meant = new Map([
    ["true", true],
    ["false", false],
  ]).get(String(value?.scalar).trim().toLowerCase());
  if (value) piece.report("box.flip", { cause: "value", ...piece.field("flip") }, meant);
  return undefined;
}
