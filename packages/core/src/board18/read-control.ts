import type { Findings } from "../findings/findings.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { ControlObject } from "./control-object.ts";
import type { Board, Box, Link, Surface } from "./model.ts";
import { readGrid, readTrays } from "./read-trays.ts";

const BOX_KEYS: readonly string[] = ["bname", "version", "author", "board", "market", "tray", "links"];
/** imgHght and imgWdth are obsolete, but most published boxes still have them. */
const SURFACE_KEYS: readonly string[] = [
  "imgLoc",
  "xStart",
  "xStep",
  "yStart",
  "yStep",
  "imgHght",
  "imgWdth",
];

export function readControl(root: JsonValue, findings: Findings): Box | undefined {
  return ControlObject.read(root, "The control file", BOX_KEYS, findings, (box): Box => {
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
        ControlObject.read(board, "The board", [...SURFACE_KEYS, "orientation"], findings, readBoard),
      market: market && ControlObject.read(market, "The market", SURFACE_KEYS, findings, readSurface),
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
  const length = [...name].length;
  if (name.trim() === "") box.refuse(key, "text that is not empty");
  if (length > LIMITS.boxNameLength)
    box.report("box.name-too-long", key, `has ${length} characters; the limit is ${LIMITS.boxNameLength}`);
  if (name.includes("'"))
    box.report("box.unsafe-text", key, "holds an apostrophe, on which BOARD18's loader crashes");
  if (/[<>]/.test(name)) box.report("box.unsafe-text", key, "holds < or >, which BOARD18 does not escape");
  const value = box.optional(key);
  if (value?.type === "number" && value.written !== name)
    box.report(
      "box.awkward-name",
      key,
      `is a number, and is read as ${name}`,
      `Write "${value.written}".`,
      value.written,
    );
  const awkward = /[+&=~]|[^\x20-\x7e]/u.exec(name)?.[0];
  if (awkward) box.report("box.awkward-name", key, `holds ${JSON.stringify(awkward)}`);
  return name;
}

function readSurface(surface: ControlObject): Surface {
  return { imgLoc: surface.text("imgLoc"), grid: readGrid(surface, 1), at: surface.at };
}

function readBoard(board: ControlObject): Board {
  const value = board.optional("orientation");
  const orientation =
    value && (typeof value.scalar === "string" ? value.scalar : board.refuse("orientation", '"F" or "P"'));
  return { ...readSurface(board), orientation };
}

function readLink(value: JsonValue, index: number, findings: Findings): Link | undefined {
  return ControlObject.read(value, `Link ${index}`, ["link_name", "link_url"], findings, (link): Link => {
    const name = link.text("link_name", "box.missing-label");
    const url = link.text("link_url", "box.link-not-http");
    if (url && /["']/.test(url)) {
      link.report(
        "box.unsafe-text",
        "link_url",
        "holds a quote that BOARD18 does not escape",
        "Write ' as %27 and \" as %22.",
        url.replaceAll("'", "%27").replaceAll('"', "%22"),
      );
    }
    if (url !== undefined && !/^https?:\/\/\S/i.test(url))
      link.report("box.link-not-http", "link_url", "is not an http or https address");
    return { link_name: name ?? "", link_url: url ?? "" };
  });
}
