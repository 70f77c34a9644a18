import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, vi } from "vitest";
import { sha256 } from "#core/hash.ts";
import { encodeArmy } from "#core/index.ts";
import { tarGz, zip } from "./archives.ts";
import { boxFiles } from "./boxes.ts";
import { rulesetFiles, twa } from "./rulesets.ts";
import { PUBLIC_URL } from "./stack.ts";

const KEPT_SECRET = `army_${"a".repeat(32)}`;
/** The pages that need Ember Road to be hosted, and what to ask each for. */
const LEAVES = { faction: "caravan-guild", unit: "drovers", list: "Charms" };

/** Gives a server some of all that it can hold. Gives the value of each parameter that a route can take. */
export async function furnish({ url, client, upload }) {
  const { key } = await client.call("POST", "/v1/publishers", { name: "ann" });
  // Its download is larger than one request.
  const first = await upload(
    "game.twr",
    await tarGz({ ...rulesetFiles(), "README.txt": randomBytes(4.5 * 2 ** 20) }),
  );
  for (const revision of [2, 3]) await upload("game.twr", await tarGz(rulesetFiles({ revision })));
  await client.call("DELETE", "/v1/rulesets/game/3?purge=true");
  await fetch(`${url}/v1/kept-army`, {
    method: "POST",
    headers: { authorization: `Bearer ${KEPT_SECRET}` },
    body: JSON.stringify({
      army: { name: "Kept", size: 5, ruleset: { uid: "game", revision: 1 }, units: [] },
    }),
  });
  await upload("box.zip", zip(boxFiles()));
  await upload("junk\uFFFD.zip", Buffer.from("junk"));
  await client.call("PUT", "/v1/rulesets/game/owner", { publisher: "ann" });
  const post = async (path) => (await client.request("POST", path, Buffer.from(twa()))).json();
  const link = await post("/v1/armies");
  const webhook = await client.call("POST", "/v1/webhooks", {
    url: "https://hooks.example.test/",
    events: ["box.revised"],
    follows: [{ kind: "box", name: "18T" }],
  });
  const cup = await client.call("POST", "/v1/tournaments", {
    name: "Cup",
    ruleset: "game",
    size: 100,
    closesAt: "2099-01-01T00:00:00Z",
  });
  const entry = await post(`/v1/tournaments/${cup.id}/entries?player=Bo`);
  await vi.waitFor(
    async () =>
      expect((await client.list(`/v1/tournaments/${cup.id}/entries`))[0].status).not.toBe("pending"),
    60_000,
  );
  return {
    publisherKey: key,
    token: entry.token,
    values: { entry: entry.id, uid: "game", revision: "1", bname: "18T", version: "A1", asset: "build.js" },
    ids: { webhooks: webhook.id, "/a/": link.id, uploads: first.id, "": cup.id },
  };
}

/** What a server answers on every route that reads. */
export async function answersOf({ url, key }, { values, ids, publisherKey, token }) {
  const answer = async (path, bearer = key) => {
    const first = await fetch(url + path, {
      headers: { authorization: `Bearer ${bearer}` },
      redirect: "manual",
    });
    const location = first.headers.get("location");
    const response = location ? await fetch(location.replace(PUBLIC_URL, url)) : first;
    const text = Buffer.from(await response.arrayBuffer()).toString("latin1");
    return [
      response.status,
      /json|text|svg/.test(response.headers.get("content-type")) ? text : sha256(text),
    ];
  };
  const army = encodeArmy(Buffer.from(twa()));
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  const answers = {};
  for (const [path, { get }] of Object.entries(paths)) {
    // What an upload leaves for a week is not exported.
    if (!get || /^\/v1\/store|\/media\/|^\/v1\/uploads\/.*\/download/.test(path)) continue;
    const leaf = path.replace("/rulesets/{uid}/{revision}/", "");
    if (leaf in LEAVES) {
      answers[path] = await answer(`/rulesets/ember-road-wars/1/${leaf}?id=${LEAVES[leaf]}`);
      continue;
    }
    const id = Object.entries(ids).find(([word]) => path.includes(word))[1];
    const target = path.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? id);
    answers[path] = await answer(
      path.startsWith("/v1/armies") ? `${target}?twa=${army}` : target,
      path === "/v1/kept-army" ? KEPT_SECRET : key,
    );
  }
  const [picture] = /\/media\/[\w.]+/.exec(answers["/v1/boxes/{bname}/{version}"][1]);
  return {
    ...answers,
    picture: await answer(picture),
    spent: await answer("/v1/rulesets/game/3"),
    uploads: await answer("/v1/uploads?all=true"),
    "by the publisher's key": await answer("/v1/webhooks", publisherKey),
    "by the player's token": await answer(`/v1/tournaments/${ids[""]}/entries/${values.entry}`, token),
  };
}

/** The server behind a proxy, which passes on what `intercept` leaves to it. */
export async function behind(server, intercept) {
  const proxy = createServer(
    (given, reply) =>
      intercept(given, reply) ||
      given.pipe(
        request(server.url + given.url, { method: given.method, headers: given.headers }, (answer) =>
          answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
        ),
      ),
  ).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => proxy.close());
  return { ...server, url: `http://127.0.0.1:${proxy.address().port}` };
}
