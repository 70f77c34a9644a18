import { Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";

/** What is left of the limits that all the sheets of one ruleset share. */
export class Allowance {
  #bytes: number = LIMITS.rulesetXmlBytes;
  #cells: number = LIMITS.sheetCells;
  #unpacked: number = LIMITS.unpackedBytes;

  spendUnpacked(bytes: number): void {
    this.#unpacked -= bytes;
    if (this.#unpacked < 0) throw new Halt("sheet.too-large", { cause: "unpacked" });
  }

  spendBytes(bytes: number): void {
    this.#bytes -= bytes;
    if (this.#bytes < 0) throw new Halt("sheet.too-large", { cause: "bytes" });
  }

  spendCells(cells: number): void {
    this.#cells -= cells;
    if (this.#cells < 0) throw new Halt("sheet.too-large", { cause: "cells" });
  }
}
