import type { TreeFile } from "../../archive/file-tree.ts";
import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { valueSpot } from "../../xml/element.ts";
import type { RulesetFiles } from "./files.ts";
import type { Unit } from "./model.ts";
import { withOneSpelling } from "./names.ts";
import { type Declarations, isSupportedVersion } from "./read-info.ts";
import { type Origins, UnitsReader } from "./read-units.ts";

export interface UnitsRead {
  readonly units: readonly Unit[];
  readonly origins: Origins;
  /** False if a units file could not be read, so that nothing can be said of what the ruleset lacks. */
  readonly complete: boolean;
}

export function isXmlWithinLimit(files: readonly TreeFile[], findings: Findings): boolean {
  const size = files.reduce((sum, file) => sum + file.bytes.length, 0);
  if (size <= LIMITS.rulesetXmlBytes) return true;
  const largest = files.reduce((a, b) => (b.bytes.length > a.bytes.length ? b : a));
  findings.add("xml.too-large", { cause: "bytes", bytes: size }, { file: largest.path });
  return false;
}

export function readUnitsFiles(
  declared: Declarations,
  infoFile: TreeFile,
  files: RulesetFiles,
  findings: Findings,
): UnitsRead {
  const reader = new UnitsReader(declared.info.displayFields, findings);
  const opened = declared.unitsFiles.flatMap(
    (path) => files.open(path.text, valueSpot(path), "ruleset.units-file-missing") ?? [],
  );
  let filesRead = 0;
  let maxElements: number = LIMITS.xmlElements;
  const isWithinLimit = isXmlWithinLimit([infoFile, ...opened], findings);
  if (!isWithinLimit) findings.stopHere();
  for (const file of isWithinLimit ? opened : []) {
    const document = files.readXml(file, { root: "units", maxElements });
    if (!document || !isSupportedVersion(document.root, findings)) {
      findings.stopHere();
      continue;
    }
    maxElements -= document.elements;
    if (!reader.read(document.root)) {
      findings.stopHere();
      break;
    }
    filesRead += 1;
  }
  return {
    units: withOneSpelling(reader.units, reader.origins, findings),
    origins: reader.origins,
    complete: filesRead > 0 && filesRead === declared.unitsFiles.length,
  };
}
