import type { Node, NodeType } from "jsonc-parser";
import type { Findings } from "../findings/findings.ts";
import { LIMITS } from "../limits.ts";
import { type Source, type Spot, whereIs } from "../text/source.ts";
import { clip, oneLine } from "../text/wording.ts";

export interface JsonMember {
  readonly key: Spot;
  readonly value: JsonValue;
}

/** A JSON value that knows where it stands in its file. */
export class JsonValue implements Spot {
  readonly source: Source;
  readonly offset: number;
  readonly length: number;
  readonly #node: Node;

  readonly #parent: JsonValue | undefined;
  readonly #step: string | number;

  constructor(node: Node, source: Source, parent?: JsonValue, step: string | number = "") {
    this.#node = node;
    this.#parent = parent;
    this.#step = step;
    this.source = source;
    this.offset = node.offset;
    this.length = node.length;
  }

  get pointer(): string {
    return this.#parent?.pointerTo(this.#step) ?? "";
  }

  /** The pointer of a member or an item, whether or not it is there. */
  pointerTo(step: string | number): string {
    return `${this.pointer}/${clip(String(step), LIMITS.pathLength).replaceAll("~", "~0").replaceAll("/", "~1")}`;
  }

  /** Where a member that this object lacks would stand. */
  absent(key: string): Spot {
    return { ...this.source.spot(this.offset, this.length), pointer: this.pointerTo(key) };
  }

  /** The same value, as the one that pointers start from. */
  asRoot(): JsonValue {
    return new JsonValue(this.#node, this.source);
  }

  get type(): NodeType {
    return this.#node.type;
  }

  /** The value of a string, a number or a boolean. */
  get scalar(): string | number | boolean | undefined {
    return this.#node.value ?? undefined;
  }

  /** The value as it is written, for a message. */
  get written(): string {
    return oneLine(clip(this.source.text.slice(this.offset, this.offset + this.length), 60));
  }

  items(): JsonValue[] {
    return this.type === "array"
      ? (this.#node.children ?? []).map((item, index) => new JsonValue(item, this.source, this, index))
      : [];
  }

  /** An object's members. Of two with one key the later wins, as in every JSON reader, and it is reported. */
  members(findings: Findings): Map<string, JsonMember> {
    const members = new Map<string, JsonMember>();
    for (const property of this.type === "object" ? (this.#node.children ?? []) : []) {
      const [name, value] = property.children ?? [];
      if (!name || !value) continue;
      const key = new JsonValue(name, this.source, this, name.value);
      const earlier = members.get(name.value);
      if (earlier) {
        findings.add("json.duplicate-key", { key: name.value, where: whereIs(earlier.key) }, key);
      }
      members.set(name.value, { key, value: new JsonValue(value, this.source, this, name.value) });
    }
    return members;
  }
}
