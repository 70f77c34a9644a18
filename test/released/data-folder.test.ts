// Data that a released Muster stored must open, whole, for good. Never record a format a second time.

import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ApiClient } from "#cli/client/api.ts";
import { checkFile } from "#core/index.ts";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { muster } from "#test/in-process.ts";
import { pdfPages } from "#test/pdf.ts";
import { firstOf } from "#test/quick.ts";
import { codesOf, rulesetFiles, takeUnit, twa } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { answerOf } from "./answers.ts";
import { RECORDINGS, serveRecording } from "./recordings.ts";

describe.each(
  firstOf(1, [
    ["format-1-tournaments", "folder"],
    ["format-1", "folder"],
    ["format-1-tournaments", "export"],
  ]),
)("%s, from its %s", (name, from) => {
  const { key, webhook, uploads, links, tournament, guessed, answers } = RECORDINGS[name];
  let server: Awaited<ReturnType<typeof serveRecording>>;
  let club: ApiClient;

  beforeAll(async () => {
    server = await serveRecording(name, from);
    club = new ApiClient({ api: server.url, key });
  });
  afterAll(() => server.stop());
  const armyAt = (link) => answers[`/a/${link}?format=json`].body.army;

  test.each(Object.keys(answers))("%s answers all that it did", async (path) => {
    expect(await answerOf(server.url, path, key)).toMatchObject(answers[path]);
  });

  slowTest("every page opens", async () => {
    const paths = [
      ...["/", "/rulesets/game/1", "/rulesets/game", "/boxes/18T/A1", "/v1/boxes/18T/A2/badge.svg"],
      ...uploads.map((id) => `/uploads/${id}`),
      ...links.flatMap((id) => [`/a/${id}`, `/a/${id}?format=pdf`]),
    ];
    for (const path of paths) expect((await fetch(server.url + path)).status, path).toBe(200);
  });

  test("the admin's key still holds", async () => {
    const admin = new ApiClient({ api: server.url, key: server.key });
    expect(await admin.list("/v1/publishers")).toMatchObject([{ name: "club", revoked: false }]);
    if (from === "folder") expect(server.key).toBe(server.storedKey);
  });

  slowTest("owners, digests, spent revisions and links bear on new uploads", async () => {
    await club.call("DELETE", `/v1/webhooks/${webhook.id}`);
    const reportOn = async (bytes, client = club) =>
      (await client.verdict(await client.upload("again.twr", await bytes))).report;
    const download = await (await fetch(`${server.url}/v1/rulesets/dropped/1/download`)).arrayBuffer();
    const edition = (revision) => tarGz(rulesetFiles({ revision }));
    const admin = new ApiClient({ api: server.url, key: server.key });
    expect(codesOf(await reportOn(new Uint8Array(download)))).toEqual(["upload.duplicate"]);
    expect(codesOf(await reportOn(edition(3)))).toEqual(["upload.revision-spent"]);
    expect(codesOf(await reportOn(edition(5), admin))).toEqual(["upload.not-owner"]);
    expect(await reportOn(edition(5))).toMatchObject({
      changes: { from: 2 },
      impact: { checked: links.filter((id) => armyAt(id).ruleset.uid === "game").length },
    });
  });

  if (!tournament) return;

  test("its tournament goes on: a token holds, and the sheet's rules judge a new list", async () => {
    const [{ id, token }] = tournament.entries;
    const path = `/v1/tournaments/${tournament.id}/entries`;
    expect((await pdfPages(await club.download(`${path}?format=pdf`))).join()).toMatch(/Ann.*Bo.*Cy/s);
    const ann = new ApiClient({ api: server.url, key: token });
    await ann.request("PUT", `${path}/${id}`, Buffer.from(twa({ uid: "fen", units: takeUnit("reeve") })));
    await expect.poll(async () => (await ann.call("GET", `${path}/${id}`)).status).toBe("invalid");
    expect((await ann.call("GET", `${path}/${id}`)).findings[0].message).toMatch(
      /at least 20 points of Core/,
    );
  });

  test.each([
    ["unmarked", "Żółw", []],
    ["codePage", "Piqué", ["army.exported-fault"]],
    ["codePageJson", "Piqué", ["army.exported-fault"]],
    ["lacking", "Host", ["script.missing"]],
  ])("the link %s keeps its words, and is valid only if it was rightly so", async (link, name, errors) => {
    const report = await club.call("GET", `/a/${guessed[link]}?format=json`);
    expect([report.army.name, codesOf(report), report.valid]).toEqual([name, errors, errors.length === 0]);
  });

  test("an entry in unmarked UTF-16 opens, and is no longer valid by a validator that is missing", async () => {
    expect(await club.list(`/v1/tournaments/${guessed.tournament}/entries`)).toMatchObject([
      {
        status: "invalid",
        army: { name: "Żółw", points: 25 },
        findings: [{ code: "script.missing", severity: "error" }, {}],
      },
    ]);
  });

  test.each([
    ["zip-names", "data:image/"],
    ["tar-names", "data:image/"],
    ["script", "Piqué"],
    ["unmarked", "SPEARS"],
  ])("the command renders by the hosted ruleset %s, whose file it would refuse", async (uid, sign) => {
    const army = server.scratch.write("army.twa", twa({ uid }));
    const { status, stdout } = await muster(["render", army, "--ruleset", `${server.url}/rulesets/${uid}`]);
    expect([status, stdout]).toEqual([0, expect.stringContaining(sign)]);
  });

  test("a box that is hosted under another's ID is still known by its files", async () => {
    const hosted = await club.download("/v1/boxes/18L/A1/download");
    expect((await checkFile("box.zip", hosted)).report).toMatchObject({
      valid: true,
      manifest: { author: "Piqué" },
    });
    const again = zip(boxFiles((box) => Object.assign(box, { version: "A2" }).tray[0].tile[0].dups++));
    const { report } = await club.verdict(await club.upload("box-2.zip", again));
    expect(codesOf(report)).toEqual(["box.id-mismatch", "upload.duplicate"]);
  });
});
