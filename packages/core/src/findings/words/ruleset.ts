import { LIMITS } from "../../limits.ts";
import { clip, grouped, listed, mebibytes, quote } from "../../text/wording.ts";
import {
  damagedPicture,
  didYouMean,
  inSheets,
  LEFT_OUT,
  type NamedPart,
  notText,
  oddLetterText,
  partText,
  unreadPicture,
  VOICES,
  type Voice,
  type Wordings,
  type Words,
} from "./phrases.ts";
import { PROJECT_FAULTS } from "./project.ts";

const SCRIPT_HINTS = {
  error:
    "Correct the script at this line. Names mind letter case, and .extra.FIELD is nil where the field is absent.",
  time: "Look for a loop that never ends, or a pattern that is slow to match.",
  memory: "Look for a table or a string that grows without end.",
  output: "Look for a loop that writes or says something without end.",
} as const;

type Absent = {
  readonly path: string;
  readonly meant?: string;
};

type Unreachable = {
  readonly part: NamedPart;
  readonly limit: number;
  /** What it can come to. */
  readonly reach: number;
  readonly hasGroups?: boolean;
};

/** How a part that saved armies hold could be kept in their reach. */
export type Renaming =
  | { readonly isAmbiguous: true; readonly successor?: undefined }
  | { readonly isAmbiguous: false; readonly uid: string; readonly successor?: string };

const ODD_CHARACTER: string = "has a character other than a letter, a digit, _ or -.";

function absent(what: string, { path, meant }: Absent, hint?: string, outcome = ""): Words {
  return [`The ${what} ${quote(path)} is not in the ruleset${outcome}.`, didYouMean(meant) ?? hint];
}

function twins(a: { part: NamedPart; first: NamedPart; where?: string }, voice: Voice): Words {
  return [
    `The ${partText(a.part)} has the ${voice.uid} ${quote(a.part.uid)}, which the ${partText(a.first)} already has${a.where ? ` at ${a.where}` : ""}.`,
    inSheets(
      voice,
      "An id comes from the name, unless the Id column gives one. Rename one of the two, or give it an Id.",
    ),
  ];
}

/** `failures` is the number of armies, if it failed on all. The sample has every unit, unless `units` lists them. */
function crash(a: {
  script: string;
  isDefault: boolean;
  failures: number;
  units?: readonly NamedPart[];
  limit: keyof typeof SCRIPT_HINTS;
  reason: string;
}): Words {
  const which = a.isDefault ? "default validator" : `validator ${quote(a.script)}`;
  const verdict = a.failures
    ? `The ${which} failed on all of the ${grouped(a.failures)} armies that it was tried on. `
    : "";
  const held = a.units ? `the ${listed(a.units, partText)}` : "every unit";
  return [
    `${verdict}On ${a.units?.length === 0 ? "an empty army" : `an army that holds ${held}`}, the script ${a.reason}.`,
    SCRIPT_HINTS[a.limit],
  ];
}

export function renamingText(renaming: Renaming, voice: Voice): string {
  const isSheet = voice === VOICES.sheets;
  if (renaming.isAmbiguous)
    return `Give the newcomer ${isSheet ? "an Id" : "a uid"} of its own, and saved armies will go on working.`;
  const { uid, successor } = renaming;
  const remedy = isSheet
    ? `write ${quote(uid)} in the Id column of its row, and saved armies will go on working`
    : `give that the uid ${quote(uid)} again`;
  return `If it was only renamed${successor ? `, to what is now ${quote(successor)}` : ""}, ${remedy}.`;
}

