import Big from "big.js";
import { LIMITS } from "../../limits.ts";
import type { NumberName } from "../../text/numbers.ts";
import { isPlaytest, revisionText } from "../../text/revisions.ts";
import type { NumberFault } from "../../text/typed-numbers.ts";
import { capitalised, clip, grouped, listed, mebibytes, ordinal, plural, quote } from "../../text/wording.ts";
import { NUMBERS, numberWords } from "./numbers.ts";
import {
  battleScribe,
  didYouMean,
  type NamedPart,
  partText,
  type Wordings,
  type Words,
  WRAPPED,
} from "./phrases.ts";
import { brokenRule } from "./rules.ts";
import { unknownAttribute, unknownElement } from "./syntax.ts";

/** Of the units with its name, `nth` says which, in the order that every list shows them. */
export interface NamedUnit extends NamedPart {
  readonly nth: number;
  readonly namesakes: number;
}

/** A unit of the army, or a part of it. */
export interface InUnit {
  readonly unit: NamedUnit;
  readonly part: NamedPart;
}

export interface Bound {
  readonly bound: "minimum" | "maximum";
  readonly limit: number;
}

/** `reason` is the sandbox's, and completes "The script …". */
type Failed = {
  readonly file: string;
  readonly line?: number;
  readonly reason: string;
};

type Joining = {
  readonly name: string;
  readonly host: string;
};

export const TOO_LARGE_FOR_LUA: string = `with the fields of all its units and options, the army is past the limit of ${mebibytes(LIMITS.scriptArmyBytes)} on what a script is given`;

const BATCH_LIMIT: string = `limit of ${LIMITS.batchMilliseconds / 1000} s`;

/** With no exponent. */
const digits = (number: number): string => new Big(number).toFixed();
const unitText = (unit: NamedUnit): string =>
  `${partText(unit)}${unit.namesakes > 1 ? ` (${ordinal(unit.nth)} of ${unit.namesakes})` : ""}`;
const subject = ({ unit, part }: InUnit): string =>
  part.kind === "unit" ? `The ${unitText(unit)}` : `In the ${unitText(unit)}, the ${partText(part)}`;
const boundText = ({ bound, limit }: Bound): string => `the ${bound} is ${limit}`;
const blame = (kind: string, { file, line, reason }: Failed): string =>
  `The ruleset's ${kind} script ${quote(file)}${line ? `, at line ${line},` : ""} ${reason}.`;
const key = (a: { key: string; meant?: string }): Words => [
  `The key ${quote(a.key)} is not known here.`,
  didYouMean(a.meant),
];
const said = (a: { text: string }): Words => [a.text, null];
const otherRevision = (a: { claimed: number; revision: number }): Words =>
  `The army names ${revisionText(a.claimed, "a")}, but is checked against ${revisionText(a.revision, isPlaytest(a.claimed) ? "another" : "a")}.`;

function takenText(count: number, inner: number): string {
  if (inner === 0) return `${plural(count, "option")} taken`;
  const groups = inner === 1 ? "the group" : `each of the ${inner} groups`;
  return `a count of ${count}: ${plural(count - inner, "option")} of its own, and one for ${groups} in it, whatever is taken there`;
}

