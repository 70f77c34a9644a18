// Gives each piece of work to a fresh process of its function, and prints its cost beside the function's settings.
// `npm run bench:sizing -- WORD` runs only the rows that have the word.

import { encodeArmy } from "#core/index.ts";
import { tarGz } from "#test/archives.ts";
import { bundle, startFunction } from "#test/bundles.ts";
import { corpusFile } from "#test/corpus.ts";
import { gatewayEvent } from "#test/events.ts";
import { batchOf, bigCellsBox, EXTREME, hordeOf, namedHordeOf } from "#test/extremes.ts";
import { rulesetFiles } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { FUNCTIONS } from "../../infra/functions.config.ts";
import { startHosting } from "./hosted.ts";
import { armyOf, rulesetOf } from "./inputs.ts";

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const scratch = scratchFolder();
const hosting = await startHosting();
const hosted = new Set([""]);

const PACKED = {
  small: () => rulesetOf("small", 0),
  large: () => rulesetOf("large", 40),
  box: () => corpusFile("boxes/published/board18-1826-REP02.zip"),
  bigCells: () => bigCellsBox(),
  mostGroups2: () => tarGz(rulesetFiles({ ...EXTREME.mostGroups(), uid: "mostGroups", revision: 2 })),
};
/** Each ruleset's uid is its name. */
async function arrival(name) {
  hosted.add(name);
  return hosting.arrival(
    name,
    await (PACKED[name]?.() ?? tarGz(rulesetFiles({ ...EXTREME[name](), uid: name }))),
  );
}
const render = (body, format) => gatewayEvent("POST", `/v1/armies/render?format=${format}`, { body });
const horde =
  (format, count = 2000) =>
  (uid) =>
    render((format === "pdf" ? namedHordeOf : hordeOf)(count, { uid }), format);
const batch = (army) => (uid) => gatewayEvent("POST", "/v1/armies/batch", { body: batchOf(500, army(uid)) });
const page = (uid) => gatewayEvent("GET", `/rulesets/${uid}`);
const digits = (uid) =>
  gatewayEvent(
    "GET",
    `/v1/armies/render?format=markdown&twa=${encodeArmy(Buffer.from(armyOf(uid, 1, "1".repeat(1_000_000))))}`,
  );

/** The function, the work, the ruleset that must be hosted first, and the event. */
const ROWS = [
  ["ingest", "The example ruleset", "", () => arrival("small")],
  ["ingest", "The box 1826-REP02", "", () => arrival("box")],
  ["ingest", "A 40 MB ruleset", "", () => arrival("large")],
  ["ingest", "230 cells of 4 million pixels", "", () => arrival("bigCells")],
  ["ingest", "26 MB of text under 95 tags", "", () => arrival("nestedText")],
  ["ingest", "200,000 options under 90 groups", "", () => arrival("deepGroups")],
  ["ingest", "2.4 million empty groups", "", () => arrival("emptyGroups")],
  ["ingest", "1.2 million groups", "", () => arrival("mostGroups")],
  ["ingest", "The same, compared with its last revision", "mostGroups", () => arrival("mostGroups2")],
  ["render", "30 units as PDF", "small", (uid) => render(armyOf(uid, 30), "pdf")],
  ["render", "2,000 units as PDF", "small", (uid) => render(armyOf(uid, 2000), "pdf")],
  ["render", "2,000 units of 20 options with stats, as PDF", "wargear", horde("pdf")],
  ["render", "Nearly the most of those that a PDF takes", "wargear", horde("pdf", 320)],
  ["render", "2,000 units of 1,200 words, as PDF", "longDescription", horde("pdf")],
  ["render", "Nearly the most of those that a PDF takes", "longDescription", horde("pdf", 160)],
  ["render", "2,000 units with a name of 1 MB", "longName", horde("json")],
  ["render", "A name of a million digits, as Markdown", "small", digits],
  ["render", "2,000 units of 1,000 stats, as text", "manyColumns", horde("text")],
  ["render", "2,000 units of 300,000 options, none taken", "untakenOptions", horde("text")],
  ["render", "A validator that reads 200,000 items", "busyValidator", horde("discord")],
  ["render", "30 units against the 40 MB ruleset", "large", (uid) => render(armyOf(uid, 30), "html")],
  ["render", "One unit against 1.2 million groups", "mostGroups", horde("html", 1)],
  ["render", "A batch of 500 armies", "small", batch((uid) => armyOf(uid, 30))],
  ["render", "A batch of 500 armies of 182,000 items", "compulsory", batch((uid) => hordeOf(2000, { uid }))],
  [
    "render",
    "The same with 200,000 and a validator",
    "busyValidator",
    batch((uid) => hordeOf(2000, { uid })),
  ],
  ["render", "A batch whose validator says 1.5 MB of each", "talkative", batch((uid) => hordeOf(1, { uid }))],
  ["api", "The page of the 40 MB ruleset", "large", page],
  ["api", "The page of 100 units of 200 options", "largeUnits", page],
  ["api", "The page of 1.2 million groups", "mostGroups", page],
];

const paths = {};

async function measure(name, event) {
  paths[name] ??= (await bundle(name, scratch.path)).path;
  const running = await startFunction(paths[name], hosting.environment(name));
  const { result, milliseconds, peakMb } = await running.measure(event).finally(running.stop);
  const status = /"message":"Upload (\w+)"/.exec(running.output())?.[1] ?? result.statusCode;
  if (!(status === "published" || status < 500))
    throw new Error(`${JSON.stringify(result)}\n${running.output()}`);
  return { status, milliseconds, peakMb };
}

try {
  console.log(
    "| Function | Its settings | Work | Outcome | Time | Peak memory |\n| --- | --- | --- | --- | --- | --- |",
  );
  for (const [name, work, uid, eventFor] of ROWS.filter((row) =>
    row.join().includes(process.argv[2] ?? ""),
  )) {
    if (!hosted.has(uid)) await measure("ingest", await arrival(uid));

    const { status, milliseconds, peakMb } = await measure(name, await eventFor(uid));
    const { memoryMb, timeoutSeconds } = FUNCTIONS[name];
    console.log(
      `| ${name} | ${memoryMb} MB, ${timeoutSeconds} s | ${work} | ${status} | ${(milliseconds / 1000).toFixed(1)} s | ${Math.round(peakMb)} MB |`,
    );
  }
} finally {
  await hosting.stop();
  scratch.remove();
}
