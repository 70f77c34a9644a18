// Many armies at once. Apart from files.ts, whose lazy imports would split the code that render starts with into more files.

export { type BatchJudge, checkBatch } from "../armycalc/batch.ts";
export { CSV_HEADER, csvRow, tableAsCsv } from "../report/csv.ts";
