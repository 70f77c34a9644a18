// Measures Muster beside native tools, in one run. docs/performance.md has the method.

import { cpus } from "node:os";
import { join } from "node:path";
import { checkPath } from "#cli/input.ts";
import { evaluate } from "#core/browser.ts";
import { checkFile, encodeArmy, readArmy, selectionOf } from "#core/index.ts";
import { zip } from "#test/archives.ts";
import { bundle, LAMBDA_FLAGS, startFunction } from "#test/bundles.ts";
import { ROOT } from "#test/command.ts";
import { corpusPath } from "#test/corpus.ts";
import { gatewayEvent } from "#test/events.ts";
import { realGame } from "#test/real-game.ts";
import { scratchFolder } from "#test/scratch.ts";
import { startHosting } from "./hosted.ts";
import { armyOf, factionArmy, rulesetOf, VALIDATOR } from "./inputs.ts";
import { medians, timeShell } from "./timing.ts";

const BOX = "boxes/published/board18-18OE-JB02.zip";
/** What the validator needs to run by itself, on an army with no units. */
const LUA_HARNESS =
  "twArmy = { size = 1, cost = 0, units = function() return ipairs({}) end }\nfunction twError() end\ntwWarning, twNotice = twError, twError\n";

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const scratch = scratchFolder();
const hosting = await startHosting();
const inScratch = (command, options = {}) => timeShell(command, { cwd: scratch.path, ...options });
const milliseconds = (value) => `${value < 100 ? value.toFixed(2) : Math.round(value)} ms`;
const running = [];

function printRow(work, baselineName, [ours, baseline], target, alsoMet = true) {
  const ratio = ours / baseline;
  console.log(
    `| ${work} | ${milliseconds(ours)} | ${baselineName} | ${milliseconds(baseline)} | ${ratio.toFixed(2)}× | ${target}× | ${ratio <= target && alsoMet ? "met" : "MISSED"} |`,
  );
}

async function start(path, name) {
  const started = await startFunction(path, hosting.environment(name));
  running.push(started);
  return async (event) => {
    const measured = await started.measure(event);
    const { statusCode = 200, batchItemFailures = [], errors = 0 } = measured.result;
    if (statusCode !== 200 || batchItemFailures.length > 0 || (errors > 0 && !event.path.endsWith(".zip")))
      throw new Error(JSON.stringify(measured.result));
    return measured;
  };
}

const timed = (invoke, event) => async () => (await invoke(event)).milliseconds;
const renderEvent = (uid, units, query = "") =>
  gatewayEvent("POST", `/v1/armies/render${query}`, { body: armyOf(uid, units) });

