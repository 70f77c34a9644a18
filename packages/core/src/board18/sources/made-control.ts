// The control file of a folder of sources. A finding in it names the cell that its value came from.

import { getLocation, type JSONPath } from "jsonc-parser";
import { type Position, Source, type SourceExcerpt, type Spot } from "../../text/source.ts";

/** A value, with the cell that each of its keys came from. */
export type FromCells<T extends object> = T & { readonly [PLACE]: (key: string) => Spot };

const PLACE: unique symbol = Symbol("place");

export function placed<T extends object>(value: T, at: (key: string) => Spot): FromCells<T> {
  return { ...value, [PLACE]: at };
}

export class MadeControl extends Source {
  readonly #root: FromCells<object>;

  constructor(root: FromCells<object>) {
    // With a piece to a line, a file of a thousand stays within BOARD18's limit.
    const text = JSON.stringify(root, null, 1).replace(/\{\n {5}.*?\n {4}\}/gs, (piece) =>
      piece.replace(/\n +/g, ""),
    );
    super(root[PLACE]("").source.path, `${text}\n`);
    this.#root = root;
  }

  #cellAt(offset: number): Spot {
    const path: JSONPath = getLocation(this.text, offset).path;
    let [value, cell]: [unknown, Spot] = [this.#root, this.#root[PLACE]("")];
    for (const step of [...path, ""]) {
      const holder = value as Partial<FromCells<Record<string, unknown>>> | undefined;
      cell = holder?.[PLACE]?.(String(step)) ?? cell;
      value = holder?.[step];
    }
    return cell;
  }

  override position(offset: number): Position {
    const { source, offset: at } = this.#cellAt(offset);
    return source.position(at);
  }

  override excerpt(offset: number): SourceExcerpt {
    const { source, offset: at, length } = this.#cellAt(offset);
    return source.excerpt(at, length);
  }
}
