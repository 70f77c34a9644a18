import { type CodeEntry, error, notice, warning } from "./entry.ts";

export const BOX_ENTRIES = {
  "box.control-too-large": error(
    "The control file is larger than the database column that BOARD18 keeps it in.",
    "Remove indentation and obsolete keys.",
  ),
  "box.missing-field": error("The control file lacks a field that BOARD18 needs.", "Add the field."),
  "box.bad-value": error(
    "A field has a value that BOARD18 cannot use.",
    "Give it a value of the kind that the message names.",
  ),
  "box.name-too-long": error("bname, version or author is longer than BOARD18 stores.", "Shorten it."),
  "box.unsafe-text": error(
    "Text has a character that BOARD18 does not escape, which breaks its loader or its pages.",
    "Remove the character.",
  ),
  "box.missing-tray": error(
    "A box needs a tray for the map (tile or btok) and one for the market (mtok).",
    "Add the tray.",
  ),
  "box.unknown-tray-type": error("A tray's type is not tile, btok or mtok.", 'Use "tile", "btok" or "mtok".'),
  "box.tray-order": error(
    "An mtok tray stands before a tray of another type. BOARD18 loses the trays after it.",
    "Move every mtok tray to the end.",
  ),
  "box.picture-missing": error(
    "imgLoc names a picture that the box lacks.",
    "Add the picture, or correct imgLoc.",
  ),
  "box.picture-elsewhere": error(
    "imgLoc points outside this box's folder, so the picture is there only if another box is installed.",
    "Begin imgLoc with images/ID/, where ID is this box's.",
  ),
  "box.picture-format": error(
    "A picture is in a format that most browsers do not show, such as TIFF or HEIC, or that Muster cannot check, such as SVG.",
    "Export it as PNG or JPEG. Renaming it is not enough.",
  ),
  "box.picture-damaged": error(
    "A picture cannot be decoded.",
    "Save it again as PNG, JPEG, GIF, WebP or BMP.",
  ),
  "box.cell-off-sheet": error(
    "A declared tile, rotation or token side lies wholly outside its sheet, so it is invisible in play.",
    "Correct the tray's measures, or add the piece to the sheet. Removing an entry moves every piece after it.",
  ),
  "box.cell-askew": error(
    "A tray's cells cut through the artwork, and other measures would hold it whole.",
    "Give the tray the measures that fit its sheet.",
  ),
  "box.bad-row": error(
    "A row or a setting in the sheet of a box's sources cannot be read.",
    "Write it as the message says.",
  ),
  "box.no-grid": error(
    "The hexes of a map among a box's sources, or the cells of its market, cannot be made out for sure.",
    "Give its four measures as settings.",
  ),
  "box.linked-picture": error(
    "An SVG draws something from another file or a URL, which Muster never opens.",
    "Embed it in the SVG, or export the whole as PNG.",
  ),
  "box.grid-askew": error(
    "The board's or the market's grid misses the hexes or cells that its picture shows, so pieces lie visibly off their places.",
    "Give it the measures that fit the picture. muster fit shows them.",
  ),

  "box.encoding": warning(
    "The control file has a byte order mark or is UTF-16, which BOARD18's loader refuses.",
    "Save it as UTF-8 without a byte order mark, or run muster pack.",
  ),
  "box.layout": warning(
    "The archive is not a zip with board18-ID/ID.json in it, which BOARD18's loader needs.",
    "Run muster pack, or use the hosted download.",
  ),
  "box.id-mismatch": warning(
    "The box's ID, which names its files, is not its bname and version. In BOARD18 it would collide with the box that has that ID.",
    "Run muster pack, or use the hosted download: both give it its own ID.",
  ),
  "box.cell-blank": warning(
    "A declared cell has next to nothing drawn in it, or is one flat colour.",
    "Correct the tray's measures, or draw the cell. Removing an entry moves every piece after it.",
  ),
  "box.cell-clipped": warning(
    "A declared cell lies partly outside its sheet.",
    "Enlarge the sheet, or correct the tray's start, step or size.",
  ),
  "box.step-below-size": warning(
    "A tray's step is smaller than its size, so each cell shows part of the next.",
    "Measure one piece on the sheet, and the distance to the next, and correct whichever of the two is wrong.",
  ),
  "box.tile-spill": warning(
    "More than 5% of a tile's artwork lies in the gutter around its cell, and is cut off in play. No other measure was found to fit.",
    "Centre each tile in its cell, or correct the tray's starts, steps or sizes.",
  ),
  "box.grid-off-picture": warning(
    "The board's or the market's grid starts past the edge of its picture, so no piece can be placed on it.",
    "Correct the start, or name the right picture.",
  ),
  "box.orientation": warning(
    "The orientation contradicts the board's steps or the shape of the tiles.",
    'Use "F" for flat-topped hexes and "P" for pointed ones.',
  ),
  "box.tile-pitch": warning(
    "The tiles are not the size of the board's hexes. BOARD18 scales nothing.",
    "Draw the tiles at the size of the hexes, or correct the board's steps.",
  ),
  "box.opaque-tiles": warning(
    "Tiles have opaque corners, which cover the hexes next to them.",
    "Save the sheet as a PNG with a transparent background.",
  ),
  "box.flip": warning(
    "A token's flip is absent or is not true or false. Anything but false lets it flip.",
    "Write true or false, without quotes.",
  ),
  "box.unusual-rots": warning(
    "A hex has 1, 2, 3 or 6 distinct rotations.",
    "Count the rotations on the sheet.",
  ),
  "box.empty-tray": warning(
    "A tray has no pieces.",
    "Add its pieces. Removing the tray renumbers those after it, and saved games know a tray by its number.",
  ),
  "box.missing-label": warning(
    "A tray or a link has no name, so BOARD18's menu shows none.",
    "Add the name.",
  ),
  "box.awkward-name": warning(
    "bname, version or author has +, &, =, ~ or a character outside ASCII, which BOARD18 may garble. A number without quotes, such as 1.10, loses its zeros.",
    "Use plain ASCII in quotes, without + & = or ~.",
  ),
  "box.link-not-http": warning(
    "A link is not an http or https address.",
    "Give the whole address, beginning with https://.",
  ),

  "box.too-few-rotations": notice(
    "A tile's track lies differently in more rotations than the tile has, so players cannot lay it every way.",
    "Raise rots, and draw the further rotations on the sheet.",
  ),
  "box.undeclared-cell": notice(
    "The sheet has artwork in cells that no tray declares.",
    "If they are meant to be played, declare them. A new entry goes at the end of its list, so that no other moves.",
  ),
  "box.fraction": notice("A measure has a fraction, which BOARD18 drops.", "Use a whole number."),
  "box.quoted-number": notice(
    "A number is written in quotes. BOARD18 reads it all the same.",
    "Remove the quotes.",
  ),
  "box.unknown-key": notice("BOARD18 does not use this key.", "Correct its name, or remove it."),
  "box.unused-file": notice(
    "Nothing in the control file uses this file, so it is neither packed nor published.",
    'If it belongs to the box, name it in an imgLoc, or list it under "include" in muster.json.',
  ),
  "box.bad-project": error("muster.json has a key or a value that a box cannot have.", "Correct it."),
} satisfies Record<string, CodeEntry>;
