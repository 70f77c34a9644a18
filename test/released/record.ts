// Fills a data folder with a released build, and records what that build answers from it:
// `npm run measure -- test/released/record.ts CLONE/dist/muster.js NAME`. It needs Chromium.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { ApiClient } from "#cli/client/api.ts";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { launchBrowser } from "#test/browser.ts";
import { addUnits, press } from "#test/builder.ts";
import { muster, serve } from "#test/command.ts";
import { PICTURE } from "#test/pictures.ts";
import { startReceiver } from "#test/receiver.ts";
import { costs, group, option, rulesetFiles, take, takeUnit, twa, UNITS, unit } from "#test/rulesets.ts";
import { scratchFolder } from "#test/scratch.ts";
import { answerOf } from "./answers.ts";

const [command, name] = process.argv.slice(2);
const scratch = scratchFolder();
const receiver = await startReceiver();
const server = await serve(scratch.path, ["--allow-private-targets"], { command });

const { key } = await server.client.call("POST", "/v1/publishers", { name: "club" });
const club = new ApiClient({ api: server.url, key });
const webhook = await club.call("POST", "/v1/webhooks", { url: receiver.url });
const upload = async (filename, bytes) => (await club.verdict(await club.upload(filename, await bytes))).id;
const link = async (query, body) =>
  (await (await fetch(`${server.url}/v1/armies${query}`, { method: "POST", body })).json()).id;
const edition = (revision) =>
  tarGz(
    rulesetFiles({
      revision,
      units:
        UNITS +
        unit(
          "żuraw",
          `${costs(10 * revision)}<thumbnail>a.png</thumbnail>${group("arms", option("bow", costs(2.5)), 'maxCount="1"')}`,
        ),
      validator: 'if twArmy.cost > 30 then twWarning("A costly host.") end',
      display: 'twPrint("<p>", twEscape(twArmy.name), "</p>")',
      files: { "media/a.png": PICTURE },
    }),
  );

const uploads = [await upload("game-1.twr", edition(1))];
const links = [
  await link(
    "",
    twa({ name: "Żółw & co", units: takeUnit("spears", 2) + takeUnit("żuraw", 1, take("bow")) }),
  ),
  await link("?size=20&validator=Rules&display=Sheet&revision=1", twa()),
];
uploads.push(
  await upload("game-2.twr", edition(2)),
  await upload("game-3.twr", edition(3)),
  await upload("box.zip", zip(boxFiles())),
  await upload(
    "box-2.zip",
    zip(boxFiles((box) => Object.assign(box, { version: "A2" }).tray[0].tile[0].dups++)),
  ),
  await upload("broken.twr", tarGz(rulesetFiles({ revision: 4, units: unit("a", costs("ten")) }))),
);
links.push(
  await link("", JSON.stringify({ ruleset: { uid: "game", revision: 2 }, units: [{ uid: "żuraw" }] })),
);
await club.call("DELETE", "/v1/rulesets/game/3");
scratch.write("inbox/club/by-hand.twr", await tarGz(rulesetFiles({ uid: "dropped" })));
while (receiver.requests.length <= uploads.length) await sleep(100);
await sleep(500);

const sheets = {
  "Game.csv": "Setting,Value\nName,Fen\nArmy size,100",
  "Units.csv": `Unit,List,Group,Option,Category,Points,Per model,Min,Max,Takes from,Move
Reeve,,,,Heroes,30,,,,,5
,,Relics,,,,,,1,Relics,
Militia,,,,Core,,4,5,20,,4
,Relics,,Bell,,5,,,,,`,
  "Rules.csv": "What,Rule,Value\nCore,at least,20%\neach of Relics,at most,1",
};
uploads.push(await upload("fen.zip", zip(sheets)));
const reeve = takeUnit("reeve", 1, take("bell"));
const lists = {
  Ann: twa({ uid: "fen", size: 100, units: reeve + takeUnit("militia", 5) }),
  Bo: twa({ uid: "fen", size: 100, units: reeve + reeve }),
};
for (const list of Object.values(lists)) links.push(await link("", list));

const terms = { name: "Cup", ruleset: "fen", size: 100, closesAt: "2099-01-01T00:00:00Z" };
const cup = await club.call("POST", "/v1/tournaments", { ...terms, players: ["Ann", "Di"] });
const entriesPath = `/v1/tournaments/${cup.id}/entries`;
const entries = [];
for (const [player, body] of Object.entries(lists))
  entries.push(
    await (await fetch(`${server.url}${entriesPath}?player=${player}`, { method: "POST", body })).json(),
  );

const browser = await launchBrowser();
const page = await browser.newPage();
await page.goto(`${server.url}/t/${cup.id}`);
await page.getByRole("link", { name: "Build an army" }).click();
await page.getByLabel("Army name").fill("Żuraw & co");
await addUnits(page, "Militia", "Reeve");
await press(page, "Edit Reeve");
await page.getByLabel(/Bell/).check();
await press(page, "Hand in");
await page.getByLabel(/Your name/).fill("Cy");
await press(page, "Hand in");
await page.getByRole("heading", { name: "The list of Cy" }).waitFor();
const localStorage = await page.evaluate("({ ...localStorage })");
await browser.close();

while ((await club.list(entriesPath)).some(({ status }) => status === "pending")) await sleep(100);
await club.call("PUT", `${entriesPath}/${entries[1].id}/acceptance`, { note: "Agreed beforehand." });
await sleep(2000);

const manifests = [
  "rulesets/fen/1",
  "rulesets/game/1",
  "rulesets/game/2",
  "rulesets/dropped/1",
  "boxes/18T/A1",
  "boxes/18T/A2",
];
const pictures = new Set();
for (const path of manifests) {
  const { thumbnails, sheets = [] } = await club.call("GET", `/v1/${path}`);
  for (const picture of [...thumbnails, ...sheets]) pictures.add(`/${picture.path}`);
}
const paths = [
  ...["rulesets", "rulesets/game", "rulesets/game/3", "boxes", "boxes/18T"].map((path) => `/v1/${path}`),
  ...manifests.flatMap((path) => [`/v1/${path}`, `/v1/${path}/download`]),
  "/v1/rulesets/game/2/units",
  "/v1/rulesets/fen/1/units",
  "/v1/tournaments",
  `/v1/tournaments/${cup.id}`,
  entriesPath,
  `${entriesPath}?format=csv`,
  ...pictures,
  "/v1/uploads",
  ...uploads.map((id) => `/v1/uploads/${id}`),
  "/v1/webhooks",
  `/v1/webhooks/${webhook.id}/deliveries`,
  ...links.map((id) => `/a/${id}?format=json`),
];
const answers = {};
for (const path of paths) answers[path] = await answerOf(server.url, path, key);
const target = fileURLToPath(new URL(name, import.meta.url));
await muster(["export", `${target}.export.tar`, "--api", server.url, "--key", server.key], { command });
await server.stop();
receiver.stop();

const files = readdirSync(scratch.path, { recursive: true })
  .filter((path) => statSync(join(scratch.path, path)).isFile() && !/^(reserve|table\/LO(G|CK))/.test(path))
  .map((path) => [path, readFileSync(join(scratch.path, path))]);

const tournament = { id: cup.id, entries };
const record = { madeAt: new Date(), key, webhook, uploads, links, tournament, localStorage, answers };
writeFileSync(`${target}.tar.gz`, await tarGz(Object.fromEntries(files)));
writeFileSync(`${target}.json`, `${JSON.stringify(record, null, 1)}\n`);
scratch.remove();