try {
  const paths = {};
  for (const name of ["render", "ingest"]) paths[name] = (await bundle(name, scratch.path)).path;
  const rulesets = {
    small: await rulesetOf("small", 0),
    medium: await rulesetOf("medium", 4),
    large: await rulesetOf("large", 40),
  };
  const ingest = await start(paths.ingest, "ingest");
  for (const name of ["small", "large"]) await ingest(hosting.arrival(name, rulesets[name]));
  const sheets = (await checkPath(join(ROOT, "examples/sheets"))).contents.sheets.files;
  const games = [];
  for (const files of [Object.fromEntries(sheets), realGame()]) {
    const bytes = await zip(files);
    await ingest(hosting.arrival(`game-${games.length}`, bytes));
    games.push((await checkFile("game", bytes)).contents);
  }
  running.pop().stop();

  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
  console.log(
    "| Work | Muster | Baseline | Its time | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- | --- |",
  );

  const render = await start(paths.render, "render");
  const [small, large] = [timed(render, renderEvent("small", 30)), timed(render, renderEvent("large", 30))];
  scratch.write("army.twa", armyOf("small", 30));
  scratch.write("validator.lua", LUA_HARNESS + VALIDATOR);
  await medians(1000, small, large);
  // A short burst pays for the pause before it, so both lengths are shown.
  for (const [times, rounds] of [
    [200, 9],
    [20, 25],
  ]) {
    const burst = async () => (await medians(times, small))[0];
    const nativeTools = () => inScratch("xmllint --noout army.twa; lua5.4 validator.lua", { times });
    printRow(
      `Warm validate and render, 30 units, ${times} in a row`,
      "xmllint, then lua5.4",
      await medians(rounds, burst, nativeTools),
      0.4,
    );
  }
  printRow("The same against a 40 MB ruleset", "the small ruleset", await medians(500, large, small), 1.2);

  const { ruleset } = (await checkFile("small", rulesets.small)).contents;
  const { rules } = (await checkPath(join(ROOT, "examples/template"))).contents.ruleset;
  const [ruled, selection] = [
    { ...ruleset, rules },
    selectionOf(readArmy("army", Buffer.from(armyOf("small", 30)))),
  ];
  const evaluating = () => {
    const started = performance.now();
    evaluate(selection, ruled);
    return performance.now() - started;
  };
  printRow("Evaluate 30 units, with six rules", "1 ms", [(await medians(2000, evaluating))[0], 1], 1);

  const env = hosting.environment("render");
  // Both get the bare environment that a function has.
  const bare = `env -i ${Object.keys(env)
    .map((name) => `${name}="$${name}"`)
    .join(" ")} "${process.execPath}" ${LAMBDA_FLAGS.join(" ")}`;
  const coldStart = (army) => {
    const event = gatewayEvent("GET", `/v1/armies/render?twa=${encodeArmy(Buffer.from(army))}`);
    const command = `${bare} "${join(ROOT, "test/bench/cold-start.mjs")}" "${paths.render}" "$EVENT"`;
    return () => inScratch(command, { env: { ...env, EVENT: JSON.stringify(event) } });
  };
  const [bareNode, withLua, emberRoad, realSize] = await medians(
    31,
    () => inScratch(`${bare} -e 0`, { env }),
    coldStart(armyOf("small", 30)),
    ...games.map(({ ruleset }) => coldStart(factionArmy(ruleset, 30))),
  );
  printRow("Cold render, with a Lua validator", "node -e 0", [withLua, bareNode], 6);
  printRow("Cold render of Ember Road, which needs no Lua", "node -e 0", [emberRoad, bareNode], 4);
  printRow("Cold render of the real-size game", "Ember Road", [realSize, emberRoad], 1.3);

  const checker = join(ROOT, "test/bench/checker.mjs");
  const check = await start(checker, "check");
  const thumbnails = `unzip -qo "${corpusPath(BOX)}" -d box; for picture in box/*/*/*.png; do vipsthumbnail "$picture" -o "$PWD/thumbnail.png"; done`;
  printRow(
    "Check the box 18OE-JB02",
    "unzip, then vipsthumbnail",
    await medians(9, timed(check, { path: corpusPath(BOX) }), () => inScratch(thumbnails)),
    0.6,
  );

  const [checkMedium, checkLarge] = ["medium", "large"].map((name) => ({
    path: scratch.write(`${name}.twr`, rulesets[name]),
  }));
  const untar = () => inScratch("tar xzf medium.twr; xmllint --noout --nowarning info.xml units/*.xml");
  printRow(
    "Check a 4 MB ruleset",
    "tar xz, then xmllint",
    await medians(11, timed(check, checkMedium), untar),
    4,
  );
  const times = await medians(5, timed(check, checkLarge), timed(check, checkMedium));
  const { peakMb } = await (await start(checker, "check"))(checkLarge);
  running.pop().stop();
  printRow(
    `Check a 40 MB ruleset (peak ${Math.round(peakMb)} MiB of 512)`,
    "the 4 MB one",
    times,
    12,
    peakMb < 512,
  );

  // Each is the first upload of a fresh process, whose peak is then its own.
  const peaks = {};
  let uploads = 0;
  const publishing = (scale) => async () => {
    const uid = `real-${++uploads}`;
    const started = await startFunction(paths.ingest, hosting.environment("ingest"));
    const measured = await started.measure(hosting.arrival(uid, await zip(realGame({ scale, uid }))));
    started.stop();
    await render(
      gatewayEvent("POST", "/v1/armies/validate", { body: JSON.stringify({ ruleset: { uid }, units: [] }) }),
    );
    peaks[scale] = Math.max(peaks[scale] ?? 0, measured.peakMb);
    return measured.milliseconds;
  };
  const [real, tenfold] = await medians(3, publishing(1), publishing(10));
  printRow(
    `Check and publish the real-size game (peak ${Math.round(peaks[1])} MB of 512)`,
    "5 s",
    [real, 5000],
    1,
    peaks[1] < 512,
  );
  printRow(
    `Ten times that game (peak ${Math.round(peaks[10])} MB)`,
    "the real-size game",
    [tenfold, real],
    12,
  );

  printRow(
    "A 1,000-unit army",
    "a 100-unit one",
    await medians(41, timed(render, renderEvent("small", 1000)), timed(render, renderEvent("small", 100))),
    12,
  );
} finally {
  for (const started of running) started.stop();
  await hosting.stop();
  scratch.remove();
}
