import type { NearMiss } from "../../findings/words/sheet.ts";
import { append } from "../../indexed.ts";
import { lookAlikes, oddLetterOf } from "../../text/look-alikes.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";

/** Things by the names that cells may call them, in any letter case. */
export class Namesakes<Thing extends { readonly name: string }> {
  readonly #byName: Map<string, Thing[]> = new Map();

  readonly things: Thing[] = [];

  add(thing: Thing, name: string): void {
    this.things.push(thing);
    append(this.#byName, nameKey(name), thing);
  }

  /** "Horse" is the nearest above of that name, and "Horse (2)" the one before that. */
  find(name: string): Thing | undefined {
    const [, stem = name, turn = 1] =
      (!this.#byName.has(nameKey(name)) && /^(.*) \(([1-9]\d*)\)$/s.exec(name)) || [];
    return this.all(stem).at(-Number(turn));
  }

  all(name: string): readonly Thing[] {
    return this.#byName.get(nameKey(name)) ?? [];
  }

  /** What a name that is not here may stand for. */
  nearMiss(name: string): NearMiss {
    const meant = this.#byName.get(nearest(nameKey(name), this.#byName.keys()) ?? "")?.[0]?.name;
    return {
      meant,
      odd: meant && lookAlikes([meant, name]).length > 0 ? oddLetterOf(name, meant) : undefined,
    };
  }
}
