// Many armies at once. This is not part of files.ts, whose lazy imports would split the code that render starts with into more files.

export { type BatchJudge, checkBatch } from "../armycalc/batch.ts";
export { CSV_HEADER, csvRow, tableAsCsv } from "../report/csv.ts";
