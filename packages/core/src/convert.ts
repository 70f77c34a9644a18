// From a ruleset to a workbook. The other way is `checkFile`, and then `pack`.

import { byPath } from "./archive/paths.ts";
import { writeZip } from "./archive/write-zip.ts";
import type { RulesetContents } from "./armycalc/check-ruleset.ts";
import { diffRulesets } from "./armycalc/diff/rulesets.ts";
import { GAME_FILE } from "./armycalc/ruleset/read-game.ts";
import type { Details } from "./armycalc/sheets/info-xml.ts";
import { checkFile } from "./check.ts";

export interface Exported {
  readonly bytes: Uint8Array;
  /** The files that a bare workbook does not carry. */
  readonly leftOut: readonly string[];
  /** What would be different in the game if it were converted back, or would keep it from converting. */
  readonly differences: readonly string[];
}

/** An .xlsx alone, or a zip that also has the pictures, scripts and tests. */
export async function toWorkbook(
  contents: RulesetContents,
  form: "xlsx" | "zip",
  details: Details = {},
): Promise<Exported> {
  const { workbookOf } = await import("./armycalc/sheets/export.ts");
  const given = contents.ruleset;
  const ruleset = {
    ...given,
    uid: details.uid ?? given.uid,
    revision: details.revision ?? given.revision,
    name: details.name ?? given.name,
  };
  const workbook = await workbookOf(ruleset);
  // Any other spreadsheet would be read as part of the game.
  const isCarried = (path: string): boolean => !/\.(csv|tsv|xls[xm]?|ods|numbers)$/i.test(path);
  const others = contents.allFiles.filter(
    ([path]) => !contents.xmlFiles.includes(path) && path.toLowerCase() !== GAME_FILE,
  );
  const files = [
    [`${ruleset.uid}.xlsx`, workbook] as const,
    ...others.filter(([path]) => isCarried(path)),
  ].sort(byPath);
  const back = await checkFile(
    ruleset.uid,
    files.map(([name, bytes]) => ({ name, type: "file", bytes })),
    { trial: false },
  );
  const differences =
    back.report.valid && back.contents?.ruleset
      ? diffRulesets(ruleset, back.contents.ruleset).items.filter(({ subject }) => subject !== "script")
      : back.report.findings.filter(({ severity }) => severity === "error");
  return {
    bytes: form === "zip" ? writeZip(files) : workbook,
    leftOut: others.flatMap(([path]) => (form === "zip" && isCarried(path) ? [] : path)),
    differences: differences.map(({ message }) => message),
  };
}
