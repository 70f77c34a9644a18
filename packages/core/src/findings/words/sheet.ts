import { LIMITS } from "../../limits.ts";
import type { NumberFault } from "../../text/typed-numbers.ts";
import { grouped, listed, mebibytes, plural, quote } from "../../text/wording.ts";
import { numberWords } from "./numbers.ts";
import { didYouMean, notText, oddLetterText, type Wordings, type Words } from "./phrases.ts";

const FORMATS = {
  xls: "an old .xls workbook, or one with a password",
  ods: "an OpenDocument spreadsheet",
  xlsb: "a binary workbook",
  numbers: "a Numbers document",
  archive: "an archive, not a workbook",
} as const;
export type ForeignBook = keyof typeof FORMATS;

const SIGNS = {
  bullet: "its name begins as an option's does",
  plus: "its price begins with +",
  bare: "it has no category or stat, unlike a unit above it",
  namesake: "an option has the same name",
} as const;

const PICTURES_BESIDE: string =
  "Put pictures beside the workbook, in a folder or a zip, and name them in the Picture column.";
const KEEP_PRIVATE: string = "If it is only for you, begin its name with #.";
const CLEAR: string = "Clear the cell.";

type Named = {
  readonly name: string;
};

/** The name that was probably meant, and the letter that sets it apart if the two look alike. */
export interface NearMiss {
  readonly meant?: string;
  readonly odd?: { readonly letter: string; readonly isOwn: boolean };
}

function nearMissText({ meant, odd }: NearMiss): string | undefined {
  return meant && `${didYouMean(meant)}${odd ? ` The two only look alike: ${oddLetterText(odd)}.` : ""}`;
}

function badNumber(a: NumberFault & { heading: string }): Words {
  const [message, hint] = numberWords(a.heading, a);
  if (/^(Min|Max|To)$/.test(a.heading) && /\b(per|models?)\b/i.test(a.text))
    return [
      message,
      'An option or a group, but no unit, can also have "models", or such as "1 per 5 models". A unit\'s Max can be such as "5 or 10".',
    ];
  if (a.heading === "Value")
    return [
      message,
      /\d ?(-|–|to) ?\d/.test(a.text)
        ? 'A range takes two rules: "at least" and "at most".'
        : /\d \p{L}/u.test(a.text)
          ? "After the number may stand points, models, %, or a stat's heading as its column has it."
          : hint,
    ];
  if (a.heading === "Per")
    return [message, 'Per is such as "500", "20 models", "2 of Core" or the name of a unit.'];
  if (/\d ?(\p{L}+ ?)?(per|\/) ?\S/iu.test(a.text))
    return [message, "Write only the number here. What it is per has a column of its own."];
  return [message, /\d ?(-|–|to) ?\d/.test(a.text) ? "A range goes in two columns, Min and Max." : hint];
}

const xml = (a: { name: string; reason: string }): Words =>
  `In the workbook's part ${quote(a.name)}: ${a.reason}`;
const unpacking = (a: { reason: string }): Words => `The workbook cannot be unpacked. ${a.reason}`;

