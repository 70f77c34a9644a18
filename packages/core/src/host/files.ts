// Checking, packing and comparing whole files. They bring in the readers of archives.

export { assertWithinLimits, type Entry } from "../archive/entry.ts";
export { digestOf } from "../archive/file-tree.ts";
export { type Input, openArchive } from "../archive/open.ts";
export { isBesideContent } from "../archive/paths.ts";
export { archiveFormat } from "../archive/sniff.ts";
export { writeZip } from "../archive/write-zip.ts";
export { renamingOf, warnOfRemovedUids } from "../armycalc/diff/rulesets.ts";
export { ignoredBy } from "../armycalc/project.ts";
export { renumbered, renumberedFiles } from "../armycalc/renumber.ts";
export { runTest } from "../armycalc/tests.ts";
export { fitGrid } from "../board18/fit.ts";
export { SURFACE_ROLES, type SurfaceRole } from "../board18/model.ts";
export { underVersion } from "../board18/new-version.ts";
export { PIECES_FILE, unpackBox } from "../board18/sources/unpack.ts";
export { type Checked, type CheckOptions, checkFile, pack } from "../check.ts";
export { toWorkbook } from "../convert.ts";
export { identify } from "../identify.ts";
export { type Comparable, type Contents, compare, type Edition, KINDS } from "../kinds.ts";
export { PROJECT_FILE } from "../report/project-file.ts";
