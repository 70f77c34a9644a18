import { Findings } from "../../findings/findings.ts";
import { readText } from "../../findings/read-text.ts";
import { readJson } from "../../json/read.ts";
import type { JsonMember, JsonValue } from "../../json/value.ts";
import { LIMITS } from "../../limits.ts";
import { nearest } from "../../text/nearest.ts";
import { type NumberKind, parseNumber } from "../../text/numbers.ts";
import { quote } from "../../text/wording.ts";
import { COUNT, REVISION, SIZE } from "../ruleset/numbers.ts";
import type { Draft, Pick } from "./draft.ts";
import { raiseUnread } from "./unread.ts";

const ARMY_KEYS: readonly string[] = [
  "name",
  "size",
  "points",
  "ruleset",
  "validator",
  "validatorChosen",
  "validatorRan",
  "validatorFailed",
  "unread",
  "units",
];
const RULESET_KEYS: readonly string[] = ["uid", "revision", "name"];
const ITEM_KEYS: readonly string[] = [
  "uid",
  "name",
  "count",
  "points",
  "group",
  "within",
  "unknown",
  "options",
];
const UNIT_KEYS: readonly string[] = [...ITEM_KEYS, "nickname", "notes"];

/** Passing over a misspelling of one of these would change the points or the verdict. */
const PRICED_KEYS: readonly string[] = ["size", "units", "uid", "count", "options"];

/** An object of an army in JSON. Points and the names of items are allowed, but are worked out afresh. */
class ArmyObject {
  readonly #at: JsonValue;
  readonly #members: Map<string, JsonMember>;
  readonly #findings: Findings;

  constructor(value: JsonValue, keys: readonly string[], findings: Findings) {
    this.#at = value;
    this.#members = value.members(findings);
    this.#findings = findings;
    for (const [name, { key, value: content }] of this.#members) {
      if (keys.includes(name)) continue;
      const meant = nearest(name, keys);
      const replacesIt = meant !== undefined && PRICED_KEYS.includes(meant) && !this.#members.has(meant);
      findings.add(
        replacesIt || content.items().some(({ type }) => type === "object")
          ? "army.unread-content"
          : "army.unknown-key",
        `The key ${quote(name)} is not known here.`,
        key,
        meant && `Did you mean "${meant}"?`,
      );
    }
  }

  value(key: string): JsonValue | undefined {
    const value = this.#members.get(key)?.value;
    return value?.type === "null" ? undefined : value;
  }

  typed(key: string, type: "string" | "object" | "array", required = false): JsonValue | undefined {
    const value = this.value(key);
    if (value?.type === type) return value;
    if (value)
      this.#findings.add("army.bad-json", `"${key}" is ${value.written}, but must be a JSON ${type}.`, value);
    else if (required) this.#findings.add("army.bad-json", `This has no "${key}".`, this.#at.absent(key));
    return undefined;
  }

  text(key: string, required = false): string | undefined {
    return this.typed(key, "string", required)?.scalar?.toString().trim();
  }

  /** These bear on no verdict, so a wrong one only warns. */
  words(key: string): string | undefined {
    const value = this.value(key);
    if (!value || value.type === "string") return this.text(key);
    this.#findings.add(
      "army.unknown-key",
      `"${key}" is passed over, since it is not a JSON string.`,
      value,
      "Put it in quotes.",
    );
    return undefined;
  }

  number(key: string, kind: NumberKind): number | undefined {
    const value = this.value(key);
    const number = value && parseNumber(String(value.scalar), kind);
    if (value && number === undefined)
      this.#findings.add(
        "army.bad-json",
        `"${key}" is ${value.written}, but must be ${kind.description}.`,
        value,
      );
    return number;
  }
}

/** Reads an army in the shape that a report gives it, or a whole report. */
export function readJsonArmy(path: string, bytes: Uint8Array, findings: Findings): Draft | undefined {
  const source = readText(path, bytes, findings);
  const root = source && readJson(source, findings);
  if (!root) return undefined;
  const value = root.members(new Findings()).get("army")?.value.asRoot() ?? root;
  const army = new ArmyObject(value, ARMY_KEYS, findings);
  const units = army.typed("units", "array", true);
  if (!units) return undefined;
  const named = army.typed("ruleset", "object");
  const ruleset = named && new ArmyObject(named, RULESET_KEYS, findings);
  return {
    name: army.text("name") || undefined,
    size: army.number("size", SIZE),
    sizeText: army.value("size")?.written.replaceAll('"', ""),
    ruleset: { uid: ruleset?.text("uid") || undefined, revision: ruleset?.number("revision", REVISION) },
    units: units.items().flatMap((unit) => readItem(unit, false, findings)),
    unread: raiseUnread(
      (army.typed("unread", "array")?.items() ?? []).map((at) => ({
        text: String(at.scalar ?? at.written),
        at,
      })),
      findings,
    ),
    places: {
      size: army.value("size") ?? value.absent("size"),
      uid: ruleset?.value("uid") ?? named?.absent("uid") ?? value.absent("ruleset"),
      revision: ruleset?.value("revision") ?? named?.absent("revision") ?? value.absent("ruleset"),
      md5: value,
    },
  };
}

function readItem(value: JsonValue, isOption: boolean, findings: Findings): Pick[] {
  const item = new ArmyObject(value, isOption ? ITEM_KEYS : UNIT_KEYS, findings);
  const uid = item.text("uid", true);
  if (uid === undefined) return [];
  const options = (item.typed("options", "array")?.items() ?? []).flatMap((option) =>
    readItem(option, true, findings),
  );
  const pick: Pick = {
    uid,
    isGroup: false,
    count: item.number("count", COUNT),
    picks: withGroupsJoined(options),
    at: item.value("uid"),
    countAt: item.value("count"),
    object: value,
    ...(!isOption && { nickname: item.words("nickname"), notes: item.words("notes") }),
  };
  const group = isOption ? item.text("group") : undefined;
  if (!group) return [pick];
  const inGroup: Pick = { uid: group, isGroup: true, picks: [pick], at: item.value("group") };
  const around = item.typed("within", "array")?.items().slice(0, LIMITS.nesting) ?? [];
  return [
    around.reduceRight(
      (inner, at): Pick => ({ uid: String(at.scalar), isGroup: true, picks: [inner], at }),
      inGroup,
    ),
  ];
}

/** Each option names its own group; a .twa has one element for the group. */
function withGroupsJoined(picks: readonly Pick[]): Pick[] {
  const groups = new Map<string, Pick[]>();
  return picks
    .flatMap((pick) => {
      if (!pick.isGroup) return [pick];
      const joined = groups.get(pick.uid);
      joined?.push(...pick.picks);
      if (joined) return [];
      const members = [...pick.picks];
      groups.set(pick.uid, members);
      return [{ ...pick, picks: members }];
    })
    .map((pick) => (pick.isGroup ? { ...pick, picks: withGroupsJoined(pick.picks) } : pick));
}
