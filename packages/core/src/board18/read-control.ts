import type { Findings } from "../findings/findings.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { ControlObject } from "./control-object.ts";
import type { Board, Box, BoxLink, Surface } from "./model.ts";
import { OBSOLETE, readGrid, readTrays } from "./read-trays.ts";

const BOX_KEYS: readonly string[] = ["bname", "version", "author", "board", "market", "tray", "links"];
const SURFACE_KEYS: readonly string[] = ["imgLoc", "xStart", "xStep", "yStart", "yStep", ...OBSOLETE];

export function readControl(root: JsonValue, findings: Findings): Box | undefined {
  return ControlObject.read(root, { kind: "control file" }, BOX_KEYS, findings, (box): Box => {
    const names = {
      bname: readName(box, "bname"),
      version: readName(box, "version"),
      author: readName(box, "author"),
    };
    const board = box.required("board");
    const market = box.required("market");
    return {
      ...names,
      board:
        board &&
        ControlObject.read(board, { kind: "board" }, [...SURFACE_KEYS, "orientation"], findings, readBoard),
      market: market && ControlObject.read(market, { kind: "market" }, SURFACE_KEYS, findings, readSurface),
      ...readTrays(box, findings),
      links:
        (box.optional("links") && box.list("links"))?.flatMap(
          (link, index) => readLink(link, index, findings) ?? [],
        ) ?? [],
      at: box.at,
    };
  });
}

function readName(box: ControlObject, key: string): string {
  const name = box.text(key);
  if (name === undefined) return "";
  const [length, field] = [[...name].length, box.field(key)];
  if (name.trim() === "") box.refuse(key, "name");
  if (length > LIMITS.boxNameLength) box.report("box.name-too-long", { ...field, length });
  if (name.includes("'")) box.report("box.unsafe-text", { cause: "apostrophe", ...field });
  if (/[<>]/.test(name)) box.report("box.unsafe-text", { cause: "bracket", ...field });
  if (box.optional(key)?.type === "number" && field.written !== name)
    box.report("box.awkward-name", { cause: "number", ...field, read: name }, field.written);
  const character = /[+&=~]|[^\x20-\x7e]/u.exec(name)?.[0];
  if (character) box.report("box.awkward-name", { cause: "character", ...field, character });
  return name;
}

function readSurface(surface: ControlObject): Surface {
  return { imgLoc: surface.text("imgLoc"), grid: readGrid(surface, 1), at: surface.at };
}

function readBoard(board: ControlObject): Board {
  const value = board.optional("orientation");
  const orientation =
    value && (typeof value.scalar === "string" ? value.scalar : board.refuse("orientation", "orientation"));
  return { ...readSurface(board), orientation };
}

function readLink(value: JsonValue, index: number, findings: Findings): BoxLink | undefined {
  return ControlObject.read(
    value,
    { kind: "link", index },
    ["link_name", "link_url"],
    findings,
    (link): BoxLink => {
      const name = link.text("link_name", "box.missing-label");
      const url = link.text("link_url", "box.link-not-http");
      if (url && /["']/.test(url)) {
        const escaped = url.replaceAll("'", "%27").replaceAll('"', "%22");
        link.report("box.unsafe-text", { cause: "quote", ...link.field("link_url") }, escaped);
      }
      if (url !== undefined && !/^https?:\/\/\S/i.test(url))
        link.report("box.link-not-http", { cause: "value", ...link.field("link_url") });
      return { link_name: name ?? "", link_url: url ?? "" };
    },
  );
}
