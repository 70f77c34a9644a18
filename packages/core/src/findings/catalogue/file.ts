import { type CodeEntry, error, notice, warning } from "./entry.ts";

/** Findings about archives, text, XML, JSON and pictures, whatever they belong to. */
export const FILE_ENTRIES = {
  "file.cannot-open": error(
    "A file that was named on the command line cannot be opened.",
    "Check its name and its permissions.",
  ),

  "archive.not-an-archive": error(
    "The file is not a tar.gz, a tar or a zip.",
    "Pack the ruleset or the box with muster pack.",
  ),
  "archive.unsupported": error(
    "The archive, or a file in it, is compressed by a method that Muster does not read.",
    "Pack it again as a tar.gz or an ordinary zip.",
  ),
  "archive.damaged": error(
    "The archive is cut short, or its structure is corrupt.",
    "Pack it again, or copy it again if a transfer was interrupted.",
  ),
  "archive.checksum": error(
    "Data in the archive does not match its CRC, so it changed after packing.",
    "Pack it again from the original files.",
  ),
  "archive.encrypted": error(
    "A file in the zip is protected by a password.",
    "Pack it again without a password.",
  ),
  "archive.too-large": error(
    "The archive is past the limit on its size, packed or unpacked.",
    "Scale the pictures down, and leave out files that are not used.",
  ),
  "archive.too-many-entries": error(
    "The archive is past the limit on its number of entries.",
    "Leave out files that are not used, or split the archive.",
  ),
  "archive.wrapped": warning(
    "The archive is gzipped again, or is alone inside another. The inner one is what is checked and published, and a ruleset's MD5 is that one's.",
    "Hand out the inner archive, or run muster pack: other programs do not unwrap it.",
  ),
  "archive.too-many-wrappings": error(
    "The archive lies inside others, past the limit on their number.",
    "Unpack it, and give the innermost archive.",
  ),
  "archive.deflate64": warning(
    "The zip is compressed by Deflate64, as Windows does with large files. Muster reads it, but many programs do not.",
    "Run muster pack, or zip it again with plain Deflate.",
  ),
  "archive.path-too-long": error(
    "An entry's path is past the limit on its length.",
    "Give it a shorter name, or move it up.",
  ),
  "archive.link": error(
    "An entry is a link or a device, not a file.",
    "Put a copy of the file itself in the archive.",
  ),
  "archive.unsafe-path": error(
    "A path is absolute, or climbs out of the archive.",
    'Use a relative path without "..".',
  ),
  "archive.duplicate-entry": warning(
    "Two entries have one path and different contents. The later one is read, as tar would leave it.",
    "Pack the archive afresh, so that each file is in it once.",
  ),
  "archive.backslash": warning(
    "A path has backslashes, which only Windows takes for folders. Muster reads them as slashes.",
    'Write paths with "/". muster pack mends the names of entries.',
  ),
  "archive.letter-case": warning(
    "A path matches its file only if letter case is ignored, which fails on Linux.",
    "Spell the path as the file is named, or run muster pack.",
  ),
  "archive.name-encoding": error(
    "A file cannot be found because the archive's names are not UTF-8, as when Windows zips a folder.",
    "Name the file with the letters A to Z, or pack the folder with muster pack, or drop the folder itself on the home page.",
  ),
  "archive.unknown-content": error(
    "The archive holds neither a ruleset's info.xml nor a game box's control file.",
    "Put info.xml at the root of a ruleset, or ID.json in board18-ID/ for a box.",
  ),
  "archive.ambiguous-content": error(
    "The archive holds several rulesets or boxes side by side.",
    "Pack each one by itself.",
  ),

  "text.undeclared-encoding": error(
    "The file is not in the encoding that it marks or declares, or states none and is not UTF-8.",
    "Save the file as UTF-8.",
  ),
  "text.unknown-encoding": error(
    "The XML declaration names an encoding that Muster does not know.",
    "Save the file as UTF-8, and declare that.",
  ),
  "text.encoding-mismatch": warning(
    "The XML declaration names a legacy encoding, but the bytes look like UTF-8. The file is read as declared.",
    'If accented letters come out garbled, declare encoding="utf-8".',
  ),

  "xml.malformed": error(
    "The file is not well-formed XML.",
    "Close each tag, quote each attribute, and write & as &amp; and < as &lt;.",
  ),
  "xml.open-cdata": error(
    "A CDATA section holds the start of another, so its own end is probably missing. Any units or options between the two would be lost.",
    "End it with ]]>.",
  ),
  "xml.doctype": error(
    "The file has a DOCTYPE. The formats use none, and its entities could expand without bound.",
    "Remove the DOCTYPE, and write out any entity that it defines.",
  ),
  "xml.too-deep": error("Elements are nested past the limit.", "Nest options less deeply."),
  "xml.too-large": error(
    "The XML is past the limit on its size, or on its number of elements, attributes, or units, options and groups.",
    "Split the game into several rulesets.",
  ),
  "xml.wrong-root": error(
    "The root element is not the one that this kind of file has.",
    "Check that this is the right file.",
  ),
  "xml.missing-element": error("A required element is absent or empty.", "Add the element, with a value."),
  "xml.repeated-element": error(
    "An element that holds one value is given twice, with different values.",
    "Remove one of them.",
  ),
  "xml.unknown-element": warning(
    "The format has no such element in this place. It is passed over, but as markup inside a value it keeps its text.",
    "Correct its name, move it, or remove it.",
  ),
  "xml.unknown-attribute": warning(
    "The format has no such attribute on this element, so it has no effect.",
    "Correct its name, or remove it.",
  ),
  "xml.stray-text": warning(
    "Text stands where only elements belong, so it has no effect.",
    "Put the text in the element that it was meant for, or in a comment.",
  ),
  "xml.bad-number": error(
    "A value is not the kind of number that its place needs.",
    "Write the kind of number that the message names, in digits.",
  ),

  "json.malformed": error(
    "The file is not valid JSON.",
    "Use double quotes, commas between items and none after the last, and no comments.",
  ),
  "json.too-deep": error("Arrays and objects are nested past the limit.", "Nest them less deeply."),
  "json.duplicate-key": warning(
    "An object has the same key twice. The later value is the one used.",
    "Remove one of them.",
  ),

  "picture.converted": notice(
    "A unit's picture is AVIF or TIFF. Muster shows a PNG or JPEG made from it; the download keeps it as it is.",
    "Save it as PNG or JPEG if other programs are to show it.",
  ),
  "picture.too-large": error(
    "A picture, or all of them together, is past the limit on pixels.",
    "Scale the picture down.",
  ),

  "report.capped": notice(
    "A code came up so often that further repeats were counted but not listed.",
    "Fix those that are listed, and check again.",
  ),
} satisfies Record<string, CodeEntry>;
