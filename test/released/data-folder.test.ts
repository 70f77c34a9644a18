// Data that a released Muster stored must open, whole, for good. Never record a format a second time.

import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ApiClient } from "#cli/client/api.ts";
import { tarGz } from "#test/archives.ts";
import { muster } from "#test/command.ts";
import { pdfPages } from "#test/pdf.ts";
import { codesOf, rulesetFiles, takeUnit, twa } from "#test/rulesets.ts";
import { answerOf } from "./answers.ts";
import { RECORDINGS, serveRecording } from "./recordings.ts";

describe.each([
  ["format-1", "folder"],
  ["format-1-tournaments", "folder"],
  ["format-1-tournaments", "export"],
])("%s, from its %s", (name, from) => {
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

  test("every page opens", async () => {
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

  test("owners, digests, spent revisions and links bear on new uploads", async () => {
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
});