export const ARMY_WORDS = {
  "army.unreadable": {
    richText: WRAPPED.richText,
    battleScribe: (a: { noun: string; isFenced?: true }) =>
      battleScribe(a.isFenced ? "The code fence holds" : "The file is", a.noun),
    archive: () => "The file is an archive, so it is not an army.",
    empty: () => "The file is empty, so it is not an army.",
    other: (a: { hasNul: boolean }) => [
      "The file is neither XML nor JSON, so it is not an army.",
      a.hasNul ? "If it is meant to be text, save it as UTF-8." : undefined,
    ],
    fences: () => ["The file has several code fences with XML or JSON.", "Give one army by itself."],
    link: () => "The army in the link is not base64url of raw deflate. The link may have been cut short.",
    unfetched: (a: { reason: string }) => `src was not fetched: ${a.reason}.`,
    status: (a: { status: number }) =>
      `src answered ${a.status}${a.status >= 300 && a.status < 400 ? ", and redirects are not followed. Give the final URL" : ""}.`,
    cutShort: () => "src did not send the whole army in time.",
  },
  "army.too-large": {
    bytes: () => `The army is larger than the limit of ${mebibytes(LIMITS.armyBytes)}.`,
    units: (a: { units: number }) =>
      `The army has ${grouped(a.units)} units; the limit is ${grouped(LIMITS.armyUnits)}.`,
    items: () =>
      `The army has more than the limit of ${grouped(LIMITS.armyItems)} units, options, groups, profiles and terms in all.`,
    characters: () =>
      `The names and uids of the army's units and options have more than the limit of ${grouped(LIMITS.armyCharacters)} characters in all.`,
    points: (a: { unit: NamedPart }) =>
      `The ${partText(a.unit)} costs more points than can be counted exactly; the limit is ${LIMITS.pointsDigits} digits.`,
    rules: () =>
      `The army and its rules take more than the limit of ${grouped(LIMITS.ruleSteps)} steps to check.`,
    lua: () => `The validator did not run: ${TOO_LARGE_FOR_LUA}.`,
  },
  "army.too-large-to-render": (a: { format: string; reason: string }) =>
    `As ${a.format}, the army ${a.reason}.`,
  "army.bad-json": {
    missing: (a: { key: string }) => `This has no "${a.key}".`,
    type: (a: { key: string; written: string; type: string }) =>
      `"${a.key}" is ${a.written}, but must be a JSON ${a.type}.`,
    number: (a: { key: string; written: string; wanted: NumberName }) =>
      `"${a.key}" is ${a.written}, but must be ${NUMBERS[a.wanted]}.`,
  },
  "army.unknown-key": {
    key,
    notText: (a: { key: string }) => [
      `"${a.key}" is passed over, since it is not a JSON string.`,
      "Put it in quotes.",
    ],
  },
  "army.unread-content": { key, element: unknownElement, attribute: unknownAttribute },
  "army.code-fence": () => "The army is inside a code fence; only that part of the file is read.",
  "army.bare-ampersand": () => "This & is not escaped; it is read as text.",
  "army.ruleset-unavailable": {
    none: () => ["No ruleset was given.", "Name one with --ruleset."],
    broken: (a: { path: string }) => [
      `The ruleset ${quote(a.path)} has errors, so no army can be checked against it.`,
      "Mend those first.",
    ],
    unnamed: () => [
      "The army does not say which ruleset it is for.",
      "Choose one of the hosted rulesets for it.",
    ],
    ruleset: (a: { uid: string }) => [
      `The ruleset ${quote(a.uid)} is not hosted here.`,
      "Ask its author or your organiser where it is hosted, or to publish it here.",
    ],
    revision: (a: { uid: string; revision: number; newest: number; wasUnpublished: boolean }) => [
      `${capitalised(revisionText(a.revision, "the"))} of the ruleset ${quote(a.uid)} ${a.wasUnpublished ? "was unpublished" : "is not hosted here"}.`,
      `Check the army against revision ${a.newest}, which is the newest.`,
    ],
  },
  "army.ruleset-unnamed": (a: { uid: string }) =>
    `The army names no ruleset; it is checked against ${quote(a.uid)}.`,
  "army.wrong-ruleset": (a: { claimed: string; uid: string }) =>
    `The army is for the ruleset ${quote(a.claimed)}, not ${quote(a.uid)}.`,
  "army.other-revision": { revision: otherRevision },
  "army.overridden": {
    revision: otherRevision,
    size: (a: { claimed: number; size: number }) =>
      `The army gives its size as ${a.claimed}, but is checked against ${a.size}.`,
  },
  "army.newer-revision": (a: { revision: number; newest: number }) =>
    `The army is checked against revision ${a.revision}; revision ${a.newest} is newer.`,
  "army.mixed-batch": (a: { name: string; revision: number }) =>
    `The armies of this batch are for different games or revisions, and each was judged by its own. This one is for ${quote(a.name)}, ${revisionText(a.revision)}.`,
  "army.rechecked": (a: { text: string }) => a.text,
  "army.md5-mismatch": (a: { claimed: string; md5: string }) =>
    `The army's filemd5 is ${quote(a.claimed)}, but the ruleset's MD5 is ${a.md5}.`,
  "army.unknown-uid": {
    unit: (a: { uid: string; meant?: string }) => [
      `The ruleset has no unit with the uid ${quote(a.uid)}.`,
      didYouMean(a.meant),
    ],
    choice: (a: InUnit & { kind: "option" | "group"; uid: string; meant?: string }) => [
      `${subject(a)} has no ${a.kind} with the uid ${quote(a.uid)}.`,
      didYouMean(a.meant),
    ],
    optionAsGroup: (a: InUnit & { uid: string }) => [
      `${subject(a)} has no group with the uid ${quote(a.uid)}: that is an option.`,
      "Take it as an option, which in a .twa is <bonus> and not <bonuses>.",
    ],
  },
  "army.ambiguous-uid": (a: InUnit & { uid: string }) =>
    `${subject(a)} has the uid ${quote(a.uid)} in several groups.`,
  "army.exported-fault": (a: { text: string }) =>
    `This army was exported from a file with a fault: ${clip(a.text, 500)}`,
  "army.option-added": (a: InUnit & { count: number }) =>
    `The ${partText(a.part)} of the ${unitText(a.unit)} is compulsory, so it is taken with a count of ${a.count}.`,
  "army.count-out-of-limits": (a: InUnit & Bound & { count: number }) =>
    `${subject(a)} has a count of ${a.count}; ${boundText(a)}.`,
  "army.group-count": (a: InUnit & Bound & { count: number; groups: number }) =>
    `${subject(a)} has ${takenText(a.count, a.groups)}; ${boundText(a)}.`,
  "army.group-cost": (a: InUnit & Bound & { points: number }) =>
    `${subject(a)} costs ${digits(a.points)} points; ${boundText(a)}.`,
  "army.ambiguous-size": (a: NumberFault) => numberWords("The army's size", a),
  "army.over-size": (a: { points: number; size: number; excess: number }) =>
    `The army costs ${a.points} points, ${digits(a.excess)} over its size of ${a.size}.`,
  "army.broken-rule": brokenRule,
  "army.no-faction": (a: {
    fitting: readonly { id: string; name: string }[];
    needsAllies?: boolean;
    base?: string;
  }) => {
    const fitting = listed(a.fitting, ({ id, name }) => `${name} (${quote(id)})`, "or");
    if (a.base) return `${a.base} is not played by itself.${fitting && ` The army could be ${fitting}.`}`;
    return fitting
      ? `The army names no faction. ${a.needsAllies ? "With allies, it" : "It"} could be ${fitting}.`
      : [
          "The army names no faction, and none offers all its units.",
          "Choose a faction, and remove the units that it lacks.",
        ];
  },
  "army.unknown-faction": (a: { id: string; meant?: string; known: readonly string[] }) => [
    `The ruleset has no faction with the id ${quote(a.id)}.`,
    didYouMean(a.meant) ?? `It has ${listed(a.known, quote)}.`,
  ],
  "army.faction-barred": (a: { name: string; allowed: readonly string[] }) =>
    `${a.name} is not allowed here${a.allowed.length > 0 ? `, only ${listed(a.allowed)}` : ""}.`,
  "army.for-opponent": () =>
    "This is a list for the opponent. Any secret options are left out of it, so it is not checked.",
  "army.not-offered": (a: InUnit & { faction: string }) => `${subject(a)} is not offered to ${a.faction}.`,
  "army.bad-size": (a: InUnit & { count: number; sizes: readonly number[] }) =>
    `${subject(a)} has ${plural(a.count, "model")}, but must have ${listed(a.sizes, String, "or")}.`,
  "army.bad-join": {
    absent: (a: { name: string; index: number }) =>
      `${a.name} joins the unit at index ${a.index}, but the army has none there.`,
    itself: (a: Joining) => `${a.name} joins itself.`,
    loner: (a: Joining) => `${a.name} joins ${a.host}, but may join no unit.`,
    other: (a: Joining & { allowed: string }) => `${a.name} joins ${a.host}, but may join only ${a.allowed}.`,
    chain: (a: Joining) => [
      `${a.name} joins ${a.host}, which has itself joined a unit.`,
      "Let both join the same unit.",
    ],
  },

  "script.error": said,
  "script.warning": said,
  "script.notice": said,
  "script.unknown": (a: { kind: "validator" | "display"; name: string; known: readonly string[] }) =>
    `The ruleset has no ${a.kind === "display" ? "display script" : a.kind} called ${quote(a.name)}. It has ${listed(a.known, quote) || "none"}.`,
  "script.missing": (a: { file: string }) => `The validator did not run: the ruleset lacks ${quote(a.file)}.`,
  "script.not-run": () => "The validator did not run, so the ruleset's own rules are not checked.",
  "script.failed": (a: Failed) => blame("validator", a),
  "script.overran": (a: Failed) => blame("validator", a),
  "script.out-of-time": (a: { file?: string }) =>
    a.file
      ? `The validator ${quote(a.file)} was still running when this army's share of the batch's ${BATCH_LIMIT} ran out.`
      : `The batch reached its ${BATCH_LIMIT} before this army.`,
  "script.display-failed": (a: Failed) => `${blame("display", a)} The built-in layout is shown.`,
} satisfies Wordings;
