import { expect, onTestFinished, test } from "vitest";
import { encodeArmy } from "#core/index.ts";
import { run, serve } from "#test/command.ts";
import { corpusFile, corpusPath } from "#test/corpus.ts";
import { scratchFolder } from "#test/scratch.ts";

test("real files are published, and served with their thumbnails after a restart", async () => {
  const scratch = scratchFolder();
  const first = await serve(scratch.path);
  onTestFinished(() => first.stop().then(scratch.remove));
  const { bytes: twr } = await run("tar", ["czf", "-", "-C", corpusPath("rulesets/example"), "."]);
  const statuses = [];
  for (const bytes of [twr, corpusFile("boxes/published/board18-1826-REP02.zip"), corpusFile("README.md")])
    statuses.push((await first.upload("file", bytes)).status);
  expect(statuses).toEqual(["published", "published", "rejected"]);
  await first.stop();

  const { url, stop } = await serve(scratch.path);
  onTestFinished(() => stop());
  const [ruleset, box] = await Promise.all(
    ["rulesets/ac_example_ruleset/1", "boxes/1826/REP02"].map(async (path) =>
      (await fetch(`${url}/v1/${path}`)).json(),
    ),
  );
  expect([
    ruleset.counts.units,
    ruleset.thumbnails.length,
    box.counts.tileKinds,
    box.counts.tiles,
    box.thumbnails.length,
  ]).toEqual([13, 13, 45, 135, 2 + 45 + 13 + 12]);
  for (const thumbnail of [...ruleset.thumbnails, ...box.thumbnails])
    expect((await fetch(thumbnail.url)).status).toBe(200);

  const { twa, points } = JSON.parse(corpusFile("armies/example.jsonl").toString().split("\n")[4]);
  expect(await (await fetch(`${url}/v1/armies/render?twa=${encodeArmy(Buffer.from(twa))}`)).text()).toContain(
    `<b>${points}</b>`,
  );
});
