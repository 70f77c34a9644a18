import { append } from "../../indexed.ts";
import { nearest } from "../../text/nearest.ts";
import { quote } from "../../text/wording.ts";
import { keyOf } from "./headings.ts";

/** Things by the names that cells may call them, in any letter case. */
export class Namesakes<Thing> {
  readonly #byName: Map<string, Thing[]> = new Map();

  readonly things: Thing[] = [];

  add(thing: Thing, ...names: string[]): void {
    this.things.push(thing);
    for (const key of new Set(names.map(keyOf))) append(this.#byName, key, thing);
  }

  /** "Horse" is the nearest above of that name, and "Horse (2)" the one before that. */
  find(name: string): Thing | undefined {
    const [, stem = name, turn = 1] =
      (!this.#byName.has(keyOf(name)) && /^(.*) \(([1-9]\d*)\)$/s.exec(name)) || [];
    return this.#byName.get(keyOf(stem))?.at(-Number(turn));
  }

  all(name: string): readonly Thing[] {
    return this.#byName.get(keyOf(name)) ?? [];
  }

  /** Advice for a name that is not here. */
  hintFor(name: string, spelling: (thing: Thing) => string): string | undefined {
    const meant = this.#byName.get(nearest(name, this.#byName.keys()) ?? "")?.[0];
    return meant && `Did you mean ${quote(spelling(meant))}?`;
  }
}
