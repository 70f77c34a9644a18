import { afterAll, expect, test } from "vitest";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { rulesetFiles, twa } from "#test/rulesets.ts";
import { ADMIN_KEY, PUBLIC_URL, startStacks } from "#test/stack.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { bodyOf } from "../webhooks/chat.ts";

const { stack: newStack, stop } = await startStacks();
afterAll(stop);

const admin = { key: ADMIN_KEY };

async function allPages({ call }, path) {
  const items = [];
  for (let next = path; next; ) {
    const page = await call("GET", next, admin);
    items.push(...page.items);
    next = page.next;
  }
  return items;
}

test("a link that is taken down is erased, and its army gets no other", async () => {
  const stack = await newStack();
  await stack.publish();
  const post = (query, body = twa()) => stack.request("POST", `/v1/armies${query}`, { body });
  const ids = [];
  for (const size of [1, 2, 3]) ids.push((await (await post(`?size=${size}`)).json()).id);
  expect((await allPages(stack, "/v1/links?limit=2")).map(({ id }) => id).sort()).toEqual(ids.toSorted());

  for (const _twice of [1, 2])
    expect((await stack.request("DELETE", `/v1/links/${ids[0]}`, admin)).status).toBe(204);
  const statuses = [
    await stack.request("GET", `/a/${ids[0]}?format=twa`),
    await post("?size=1"),
    await post("?size=9"),
    await post("", `${twa()}\n`),
  ];
  expect(statuses.map(({ status }) => status)).toEqual([410, 410, 410, 201]);
  expect(await stack.services.links.get(ids[0])).toMatchObject({ twa: "" });
  expect((await allPages(stack, "/v1/links")).filter(({ takenDownAt }) => takenDownAt)).toHaveLength(3);
  expect((await stack.publish({ revision: 2 })).report.impact.checked).toBe(1);
});

test("a purge deletes the download, and a picture once nothing published shows it", async () => {
  const { upload, request, services } = await newStack();
  const boxes = [];
  for (const version of ["A1", "A2"]) {
    const { report } = await upload(zip(boxFiles((box) => Object.assign(box, { version }))));
    const { assets } = await services.catalogue.revision({ kind: "box", name: "18T", version });
    boxes.push([assets.download.key, report.manifest.thumbnails[0].path]);
  }
  const kept = () =>
    Promise.all(boxes.flat().map(async (key) => (await services.assets.get(key)) !== undefined));
  await request("DELETE", "/v1/boxes/18T/A1", admin);
  expect(await kept()).toEqual([true, true, true, true]);
  expect((await request("DELETE", "/v1/boxes/18T/A1?purge=true", admin)).status).toBe(204);
  expect(await kept()).toEqual([false, true, true, true]);
  await request("DELETE", "/v1/boxes/18T/A2?purge=true", admin);
  expect(await kept()).toEqual([false, false, false, false]);
});

test("the admin alone lists everyone's uploads, newest first through every page", async () => {
  const stack = await newStack();
  const [ann, bob] = [await stack.addPublisher("ann"), await stack.addPublisher("bob")];
  const ids = [];
  for (const key of [ann, ann, ann, bob, ADMIN_KEY, ann, bob])
    ids.unshift((await stack.send(Buffer.from("x"), key)).id);
  for (const limit of [1, 2, 3, 50])
    expect((await allPages(stack, `/v1/uploads?all=true&limit=${limit}`)).map(({ id }) => id)).toEqual(ids);
  expect((await stack.request("GET", "/v1/uploads?all=true", { key: ann })).status).toBe(403);
});

test("a follower hears of new revisions and of unpublishing, and nothing that is the author's own", async () => {
  const stack = await newStack();
  const [ann, bob] = [await stack.addPublisher("ann"), await stack.addPublisher("bob")];
  const follows = [{ kind: "ruleset", name: "game" }];
  expect(await stack.addWebhook({ follows }, bob)).toMatchObject({ status: 422 });
  await stack.publish({}, ann);
  const link = await stack.call("POST", "/v1/armies", { body: twa() });
  const [follower, author] = [await stack.addWebhook({ follows }, bob), await stack.addWebhook({}, ann)];
  const second = await tarGz(rulesetFiles({ revision: 2, validator: 'twError("No.")' }));
  const { id } = await stack.upload(second, ann);
  await stack.upload(second, ann);
  await stack.publish({ revision: 3, validator: "(" }, ann);
  await stack.request("DELETE", "/v1/rulesets/game/2", { key: ann });

  const heardBy = (hook) =>
    stack.queuedJobs().flatMap(({ endpoint, event }) => (endpoint.id === hook.id ? event : []));
  const armies = { affected: 1, checked: 1, total: 1 };
  const heard = heardBy(follower);
  expect(heard.map((event) => SCHEMAS.RevisionEvent.parse(event))).toMatchObject([
    {
      type: "ruleset.revised",
      data: { uid: "game", revision: 2, armies, url: `${PUBLIC_URL}/rulesets/game/2` },
    },
    { type: "ruleset.unpublished", data: { revision: 2 } },
  ]);
  expect(JSON.stringify(heard)).not.toMatch(new RegExp(`${id}|${link.id}`));
  expect(heard.map((event) => bodyOf(event, "discord")).join()).toMatch(
    /New: .*would change: 1 of the 1 tried.*Unpublished: /,
  );
  expect(heardBy(author)).toMatchObject([
    { type: "ruleset.published", data: { armies } },
    { type: "ruleset.published" },
    { type: "ruleset.rejected" },
  ]);
});

test("a ruleset's page and a box's have a preview", async () => {
  const { publish, upload, request } = await newStack();
  await publish();
  await upload(zip(boxFiles()));
  expect(await (await request("GET", "/rulesets/game")).text()).toContain(
    `<meta property="og:url" content="${PUBLIC_URL}/rulesets/game/1">`,
  );
  expect(await (await request("GET", "/boxes/18T")).text()).toContain(
    `<meta property="og:image" content="${PUBLIC_URL}/media/`,
  );
});

test("a revision with the longest uid can be purged after it was unpublished", async () => {
  const [stack, uid] = [await newStack(), "u".repeat(200)];
  await stack.publish({ uid });
  for (const query of ["", "?purge=true"])
    expect((await stack.request("DELETE", `/v1/rulesets/${uid}/1${query}`, admin)).status).toBe(204);
});

test("a cursor that is too long for a key fails no list", async () => {
  const stack = await newStack();
  for (const path of ["/v1/uploads", "/v1/publishers", "/v1/tournaments"])
    expect((await stack.request("GET", `${path}?cursor=${"Q".repeat(3000)}`, admin)).status).toBe(200);
});

test("a takedown reaches every link of its army, and no import brings a deleted webhook back", async () => {
  const stack = await newStack();
  const admin = { key: ADMIN_KEY };
  await stack.publish();
  const links = await Promise.all(
    [100, 200].map((size) => stack.call("POST", `/v1/armies?size=${size}`, { body: twa() })),
  );
  await stack.request("DELETE", `/v1/links/${links[0].id}`, admin);
  expect((await stack.request("GET", links[1].url)).status).toBe(410);

  const { id } = await stack.addWebhook();
  const items = (await stack.call("GET", "/v1/store/items", admin)).items.filter(({ sk }) => sk.S === id);
  await stack.request("DELETE", `/v1/webhooks/${id}`, admin);
  expect(await stack.call("POST", "/v1/store/items", { ...admin, json: { items } })).toEqual({
    outcomes: ["changed"],
  });
  expect((await stack.call("GET", "/v1/webhooks", admin)).items).toEqual([]);
});
