import { Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";

type Spent = "bytes" | "cells" | "unpacked";

/** What is left of the limits that all the sheets of one ruleset share. */
export class Allowance {
  readonly #left: Record<Spent, number> = {
    bytes: LIMITS.rulesetXmlBytes,
    cells: LIMITS.sheetCells,
    unpacked: LIMITS.unpackedBytes,
  };

  spend(cause: Spent, amount: number): void {
    this.#left[cause] -= amount;
    if (this.#left[cause] < 0) throw new Halt("sheet.too-large", { cause });
  }
}