export const RULESET_WORDS = {
  "ruleset.plain-tar": () => "The ruleset is a plain tar, not a tar.gz.",
  "ruleset.zip": () => "The ruleset is a zip, not a tar.gz.",
  "ruleset.wrapping-folder": (a: { folder: string }) =>
    `The ruleset is wrapped in the folder ${quote(a.folder)}; only what is in it is read.`,
  "ruleset.unsupported-version": (a: { version: string }) =>
    `The file is in version ${quote(a.version)} of the format, ${a.version.startsWith("3") ? "an unfinished draft that is not compatible with 2.0" : "which Muster does not read"}.`,
  "ruleset.bad-uid": {
    length: (_: object, v: Voice) => [
      `The ${v.uid} is longer than the limit of ${LIMITS.uidLength} characters.`,
      "Shorten it.",
    ],
    character: (a: { uid: string }, v: Voice) => `The ${v.uid} ${quote(a.uid)} ${ODD_CHARACTER}`,
  },
  "ruleset.unusual-uid": (a: { uid: string }, v: Voice) => [
    `The ${v.uid} ${quote(a.uid)} ${ODD_CHARACTER}`,
    `Use only the letters A to Z, digits, _ and -. Changing a published ${v.uid} breaks the armies that use it.`,
  ],
  "ruleset.duplicate-uid": twins,
  "ruleset.repeated-option-uid": twins,
  "ruleset.look-alike": (a: { kind: string; name: string; where?: string; letter: string; isOwn: boolean }) =>
    `The ${a.kind} ${quote(a.name)} only looks like the one at ${a.where}: ${oddLetterText(a)}.`,
  "ruleset.category-spelling": (a: { name: string; read: string }) =>
    `The category ${quote(a.name)} is read as ${quote(a.read)}, as other units spell it.`,
  "ruleset.group-without-uid": (_: object, v: Voice) => [
    `This group has no ${v.uid}.`,
    inSheets(v, "Clear its Id, or give it one."),
  ],
  "ruleset.units-file-missing": (a: Absent) => absent("units file", a),
  "ruleset.no-units": (_: object, v: Voice) => [
    "The units files hold no unit.",
    inSheets(v, "Add a row under the header."),
  ],
  "ruleset.min-above-max": (
    a: { part: NamedPart; of: "Count" | "Cost"; min: number; max: number },
    v: Voice,
  ) => `The ${partText(a.part)} has ${v[`min${a.of}`]} ${a.min} above ${v[`max${a.of}`]} ${a.max}.`,
  "ruleset.zero-max-count": (a: { element: string }) =>
    `maxCount="0" on <${a.element}> is read as unbounded.`,
  "ruleset.unreachable-limit": {
    never: (a: { part: NamedPart }, v: Voice) =>
      `The ${partText(a.part)} has ${v.maxCount} 0, so it can never be taken.`,
    minCount: (a: Unreachable, v: Voice) =>
      `The ${partText(a.part)} has ${v.minCount} ${a.limit}, but its options${a.hasGroups ? " and groups" : ""} add up to at most ${a.reach}.`,
    maxCount: (a: Unreachable, v: Voice) =>
      `The ${partText(a.part)} has ${v.maxCount} ${a.limit}, but its compulsory options${a.hasGroups ? " and its groups" : ""} add up to ${a.reach}.`,
    minCost: (a: Unreachable, v: Voice) =>
      `The ${partText(a.part)} has ${v.minCost} ${a.limit}, but can cost at most ${a.reach}.`,
    maxCost: (a: Unreachable, v: Voice) =>
      `The ${partText(a.part)} has ${v.maxCost} ${a.limit}, but costs at least ${a.reach}.`,
    discount: (a: Unreachable & { group: NamedPart }, v: Voice) => [
      `The ${partText(a.part)} is a discount that can never be taken: the ${partText(a.group)} has ${v.minCost} ${a.limit}.`,
      `Give the group a ${v.minCost} of ${a.reach} or less.`,
    ],
  },
  "ruleset.group-of-groups": (a: { part: NamedPart }) =>
    `The limit on the count of the ${partText(a.part)} does not reach into the groups that it holds: a group counts as one, however many of its options are taken, or none.`,
  "ruleset.unlimited-discount": (a: { part: NamedPart }, v: Voice) => [
    a.part.kind === "unit"
      ? `Each model of the ${partText(a.part)} lowers the points, and the unit has no ${v.maxCount}.`
      : `The ${partText(a.part)} is a discount with no ${v.maxCount}, so it can be taken again and again.`,
    `Give it a ${v.maxCount}.`,
  ],
  "ruleset.field-case": (a: { name: string; meant: string }) => [
    `The field ${quote(a.name)} differs from the display field ${quote(a.meant)} only by letter case.`,
    `Rename it to ${quote(a.meant)}.`,
  ],
  "ruleset.duplicate-field": {
    display: (a: { name: string }) => `The display field ${quote(a.name)} is listed twice.`,
    field: (a: { name: string }) => `The field ${quote(a.name)} is given twice.`,
  },
  "ruleset.picture-missing": (a: Absent, v: Voice) =>
    absent(
      "picture",
      a,
      inSheets(v, "Put the picture beside the sheet, in one folder or zip, or correct its name."),
    ),
  "ruleset.picture-damaged": damagedPicture,
  "ruleset.picture-format": unreadPicture,
  "ruleset.picture-unused": (a: { path: string }, v: Voice) => [
    `No unit uses the picture ${quote(a.path)}, so it is left out.`,
    inSheets(v, "Name it in a unit's Picture cell, or remove it."),
  ],
  "ruleset.file-unused": LEFT_OUT,
  "ruleset.bad-project": {
    ...PROJECT_FAULTS,
    army: (a: { path?: string; meant?: string }) => [
      a.path === undefined ? 'The test names no "army".' : `The army ${quote(a.path)} is not in the ruleset.`,
      didYouMean(a.meant) ?? "Give the path of an army, from the folder of muster.json.",
    ],
    tests: (a: { tests: number }) => `There are ${grouped(a.tests)} tests; the limit is ${LIMITS.tests}.`,
  },
  "ruleset.bad-game-file": {
    bytes: () => `muster-game.json is past the limit of ${mebibytes(LIMITS.gameFileBytes)}.`,
    applied: () => [
      `Written out wherever they apply, the game's changes, profiles and the like are past the limit of ${mebibytes(LIMITS.gameAppliedBytes)}.`,
      "Let fewer of them be about every unit or option.",
    ],
    shape: (a: { key: string; reason: string }) =>
      `${a.key ? quote(a.key) : "The file"} does not follow the schema: ${clip(a.reason, 300)}.`,
    name: (a: { kind: string; name: string; meant?: string }) => [
      `${quote(a.name)} is not among the ruleset's ${a.kind}.`,
      didYouMean(a.meant),
    ],
  },
  "ruleset.repeated-name": (a: { kind: string; name: string; where?: string }, v: Voice) => [
    `The ${a.kind} ${quote(a.name)} is also at ${a.where}.`,
    a.kind === "faction" ? inSheets(v, "Remove one of them, or give each an Id.") : undefined,
  ],
  "ruleset.bad-faction": {
    circle: (a: { name: string }) => [
      `The faction ${quote(a.name)} would be based on itself.`,
      "Base one of that circle on nothing.",
    ],
    bases: (a: { name: string }) =>
      `The faction ${quote(a.name)} is based, through others, on more than the limit of ${LIMITS.factionBases}.`,
    allies: (a: { name: string }) =>
      `The faction ${quote(a.name)} has more than the limit of ${LIMITS.allies} allies.`,
  },
  "ruleset.unknown-term": (a: { term: string; meant?: string }) => [
    `The glossary lacks the special rule ${quote(a.term)}, so players cannot read it.`,
    didYouMean(a.meant),
  ],
  "ruleset.bad-sum": (a: { name: string; stat: string; text: string }) =>
    `This rule adds up ${quote(a.stat)}, but that of ${quote(a.name)} is ${quote(a.text)}, which is not a number.`,
  "ruleset.doubtful-rule": {
    never: (a: { name: string }, v: Voice) => [
      `No unit that this changes can take ${a.name}, so it never holds.`,
      inSheets(v, 'For an option of a unit that has joined it, write "joined:" before the name.'),
    ],
    none: (a: { name: string; stat: string }) => [
      `This rule adds up ${quote(a.stat)}, but nothing in ${a.name} has that stat.`,
      "To make a unit's own stat the limit, name it under Per.",
    ],
    size: (a: { name: string }) => [
      `This changes how many models each unit of ${a.name} has, and not how many such units an army has.`,
      "For the number of units, write a rule with a Faction. To mean the models, name the units or give them a tag.",
    ],
    sign: (a: { stat: string; to: string }) => [
      `This makes ${a.stat} read ${quote(a.to)}, and adds nothing to it.`,
      "To add, write the number under By.",
    ],
  },
  "ruleset.bad-change": {
    kind: (a: { name: string; kind: string; kinds: readonly string[] }) =>
      `This change is only for ${listed(a.kinds, (kind) => `${kind}s`)}, but ${quote(a.name)} is ${a.kind === "option" ? "an" : "a"} ${a.kind}.`,
    perModels: (a: { name: string }) => [
      `The size of the unit ${quote(a.name)} cannot go by its own models.`,
      "Give a number.",
    ],
    several: (a: { name: string; stat: string; tables: readonly string[] }, v: Voice) => [
      `${quote(a.name)} has the stat ${quote(a.stat)} in the tables ${listed(a.tables, quote)}.`,
      inSheets(v, `Write ${listed(a.tables, (table) => quote(`${table} > ${a.stat}`), "or")}.`) ??
        'Name the table under "in".',
    ],
    stat: (a: { name: string; stat: string; meant?: string }) => [
      `${quote(a.name)} has no stat ${quote(a.stat)} in its own row or its own profiles.`,
      didYouMean(a.meant) ?? "For a row that an option brings, name that option.",
    ],
  },
  "ruleset.test-failed": (a: { path: string; expected: string; actual: string }) =>
    `The test of ${quote(a.path)} expects ${a.expected}, but gets ${a.actual.replace(/\.?$/, ".")}`,
  "ruleset.tests-incomplete": (a: { left: number; tests: number }) =>
    `The tests reached their limit of ${LIMITS.testMilliseconds / 1000} s, with ${a.left} of ${a.tests} not run.`,
  "ruleset.script-missing": (a: Absent & { isValidator?: boolean }, v: Voice) =>
    absent(
      "script",
      a,
      inSheets(v, "Put the script beside the sheet, in one folder or zip, or remove the setting."),
      a.isValidator ? ", so no army can be valid by it" : "",
    ),
  "ruleset.script-name-repeated": (a: { name: string; where: string }) =>
    `The script at ${a.where} is also called ${quote(a.name)}.`,
  "ruleset.script-encoding": notText,
  "ruleset.script-too-large": (a: { path: string }) =>
    `With ${quote(a.path)}, the scripts are past the limit of ${mebibytes(LIMITS.scriptBytes)} in all.`,
  "ruleset.script-syntax": (a: { reason: string }) => `The script has a syntax error: ${a.reason}.`,
  "ruleset.script-crash": crash,
  "ruleset.validator-broken": crash,
  "ruleset.trial-incomplete": {
    size: (a: { units: readonly NamedPart[] }) => [
      `The scripts were not tried on the ${listed(a.units, partText)}: an army with all of that is past the limits on armies.`,
      "Try them with muster check on your own armies.",
    ],
    time: (a: { path: string }) => `The trial of the scripts ran out of time at ${quote(a.path)}.`,
  },
  "ruleset.uid-removed": (
    a: { change: string; revision: number | string; renaming?: Renaming },
    v: Voice,
  ) => [
    `${a.change} This breaks armies saved with it in revision ${a.revision}.`,
    a.renaming ? renamingText(a.renaming, v) : `Keep the ${v.uid} if the thing was only renamed.`,
  ],
} satisfies Wordings;
