import { type CodeEntry, error, notice, warning } from "./entry.ts";

export const SHEET_ENTRIES = {
  "sheet.unsupported": error(
    "The spreadsheet is in a format that Muster does not read, or has a password.",
    "Save it as .xlsx or CSV, without a password.",
  ),
  "sheet.damaged": error(
    "The workbook or the CSV cannot be read to its end.",
    "Open it in a spreadsheet program, and save it again.",
  ),
  "sheet.too-large": error(
    "The sheets, or the ruleset that they make, are past a limit.",
    "Remove what the game does not need, or split the game.",
  ),
  "sheet.encoding": error(
    "A CSV is not UTF-8 and has no byte order mark, so its accented letters could be any of several.",
    "Save as CSV UTF-8, or upload the .xlsx.",
  ),
  "sheet.no-header": error(
    "No sheet has the header row of a sheet of units.",
    "Put a row above the units that names the columns, with Unit and Points among them.",
  ),
  "sheet.unnamed": error(
    "A game in several files has no Name, and would be named after one of its sheets, as other games would.",
    "Add the setting Name.",
  ),
  "sheet.skipped": notice(
    "A sheet, a heading, a sum or a picture in the workbook is not read.",
    "If it is not meant for Muster, nothing needs to change.",
  ),
  "sheet.lone-quote": error(
    "A cell of a CSV begins with a double quote that is closed only rows later, so the rows between would be lost.",
    'Remove the quote, or write the cell in quotes with its own doubled, as in "6""". If the cell is meant so, upload the .xlsx.',
  ),
  "sheet.hidden-column": notice(
    "A hidden column would be a stat, which every player sees, so it is not read.",
    "If it is a stat, unhide it.",
  ),
  "sheet.hidden-row": error(
    "A row is hidden, but not by a filter or a folded outline. It could be tucked away, or withdrawn.",
    "To publish it, unhide it. To leave it out, delete it or strike it out.",
  ),
  "sheet.struck-out": notice(
    "Text that is struck out is not read. Nor is a row whose unit, list, group or option is struck out.",
    "If it still holds, remove the line through it.",
  ),
  "sheet.conflicting-setting": error(
    "A setting is given twice, with different values. The sheets may be of two games.",
    "If they are one game, keep one of the two. If not, give each game by itself.",
  ),
  "sheet.other-folder": error(
    "Sheets of units lie in several folders, and some may not be meant to be published.",
    'Move it beside the others, or list it in muster.json under "include" or under "ignore".',
  ),
  "sheet.similar-categories": warning(
    "Two categories differ only by punctuation, a plural or a letter, so a rule on one does not count the other.",
    "If they are one, spell them alike. If not, name both in rules, or make their names differ more.",
  ),
  "sheet.contradiction": warning("Some rules cannot all be met.", "Change one of them, or remove it."),
  "sheet.named-after-file": notice(
    "The game has no name of its own, so it takes the file's. Its id follows from that.",
    "To fix both, give Name and Id in a sheet called Game, or in rows above the header.",
  ),
  "sheet.repeated-column": error(
    "Two columns of one sheet have the same heading.",
    "Rename or remove one of them.",
  ),
  "sheet.doubtful-column": warning(
    "A column is read as a stat, though it looks like one of Muster's own; or a column that is needed is absent.",
    "Correct its heading.",
  ),
  "sheet.public-column": notice(
    "A column looks like the author's own notes. It is not read if its heading says so, and is a stat if it only stands apart.",
    'Begin its heading with # to keep it private, or with "Stat:" to publish it.',
  ),
  "sheet.stray-cell": warning(
    "A cell has a value that means nothing where it stands, and is not read.",
    "Move it, or clear it.",
  ),
  "sheet.shifted-row": error(
    "A row of a CSV has more cells than its header, so its values may be in the wrong columns.",
    "Put a value that holds the separator in double quotes.",
  ),
  "sheet.misplaced-row": error(
    "A row is not one unit, option or group, or has nothing to belong to.",
    "Give each unit a row of its own, with its options in the rows below.",
  ),
  "sheet.doubtful-row": warning(
    "A row is read as it stands, but was probably meant otherwise.",
    "Complete the row, or remove it.",
  ),
  "sheet.bad-number": error("A cell that must hold a number does not.", "Write a number in digits."),
  "sheet.ambiguous-number": error(
    "A number such as 1,500 can be read in two ways.",
    "Write it with nothing between the thousands.",
  ),
  "sheet.date": error(
    "The spreadsheet program has turned a value such as 1/2 into a date or a time.",
    "Format the column as Text, and then type the value again.",
  ),
  "sheet.like-a-date": warning(
    "A stat looks like a date that a spreadsheet program made of a value such as 1/2.",
    "Format the column as Text, and then type the value again.",
  ),
  "sheet.no-value": error(
    "A formula has failed, or was never calculated; or a picture stands where a value belongs.",
    "Mend the formula, and save the workbook from a spreadsheet program.",
  ),
  "sheet.unknown-name": error(
    "A cell names something that the sheets lack, or that could be several things.",
    "Spell it as it is written in its own row.",
  ),
  "sheet.unknown-setting": warning(
    "A row of the Game sheet is no setting, or repeats one, and is not read.",
    "Correct it, or remove it.",
  ),
  "sheet.bad-row": error(
    "A faction, a profile, a term or a change lacks a cell that it needs, or a cell holds what its column does not take.",
    "Fill the cell in, or remove the row.",
  ),
  "sheet.similar-factions": warning(
    "With no sheet of factions, each name in the Faction column makes one, and two differ by only a letter or so.",
    "Spell them alike. If they are two, list the factions in a sheet of their own.",
  ),
  "sheet.bad-rule": error(
    "A row of the Rules sheet is not a rule that Muster knows.",
    "Write it as the template's rules are written.",
  ),
} satisfies Record<string, CodeEntry>;
