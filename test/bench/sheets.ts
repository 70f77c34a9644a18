// Measures the conversion of spreadsheets. docs/performance.md has the method.

import { stringify } from "csv-stringify/sync";
import { checkFile } from "#core/index.ts";
import { writeWorkbook } from "#core/sheet/write.ts";
import { ROOT } from "#test/command.ts";
import { scratchFolder } from "#test/scratch.ts";
import { medians, timeShell } from "./timing.ts";

/** Each unit has four options. */
function rowsOf(count) {
  const row = (index) =>
    index % 5 === 0
      ? [`Unit ${index}`, "", `Kind ${index % 7}`, 10 + (index % 90), 4, 5, 20, "6", "4+", "5+"]
      : ["", `Option ${index}`, "", index % 30, 0.5, "", 2];
  return [
    ["Unit", "Option", "Category", "Points", "Per model", "Min", "Max", "Move", "Fight", "Save"],
    ...Array.from({ length: count }, (_, index) => row(index)),
  ];
}

const scratch = scratchFolder();
const FORMS = {
  csv: (rows) => Buffer.from(stringify(rows)),
  xlsx: (rows) => writeWorkbook([{ name: "Units", rows, numeric: [...rows[0].keys()] }]),
};
const command = (words) => () =>
  timeShell(`"${process.execPath}" "${ROOT}dist/muster.js" ${words} 2>/dev/null`, { cwd: scratch.path });
const warm = (bytes) => async () => {
  const start = performance.now();
  if (!(await checkFile("game", bytes)).report.valid) throw new Error("The benchmark's game is not valid.");
  return performance.now() - start;
};
const printRow = (work, against, [ours, baseline], target) =>
  console.log(
    `| ${work} | ${Math.round(ours)} ms | ${against} | ${Math.round(baseline)} ms | ${(ours / baseline).toFixed(2)}× | ${target}× | ${ours / baseline <= target ? "met" : "MISSED"} |`,
  );

try {
  console.log(
    "| Work | Time | Against | Its time | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- | --- |",
  );
  for (const [form, write] of Object.entries(FORMS)) {
    const [small, large] = [await write(rowsOf(5000)), await write(rowsOf(50_000))];
    scratch.write(`game.${form}`, small);
    printRow(
      `muster convert, 5,000 rows of ${form}`,
      "muster check of its .twr",
      await medians(7, command(`convert game.${form} -o game.twr`), command("check game.twr")),
      2,
    );
    const twr = (await checkFile("game", small)).contents.original;
    printRow("The same in a warm process", "checking its .twr", await medians(11, warm(small), warm(twr)), 2);
    printRow(`50,000 rows of ${form}, warm`, "5,000 rows", await medians(5, warm(large), warm(small)), 12);
  }
} finally {
  scratch.remove();
}
