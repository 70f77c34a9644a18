import type { Findings } from "../../findings/findings.ts";
import type { Cell } from "../../sheet/table.ts";

export const YES: RegExp = /^(yes|y|true|x|1|✓|✔)$/i;
const NO: RegExp = /^(no|n|false|0)$/i;

/** Nothing for an empty cell, or for one that says neither, which is a finding. */
export function isYes(cell: Cell | undefined, heading: string, findings: Findings): boolean | undefined {
  if (!cell || YES.test(cell.text)) return cell && true;
  return NO.test(cell.text)
    ? false
    : findings.refuse("sheet.bad-row", { cause: "yesOrNo", heading, text: cell.text }, cell);
}
