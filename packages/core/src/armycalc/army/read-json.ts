import { Findings } from "../../findings/findings.ts";
import { readText } from "../../findings/read-text.ts";
import { readJson } from "../../json/read.ts";
import type { JsonMember, JsonValue } from "../../json/value.ts";
import { LIMITS } from "../../limits.ts";
import { nearest } from "../../text/nearest.ts";
import { type NumberKind, parseNumber } from "../../text/numbers.ts";
import { COUNT, REVISION, SIZE } from "../ruleset/numbers.ts";
import type { Draft, SelectedItem } from "./selection.ts";
import { raiseUnread } from "./unread.ts";

const ARMY_KEYS: readonly string[] = [
  "name",
  "size",
  "points",
  "ruleset",
  "faction",
  "factionName",
  "forOpponent",
  "validator",
  "validatorChosen",
  "validatorRan",
  "validatorFailed",
  "unread",
  "units",
  "terms",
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
const UNIT_KEYS: readonly string[] = [...ITEM_KEYS, "nickname", "notes", "joins", "category", "profiles"];

/** Passing over a misspelling of one of these would change the points or the verdict. */
const PRICED_KEYS: readonly string[] = ["size", "faction", "units", "uid", "count", "options"];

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
        { cause: "key", key: name, meant },
        key,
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
      this.#findings.add("army.bad-json", { cause: "type", key, written: value.written, type }, value);
    else if (required) this.#findings.add("army.bad-json", { cause: "missing", key }, this.#at.absent(key));
    return undefined;
  }

  text(key: string, required = false): string | undefined {
    return this.typed(key, "string", required)?.scalar?.toString().trim();
  }

  /** These bear on no verdict, so a wrong one only warns. */
  words(key: string): string | undefined {
    const value = this.value(key);
    if (!value || value.type === "string") return this.text(key);
    this.#findings.add("army.unknown-key", { cause: "notText", key }, value);
    return undefined;
  }

  number(key: string, kind: NumberKind): number | undefined {
    const value = this.value(key);
    const number = value && parseNumber(String(value.scalar), kind);
    if (value && number === undefined)
      this.#findings.add(
        "army.bad-json",
        { cause: "number", key, written: value.written, wanted: kind.name },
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
    ruleset: { uid: ruleset?.text("uid") || undefined, revision: ruleset?.number("revision", REVISION) },
    faction: army.words("faction") || undefined,
    forOpponent: Boolean(army.value("forOpponent")?.scalar) || undefined,
    units: units.items().flatMap((unit) => readItem(unit, false, findings)),
    file: {
      sizeText: army.value("size")?.written.replaceAll('"', ""),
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
        faction: army.value("faction") ?? value.absent("faction"),
      },
    },
  };
}

function readItem(object: JsonValue, isOption: boolean, findings: Findings): SelectedItem[] {
  const item = new ArmyObject(object, isOption ? ITEM_KEYS : UNIT_KEYS, findings);
  const uid = item.text("uid", true);
  if (uid === undefined) return [];
  const options = (item.typed("options", "array")?.items() ?? []).flatMap((option) =>
    readItem(option, true, findings),
  );
  const count = item.number("count", COUNT);
  const places = { uid: item.value("uid"), count: item.value("count"), group: item.value("group"), object };
  if (!isOption) {
    const words = { nickname: item.words("nickname"), notes: item.words("notes") };
    const joins = item.number("joins", COUNT);
    return [{ uid, count, options, ...words, joins, places: { ...places, joins: item.value("joins") } }];
  }
  const group = item.text("group");
  const within = group ? item.typed("within", "array")?.items().slice(0, LIMITS.nesting) : undefined;
  const way = { group, within: within?.map(({ scalar }) => String(scalar)) };
  return [{ uid, count, options, ...way, places: { ...places, within } }];
}
