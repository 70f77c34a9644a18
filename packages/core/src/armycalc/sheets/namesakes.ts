import { append } from "../../indexed.ts";
import { lookAlikes, oddLetterText } from "../../text/look-alikes.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import { quote } from "../../text/wording.ts";

/** Things by the names that cells may call them, in any letter case. */
export class Namesakes<Thing> {
  readonly #byName: Map<string, Thing[]> = new Map();

  readonly things: Thing[] = [];

  add(thing: Thing, ...names: string[]): void {
    this.things.push(thing);
    for (const key of new Set(names.map(nameKey))) append(this.#byName, key, thing);
  }

  /** "Horse" is the nearest above of that name, and "Horse (2)" the one before that. */
  find(name: string): Thing | undefined {
    const [, stem = name, turn = 1] =
      (!this.#byName.has(nameKey(name)) && /^(.*) \(([1-9]\d*)\)$/s.exec(name)) || [];
    return this.#byName.get(nameKey(stem))?.at(-Number(turn));
  }

  all(name: string): readonly Thing[] {
    return this.#byName.get(nameKey(name)) ?? [];
  }

  /** Advice for a name that is not here. */
  hintFor(name: string, spelling: (thing: Thing) => string): string | undefined {
    const meant = this.#byName.get(nearest(nameKey(name), this.#byName.keys()) ?? "")?.[0];
    if (!meant) return undefined;
    const spelt = spelling(meant);
    const odd =
      lookAlikes([spelt, name]).length > 0 ? ` The two only look alike: ${oddLetterText(name, spelt)}.` : "";
    return `Did you mean ${quote(spelt)}?${odd}`;
  }
}
