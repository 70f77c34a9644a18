// A full tournament through the bundles of api and judge. docs/performance.md has the method.

import { bundle, startFunction } from "#test/bundles.ts";
import { gatewayEvent, sqsEvent } from "#test/events.ts";
import { pdfPages } from "#test/pdf.ts";
import { scratchFolder } from "#test/scratch.ts";
import { ADMIN_KEY } from "#test/stack.ts";
import { startHosting } from "./hosted.ts";
import { armyOf, rulesetOf } from "./inputs.ts";

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const scratch = scratchFolder();
const hosting = await startHosting();
const functions = {};
const call = (method, path, body?) =>
  functions.api.measure(
    gatewayEvent(method, path, { body, headers: { authorization: `Bearer ${ADMIN_KEY}` } }),
  );
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;

try {
  for (const name of ["ingest", "api", "judge"])
    functions[name] = await startFunction((await bundle(name, scratch.path)).path, hosting.environment(name));
  await functions.ingest.invoke(hosting.arrival("small", await rulesetOf("small", 0)));
  console.log(
    "| Entries | Units in each | Handing in | Judging | The PDF | Its pages | Lists shortened | Its size | Peak memory |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- |",
  );
  for (const [count, units] of [
    [40, 15],
    [512, 15],
    [512, 30],
    [512, 300],
  ]) {
    const terms = { name: "Cup", ruleset: "small", size: 1_000_000, closesAt: "2099-01-01T00:00:00Z" };
    const path = `/v1/tournaments/${JSON.parse((await call("POST", "/v1/tournaments", JSON.stringify(terms))).result.body).id}/entries`;
    let [handingIn, judging] = [0, 0];
    for (let player = 0; player < count; player++)
      handingIn += (await call("POST", `${path}?player=Player+${player}`, armyOf("small", units)))
        .milliseconds;
    for (const message of hosting.messages.splice(0))
      judging += (await functions.judge.measure(sqsEvent(message))).milliseconds;
    const { result, milliseconds, peakMb } = await call("GET", `${path}?format=pdf`);
    if (result.statusCode !== 200) throw new Error(result.body);
    const pdf = Buffer.from(result.body, "base64");
    const size = `${(pdf.length / 1e6).toFixed(1)} MB`;
    const pages = await pdfPages(pdf);
    if (pages.filter((page) => /^Player \d+\s+(Valid|Not valid)/.test(page)).length !== count)
      throw new Error("A list has no verdict, or no page of its own.");
    const shortened = pages.filter((page) => /left out for room|no time to set/.test(page)).length;
    console.log(
      `| ${count} | ${units} | ${seconds(handingIn)} | ${seconds(judging)} | ${seconds(milliseconds)} | ${pages.length} | ${shortened} | ${size} | ${Math.round(peakMb)} MB |`,
    );
  }
} finally {
  for (const running of Object.values(functions)) running.stop();
  await hosting.stop();
  scratch.remove();
}
