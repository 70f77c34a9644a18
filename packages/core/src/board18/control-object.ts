import type { Code } from "../findings/catalogue.ts";
import type { Finding } from "../findings/finding.ts";
import type { Findings } from "../findings/findings.ts";
import { mendedBy } from "../findings/place.ts";
import type { BoxField, BoxPart, BoxValue } from "../findings/words/box.ts";
import type { Args } from "../findings/words.ts";
import type { JsonMember, JsonValue } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { nearest } from "../text/nearest.ts";
import type { Spot } from "../text/source.ts";

type Absence = `box.${"missing-field" | "missing-label" | "link-not-http" | "flip"}`;

/** An object of the control file, read with the leniency of BOARD18's client and a finding for each lapse. */
export class ControlObject {
  /** What findings call it. */
  part: BoxPart;
  readonly #value: JsonValue;
  readonly #members: Map<string, JsonMember>;
  readonly #strangers: Set<string>;
  readonly #findings: Findings;
  readonly #absent: readonly string[];

  private constructor(value: JsonValue, part: BoxPart, keys: readonly string[], findings: Findings) {
    this.part = part;
    this.#value = value;
    this.#members = value.members(findings);
    this.#strangers = new Set([...this.#members.keys()].filter((key) => !keys.includes(key)));
    this.#findings = findings;
    this.#absent = keys.filter((key) => !this.#members.has(key));
  }

  /** Reads an object with `read`, then reports the keys that it neither knows nor took for a misspelling. */
  static read<T>(
    value: JsonValue,
    part: BoxPart,
    keys: readonly string[],
    findings: Findings,
    read: (object: ControlObject) => T,
  ): T | undefined {
    if (value.type !== "object")
      return findings.refuse("box.bad-value", { cause: "object", part, written: value.written }, value);
    const object = new ControlObject(value, part, keys, findings);
    const result = read(object);
    for (const key of object.#strangers) {
      const meant = nearest(key, object.#absent);
      findings.add("box.unknown-key", { part: object.part, key, meant }, object.#members.get(key)?.key);
    }
    return result;
  }

  readonly at = (key: string): Spot => this.optional(key) ?? this.#value.absent(key);

  optional(key: string): JsonValue | undefined {
    return this.#members.get(key)?.value;
  }

  required(key: string, code: Absence = "box.missing-field"): JsonValue | undefined {
    const value = this.optional(key);
    if (value) return value;
    const miss = [...this.#strangers].find((stranger) => nearest(stranger, this.#absent) === key);
    if (miss !== undefined) this.#strangers.delete(miss);
    const at = (miss !== undefined && this.#members.get(miss)?.key) || this.#value.absent(key);
    return this.#findings.refuse(code, { cause: "missing", part: this.part, key, found: miss }, at);
  }

  refuse(key: string, wanted: BoxValue): undefined {
    this.report("box.bad-value", { cause: "value", ...this.field(key), wanted });
    return undefined;
  }

  field(key: string): BoxField {
    return { part: this.part, key, written: this.optional(key)?.written };
  }

  /** A finding at a field's value. */
  report<C extends Code>(code: C, args: Args<C> & BoxField, suggestion?: Finding["suggestion"]): void {
    this.#findings.add(code, args, mendedBy(this.at(args.key), suggestion));
  }

  text(key: string, absent?: Absence): string | undefined {
    const value = this.required(key, absent);
    if (!value) return undefined;
    return value.type === "string" || value.type === "number"
      ? String(value.scalar)
      : this.refuse(key, "text");
  }

  list(key: string): JsonValue[] | undefined {
    const value = this.required(key);
    return value && (value.type === "array" ? value.items() : this.refuse(key, "list"));
  }

  /** A number, in quotes or not, that `accepts` agrees to. */
  number(
    key: string,
    wanted: BoxValue = "number",
    accepts: (value: number) => boolean = () => true,
  ): number | undefined {
    const value = this.required(key);
    if (!value) return undefined;
    const { scalar } = value;
    const quoted = typeof scalar === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(scalar);
    const number = typeof scalar === "number" || quoted ? Number(scalar) : Number.NaN;
    if (!(Math.abs(number) <= LIMITS.largestNumber) || !accepts(number)) return this.refuse(key, wanted);
    if (quoted) this.report("box.quoted-number", { ...this.field(key), number }, number);
    return number;
  }

  /** A number with its fraction dropped, as the client drops it. */
  whole(key: string, least?: 1): number | undefined {
    const number = least ? this.number(key, "positive", (value) => value >= least) : this.number(key);
    if (number === undefined) return undefined;
    const whole = Math.trunc(number) + 0;
    if (whole !== number) this.report("box.fraction", { ...this.field(key), whole }, whole);
    return whole;
  }
}
