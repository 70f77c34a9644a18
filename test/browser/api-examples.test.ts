// Every example of the API's description is run as it is written.

import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { sha256 } from "#core/hash.ts";
import { encodeArmy } from "#core/index.ts";
import { EXAMPLE_BODIES } from "#functions/contract/examples.ts";
import { SCHEMAS } from "#functions/contract/schemas.ts";
import { zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { ROOT, run, serve } from "#test/command.ts";
import { startReceiver } from "#test/receiver.ts";
import { scratchFolder } from "#test/scratch.ts";
import { untilTestEnds } from "#test/until-end.ts";

const scratch = scratchFolder();
const server = await serve(join(scratch.path, "data"), [
  "--examples",
  "--allow-private-targets",
  "--no-rate-limit",
]);
const receiver = await startReceiver((_request, response) => response.end());
afterAll(async () => {
  await Promise.all([server.stop(), receiver.stop()]);
  scratch.remove();
});

const { call, list } = {
  call: server.client.call.bind(server.client),
  list: server.client.list.bind(server.client),
};
const operations = Object.entries((await call("GET", "/openapi.json")).paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ route: `${method} ${path}`, ...operation })),
);

test.each(Object.entries(EXAMPLE_BODIES))("the example of %s fits its schema", (name, example) => {
  expect(SCHEMAS[name].parse(example)).toEqual(example);
});

test("each route's command gets the status that is described", { timeout: 120_000 }, async () => {
  const army = readFileSync(join(ROOT, "examples/armies/valid.twa"));
  scratch.write("army.twa", army);
  scratch.write("armies.zip", zip({ "a.twa": army }));
  const webhook = await call("POST", "/v1/webhooks", { url: receiver.url });
  const delivery = await call("POST", `/v1/webhooks/${webhook.id}/test`);
  await vi.waitFor(
    async () => expect(await list(`/v1/webhooks/${webhook.id}/deliveries`)).toHaveLength(1),
    20_000,
  );
  const cup = await call("POST", "/v1/tournaments", EXAMPLE_BODIES.NewTournament);
  const entry = await (
    await server.client.request("POST", `/v1/tournaments/${cup.id}/entries?player=First`, army)
  ).json();
  const box = zip(boxFiles());
  const trial = await server.client.verdict(await server.client.upload("box.zip", box, { dryRun: true }));
  const env = {
    TOURNAMENT_ID: cup.id,
    ENTRY_ID: entry.id,
    MUSTER_KEY: server.key,
    TWA: encodeArmy(army),
    ARMY_SHA256: sha256(army),
    LINK_ID: (await (await fetch(`${server.url}/v1/armies`, { method: "POST", body: army })).json()).id,
    LINK_SECRET: `army_${"0".repeat(32)}`,
    KEPT_ID: sha256(`army_${"0".repeat(32)}`),
    UPLOAD_ID: trial.id,
    PICTURE: trial.report.manifest.sheets[0].path.replace("media/", ""),
    WEBHOOK_ID: webhook.id,
    DELIVERY_ID: delivery.id,
    no_proxy: "127.0.0.1",
  };
  // The publisher comes before what is given to it, and deletions last, from the inside out. Nothing is published, so the
  // example webhook is never called.
  const turn = ({ route }) =>
    route === "post /v1/publishers" || route === "put /v1/store/blobs"
      ? 0
      : route.startsWith("delete")
        ? 2 + 1 / route.length
        : route.endsWith("/reveal")
          ? 2
          : 1;
  const [seen, expected] = [{}, {}];
  for (const { route, responses, "x-codeSamples": samples } of operations.toSorted(
    (a, b) => turn(a) - turn(b),
  )) {
    const command = `${samples[0].source} -s -w '%{stderr}%{http_code}'`;
    seen[route] = (await run("sh", ["-c", command], { cwd: scratch.path, env })).stderr;
    // Only an upload that Muster failed at can be retried.
    expected[route] = Object.keys(responses).find((status) => !route.endsWith("/retry") || status === "409");
  }
  expect(seen).toEqual(expected);
});

test("an upload's commands, pasted in turn, publish the file", { timeout: 120_000 }, async () => {
  // A server of its own, since the other has the example webhook, which must never be called.
  const empty = await untilTestEnds(serve(join(scratch.path, "empty")));
  const { paths } = await empty.client.call("GET", "/openapi.json");
  const { description, "x-codeSamples": samples } = paths["/v1/uploads"].post;
  const pack = /`muster (pack .+?)`/.exec(description)[1];
  symlinkSync(join(ROOT, "examples"), join(scratch.path, "examples"));
  const script = [`"$NODE" "$MUSTER" ${pack}`, ...samples.map(({ source }) => source)].join("\n");
  const env = {
    NODE: process.execPath,
    MUSTER: join(ROOT, "dist/muster.js"),
    MUSTER_KEY: empty.key,
    no_proxy: "127.0.0.1",
  };
  const { stdout } = await run("sh", ["-ec", script], { cwd: scratch.path, env });
  expect(stdout).toBe("saltmarsh.twr\n");
  const { id } = JSON.parse(readFileSync(join(scratch.path, "form.json"), "utf8"));
  expect((await empty.client.verdict(id)).status).toBe("published");
});

test("each status that a careless request gets is described for its route", async () => {
  const { key } = await call("POST", "/v1/publishers", { name: "careless" });
  const undescribed = [];
  for (const { route, responses } of operations) {
    const [method, path] = route.split(" ");
    const query = responses[400] ? "?limit=x&size=x&publisher=nobody" : "";
    for (const bearer of ["wrong", key, server.key])
      for (const search of ["", query]) {
        const { status } = await fetch(server.url + path.replace(/\{\w+\}/g, "none") + search, {
          method: method.toUpperCase(),
          headers: { authorization: `Bearer ${bearer}` },
          body: method === "get" ? undefined : "junk",
        });
        if (!responses[status]) undescribed.push(`${route}: ${status}`);
      }
  }
  expect(undescribed).toEqual([]);
});

test("the page says how to send a key, and shows every command", async () => {
  const page = await (await fetch(`${server.url}/docs/api`)).text();
  expect(page).toContain("<code>Authorization: Bearer KEY</code>");
  expect(page.match(/<pre class="excerpt">curl /g)).toHaveLength(operations.length);
  expect(page).toContain("-F file=@saltmarsh.twr");
});