export const SHEET_WORDS = {
  "sheet.unsupported": (a: { format: ForeignBook }) => `The file is ${FORMATS[a.format]}.`,
  "sheet.damaged": {
    unpacking,
    part: (a: Named) => `The workbook lacks its part ${quote(a.name)}.`,
    sheet: (a: Named) => `The workbook lacks its sheet ${quote(a.name)}.`,
    xml,
    quote: () => [
      "A double quote in this row opens a value, and nothing closes it.",
      'Close it, or write a quote that is part of the text as "".',
    ],
  },
  "sheet.too-large": {
    unpacking,
    xml,
    files: () => `There are more than the limit of ${LIMITS.sheetFiles} spreadsheets.`,
    unpacked: () => `The workbooks unpack to more than the limit of ${mebibytes(LIMITS.unpackedBytes)}.`,
    bytes: () => `Unpacked, the sheets are past the limit of ${mebibytes(LIMITS.rulesetXmlBytes)}.`,
    cells: () => `The sheets have more than the limit of ${grouped(LIMITS.sheetCells)} cells.`,
    rows: (a: { kind: "rules" | "changes" | "factions"; rows: number }) =>
      `There are ${grouped(a.rows)} ${a.kind}; the limit is ${grouped(LIMITS[a.kind])}.`,
    depth: (a: { limit: number }) => `Options are nested deeper than the limit of ${a.limit} levels.`,
    lists: () =>
      `With each list written out wherever it is used, the ruleset is past the limit of ${grouped(LIMITS.xmlElements)} elements or ${mebibytes(LIMITS.rulesetXmlBytes)} of XML.`,
    names: () =>
      `Between them, the rules and changes name more than the limit of ${grouped(LIMITS.namingSteps)} units and options.`,
    game: () =>
      `The rules, changes, profiles and terms come to more than the limit of ${mebibytes(LIMITS.gameFileBytes)}.`,
  },
  "sheet.encoding": notText,
  "sheet.no-header": () =>
    "No sheet has a header row with Unit and another of Muster's columns, such as Points.",
  "sheet.unnamed": (a: { name: string }) => [
    `The game has no name, and ${quote(a.name)} is only that of one of its sheets.`,
    "Add a sheet with the header Setting and Value, and in it a row for Name.",
  ],
  "sheet.skipped": {
    headless: (a: { sheet?: string }) => [
      `${a.sheet === undefined ? "The file" : `The sheet ${quote(a.sheet)}`} has no header that Muster knows, so it is not read.`,
      KEEP_PRIVATE,
    ],
    hidden: (a: { sheet: string }) => `The sheet ${quote(a.sheet)} is hidden, so it is not read.`,
    pictures: () => ["Pictures that lie over the sheets are not read.", PICTURES_BESIDE],
    picture: () => ["A picture that is placed in a cell is not read.", PICTURES_BESIDE],
    sum: (a: Named) => [
      `The row ${quote(a.name)} is taken for a sum, and is not read.`,
      "If it is a unit, give it an Id.",
    ],
    heading: (a: Named) => [
      `${quote(a.name)} is merged across its row, so it is taken for a heading.`,
      "A unit's category goes in the Category column.",
    ],
  },
  "sheet.lone-quote": (a: { lines: number; row: string }) =>
    `A double quote opens this cell, which then runs over ${plural(a.lines, "line")} and holds what look like whole rows, such as ${quote(a.row)}.`,
  "sheet.hidden-column": (a: Named) => `The column ${quote(a.name)} is hidden, so it is not read.`,
  "sheet.hidden-row": (a: { row: number }) =>
    `Row ${a.row} is hidden by hand, so it may be part of the game, or be meant to stay out of it.`,
  "sheet.struck-out": (a: { texts: readonly string[] }) =>
    `${listed(a.texts, quote)} ${a.texts.length === 1 ? "is" : "are"} struck out, and not read.`,
  "sheet.conflicting-setting": (a: { name: string; text: string; first: string; where: string }) =>
    `${a.name} is ${quote(a.text)} here, but ${quote(a.first)} at ${a.where}.`,
  "sheet.other-folder": (a: { path: string }) =>
    `${quote(a.path)} lies in another folder than the game's other units, so it may be part of the game, or a draft.`,
  "sheet.similar-factions": (a: { name: string; other: string; where: string }) =>
    `${quote(a.name)} is read as another faction than ${quote(a.other)}, which stands at ${a.where}.`,
  "sheet.similar-categories": (a: { name: string; other: string; where: string }) =>
    `The category ${quote(a.name)} is not ${quote(a.other)}, which stands at ${a.where}, so no rule on one counts the other.`,
  "sheet.contradiction": (a: { others: readonly string[]; size?: number; holding?: string }) => {
    const sized = a.size === undefined ? "No army" : `No army of the game's size, ${a.size} points,`;
    const beside =
      a.others.length > 0
        ? ` together with ${a.others.length === 1 ? "the one" : "those"} at ${listed(a.others)}`
        : "";
    return `${a.holding === undefined ? sized : `No army with ${quote(a.holding)}`} can meet this rule${beside}.`;
  },
  "sheet.named-after-file": (a: { name: string; uid: string }) =>
    `The game is called ${quote(a.name)} after its file, and has the id ${quote(a.uid)}.`,
  "sheet.repeated-column": (a: { name: string; where: string }) =>
    `The column ${quote(a.name)} is also at ${a.where}.`,
  "sheet.doubtful-column": {
    stat: (a: { name: string; meant: string }) => [
      `The column ${quote(a.name)} is read as a stat.`,
      `If it means ${a.meant}, head it so. If not, head it "Stat: ${a.name}".`,
    ],
    free: () => [
      "The sheet has no column Points or Per model, so all in it is free.",
      "Head the column of prices Points. For a game with no points, give it the Army size none.",
    ],
    headless: (a: { sheet: string; headings: readonly string[] }) => [
      `The sheet ${quote(a.sheet)} is not read, since it has no row with the headings ${listed(a.headings)}.`,
      `Put those above its columns. ${KEEP_PRIVATE}`,
    ],
  },
  "sheet.public-column": {
    notes: (a: Named) => `The column ${quote(a.name)} is taken for your own notes, and is not read.`,
    apart: (a: Named) => [
      `The column ${quote(a.name)} is read as a stat, which every player sees.`,
      "To keep it to yourself, begin its heading with #.",
    ],
  },
  "sheet.stray-cell": {
    headless: (a: { column: string; text: string }) => [
      `Column ${a.column} has no heading, so ${quote(a.text)} is not read.`,
      "Give the column a heading. One that begins with # is for your own notes.",
    ],
    column: (a: { name: string; sheet: string; known: readonly string[] }) => [
      `A sheet of ${a.sheet} has no column ${quote(a.name)}, so it is not read.`,
      `Its columns are ${listed(a.known)}. Begin the heading with # for your own notes.`,
    ],
    category: () => [
      "Only a unit has a category, so this one is not read.",
      "For a rule about several options, give them a tag, or put them in a group or a list.",
    ],
    row: (a: { heading: string; isStat: boolean; kind: string }) =>
      `${a.isStat ? quote(a.heading) : a.heading} means nothing in the row of ${a.kind === "option" ? "an" : "a"} ${a.kind}, so it is not read.`,
  },
  "sheet.shifted-row": (a: { cells: number; headings: number | undefined }) =>
    `The row has ${a.cells} cells, but the header has ${a.headings}.`,
  "sheet.misplaced-row": {
    both: () => [
      "The row names both a unit and a list.",
      "To give a unit the options of a list, name the list under Takes from.",
    ],
    secondList: (a: Named) => [`There is already a list called ${quote(a.name)}.`, "Rename one of them."],
    rowless: (a: Named) =>
      `The unit ${quote(a.name)} has no row of its own above this one, so it is not clear whose the points are.`,
    struck: (a: { kind: string; name: string; above: string }) => [
      `The ${a.kind} ${quote(a.name)} stands under ${quote(a.above)}, which is struck out.`,
      "Strike it out too, or move it under the unit that has it.",
    ],
    orphan: (a: { kind: string; name: string }) => `The ${a.kind} ${quote(a.name)} has no unit above it.`,
    circle: (a: Named) => [`The list ${quote(a.name)} would hold itself.`, "Remove it from this cell."],
  },
  "sheet.doubtful-row": {
    nameless: () => "The row names no unit, group or option, so it is not read.",
    newGroup: (a: { name: string; meant: string }) => [
      `${quote(a.name)} begins a new group, with no limits.`,
      `${didYouMean(a.meant)} If not, give the group a row of its own.`,
    ],
    min: () => [
      "This Min makes the option itself compulsory, and its group has no limits.",
      "For the group's limits, give the group a row of its own above, with no Option.",
    ],
    unusedList: (a: Named) => [
      `Nothing takes from the list ${quote(a.name)}.`,
      "Name it in the column Takes from, in the row of a unit, a group or an option.",
    ],
    defaults: (a: { name: string; most: number }) => [
      `The group ${quote(a.name)} has more defaults than its Max of ${a.most}, so a new unit starts with too many.`,
      CLEAR,
    ],
    emptyGroup: (a: Named) => [
      `The group ${quote(a.name)} has no options.`,
      "Repeat its name in the Group column, beside each of its options.",
    ],
    twin: (a: { name: string; where: string }) => [
      `${quote(a.name)} is read as a second unit, with the name of the one at ${a.where}.`,
      "Remove one of them, or give each an Id.",
    ],
    heading: (a: Named) => [
      `${quote(a.name)} is read as a unit, with nothing but a name.`,
      "If it is a heading, remove the row and use the Category column. If it is free, give it 0 points.",
    ],
    option: (a: { name: string; sign: keyof typeof SIGNS }) => [
      `${quote(a.name)} is read as a unit, but may be an option: ${SIGNS[a.sign]}.`,
      "If it is an option, move its name to the Option column. If it is a unit, give it a Min of 1 or more.",
    ],
    free: (a: Named) => [
      `The unit ${quote(a.name)} has no price, so it is free.`,
      "Give it its points, or 0 if it is meant to be free.",
    ],
  },
  "sheet.bad-number": badNumber,
  "sheet.ambiguous-number": badNumber,
  "sheet.date": (a: { text: string }) =>
    `The cell holds ${quote(a.text)} as a date or a time. Spreadsheet programs make those of values such as 1/2, 3-6 and 2:1.`,
  "sheet.like-a-date": (a: { heading: string; text: string }) =>
    `${quote(a.heading)} is ${quote(a.text)}, which looks like a date that was made of a value such as 1/2.`,
  "sheet.no-value": {
    failed: (a: { text: string }) => `The cell's formula gives ${quote(a.text)}.`,
    picture: () => ["The cell holds a picture, where a value belongs.", "Type the value."],
    unsaved: () => [
      "The cell has a formula that was never calculated, so the file does not hold its result.",
      "Open the workbook in a spreadsheet program, recalculate it (in LibreOffice, Ctrl+Shift+F9), and save it.",
    ],
  },
  "sheet.unknown-name": {
    stat: (a: Named & NearMiss) => [
      `No stat has the heading ${quote(a.name)}.`,
      nearMissText(a) ?? "Spell it as its column is headed. A hidden column is not read, so show it.",
    ],
    under: (a: Named & NearMiss & { kind: string; root: string }) => [
      `No option or group above, in the ${a.kind} ${quote(a.root)}, is called ${quote(a.name)}.`,
      nearMissText(a),
    ],
    list: (a: Named & NearMiss) => [`There is no list called ${quote(a.name)}.`, nearMissText(a)],
    change: (a: Named & NearMiss & { known: readonly string[] }) => [
      `${quote(a.name)} is not a value that can be changed.`,
      `${nearMissText(a) ?? ""} Write a stat's heading, or ${listed(a.known, String, "or")}.`.trimStart(),
    ],
    faction: (a: Named & NearMiss) => [
      `No faction is called ${quote(a.name)}.`,
      nearMissText(a) ?? "Give it a row in a sheet of factions.",
    ],
    profile: (a: Named & NearMiss) => [
      `No profile is called ${quote(a.name)}.`,
      nearMissText(a) ?? "Give it a row in a sheet with the headings Table and Profile.",
    ],
    tables: (a: { name: string; tables: readonly string[] }) => [
      `Several tables have a profile called ${quote(a.name)}.`,
      `Write ${listed(a.tables, (table) => quote(`${table} > ${a.name}`), "or")}.`,
    ],
    factions: (a: { name: string; ids: readonly string[] }) => [
      `Several factions are called ${quote(a.name)}.`,
      `Write the id: ${listed(a.ids, quote, "or")}.`,
    ],
    elsewhere: (a: Named & { kind: string; kinds: readonly string[] }) => [
      `${quote(a.name)} is ${a.kind === "option" ? "an" : "a"} ${a.kind}, but this cell takes a ${listed(a.kinds, String, "or")}.`,
      a.kind === "faction" ? "A rule has a column Faction, and a change takes one under When." : null,
    ],
    inside: (a: { name: string; outer: string }) => [
      `There is no ${quote(a.name)} in ${quote(a.outer)}.`,
      "Write the unit first and then its option, as in Reeve > Horse.",
    ],
    subject: (a: Named & NearMiss & { kinds: readonly string[] }) => [
      `No ${listed(a.kinds, String, "or")} is called ${quote(a.name)}.`,
      nearMissText(a) ??
        "Spell it as its own row does. A category must stand in a column headed Category, and a tag in one headed Tags.",
    ],
    several: (a: { name: string; kinds: readonly string[] }) => [
      `${quote(a.name)} is the name of more than one kind of thing.`,
      `Write one of ${listed(a.kinds, (kind) => quote(`${kind}: ${a.name}`))}.`,
    ],
  },
  "sheet.unknown-setting": (a: { name: string; known: readonly string[]; meant?: string }) => [
    `${quote(a.name)} is not a setting.`,
    didYouMean(a.meant) ?? `The settings are ${a.known.join(", ")}.`,
  ],
  "sheet.bad-row": {
    incomplete: (a: { kind: string; heading: string }) => `The ${a.kind} lacks its ${a.heading}.`,
    both: () => ["A change has either To or By, and this has both.", "Give each a row of its own."],
    yesOrNo: (a: { heading: string; text: string }) => [
      `${a.heading} is ${quote(a.text)}, but must be yes or no.`,
      "Write one of those, or clear the cell.",
    ],
    unplayable: () => ["No faction is playable.", "Clear the Playable cell of those that an army can have."],
    link: (a: { text: string }) => [
      `The link ${quote(a.text)} is not an http or https address.`,
      "Write the whole address, from https:// on.",
    ],
    bases: () => [
      "A faction can be based on only one other.",
      "Name the other under Allies, or give its units this faction too.",
    ],
  },
  "sheet.bad-rule": {
    incomplete: (a: { heading: string }) => [
      `The rule lacks its ${a.heading}.`,
      "A rule reads across, as in: Core, at least, 25%.",
    ],
    kind: (a: { name: string; known: readonly string[]; meant?: string }) => [
      `${quote(a.name)} is not a kind of rule.`,
      didYouMean(a.meant) ?? `The kinds are ${listed(a.known, quote)}.`,
    ],
    each: () => '"each" goes only with "at most".',
    per: (a: { kinds: readonly string[] }) => [`Per goes only with ${listed(a.kinds, quote)}.`, CLEAR],
    army: () => "This must name a category, a unit, a group, a list or an option.",
    percentPer: () => ["A percentage already grows with the army's size.", CLEAR],
    models: () => ["Options are counted by how often they are taken, not in models.", 'Leave out "models".'],
  },
} satisfies Wordings;
