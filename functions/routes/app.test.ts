import { randomBytes } from "node:crypto";
import { Validator } from "@seriousme/openapi-schema-validator";
import { unzipSync } from "fflate";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { renamed, tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { rulesetFiles, twa } from "#test/rulesets.ts";
import { ADMIN_KEY, PUBLIC_URL, startStacks } from "#test/stack.ts";
import { tournamentOn } from "#test/tournaments.ts";
import { EVENT_TYPES } from "../contract/names.ts";
import { SCHEMAS } from "../contract/schemas.ts";
import { RecordType } from "../stores/format.ts";

const { stack: newStack, stop } = await startStacks();
afterAll(stop);

const admin = { key: ADMIN_KEY };

describe("/openapi.json", () => {
  test("is valid, and covers every route of both functions and every webhook", async () => {
    const { call, api, render } = await newStack();
    const document = await call("GET", "/openapi.json");
    expect(await new Validator().validate(document)).toEqual({ valid: true });
    const references = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(
      ([, pointer]) => pointer,
    );
    const names = Object.keys(document.components.schemas);
    expect(
      references.filter((pointer) => !names.includes(pointer.replace("#/components/schemas/", ""))),
    ).toEqual([]);
    expect(names.filter((name) => !/^[A-Z]\w+$/.test(name))).toEqual([]);
    const described = Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    const served = [...api.routes, ...render.routes]
      .filter(({ method }) => method !== "ALL" && method !== "OPTIONS")
      .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
    expect(described.sort()).toEqual(served.sort());
    expect(Object.keys(document.webhooks)).toEqual([...EVENT_TYPES, "webhook.test"]);
  });

  test("tells the truth about what each GET returns, and about which routes need a key", async () => {
    const stack = await newStack();
    const [upload, webhook] = [
      await stack.publish(),
      await stack.addWebhook(),
      await stack.upload(zip(boxFiles())),
    ];
    const link = await stack.call("POST", "/v1/armies", { body: twa() });
    const publisherKey = await stack.addPublisher("ann");
    const cup = await tournamentOn(stack);
    const blob = (await stack.services.uploads.get(upload.id)).report.key;
    const values = {
      entry: (await cup.enter("Ann")).id,
      uid: "game",
      revision: "1",
      bname: "18T",
      version: "A1",
      name: "ann",
      deliveryId: "none",
      asset: "army.js",
    };
    for (const [path, methods] of Object.entries((await stack.call("GET", "/openapi.json")).paths)) {
      const id = path.includes("webhooks")
        ? webhook.id
        : path.startsWith("/a/")
          ? link.id
          : path.includes("uploads")
            ? upload.id
            : cup.id;
      const target = path.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? id);
      for (const [method, { security, description, responses }] of Object.entries(methods)) {
        const statusWith = async (key?) =>
          (await stack.request(method.toUpperCase(), target, { key })).status;
        if (security) expect([await statusWith(), await statusWith("wrong")], target).toEqual([401, 401]);
        if (description?.includes("admin only")) expect(await statusWith(publisherKey), target).toBe(403);
        if (path === "/v1/kept-army" || path === "/v1/uploads/{id}/download") continue;
        if (method !== "get" || path.startsWith("/v1/armies") || path.includes("/media/")) continue;
        if (/^\/rulesets\/.*\/(faction|unit|list)$/.test(path)) {
          expect(await statusWith(), `${target} with no id`).toBe(404);
          continue;
        }
        const response = await stack.request(
          "GET",
          path.includes("/blobs") ? `${target}?key=${blob}` : target,
          admin,
        );
        expect([response.status, response.headers.get("access-control-allow-origin")], target).toEqual([
          200,
          "*",
        ]);
        const { schema } = responses[200].content[response.headers.get("content-type")];
        const body = schema.$ref && (await response.json());
        if (body) expect(SCHEMAS[schema.$ref.split("/").at(-1)].parse(body), target).toEqual(body);
      }
    }
  });
});

test("each route lets in whom it should, and no route is missing from this list", async () => {
  const stack = await newStack();
  const ann = await stack.addPublisher("ann");
  const forAdmin = [
    "POST /v1/publishers",
    "GET /v1/publishers",
    "GET /v1/links",
    "DELETE /v1/links/{id}",
    "GET /v1/kept-armies",
    "DELETE /v1/kept-armies/{id}",
    ...[
      "GET /v1/store/items",
      "POST /v1/store/items",
      "GET /v1/store/blobs",
      "PUT /v1/store/blobs",
      "GET /v1/store/blobs/state",
    ],
    "PUT /v1/rulesets/{uid}/owner",
    "PUT /v1/boxes/{bname}/{version}/owner",
  ];
  const forAnyone =
    /^GET (?!\/v1\/(uploads$|uploads.*(media|download)|tournaments$|publishers|webhooks))|^POST \/v1\/armies|entries(\/\{entry\})?$/;
  const [expected, seen] = [{}, {}];
  for (const [path, methods] of Object.entries((await stack.call("GET", "/openapi.json")).paths)) {
    for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
      const route = `${method} ${path}`;
      const target = path.replace("{name}", "bob").replace(/\{\w+\}/g, "none");
      const statusWith = async (key?) => (await stack.request(method, target, { key })).status;
      // Only its own publisher or the admin may touch a key.
      if (path === "/v1/kept-army") {
        expect([await statusWith(), await statusWith(ann)], route).toEqual([401, 401]);
        continue;
      }
      expected[route] =
        forAdmin.includes(route) || path.endsWith("/key")
          ? "admin"
          : forAnyone.test(route)
            ? "anyone"
            : "publisher";
      seen[route] =
        (await statusWith()) !== 401 ? "anyone" : (await statusWith(ann)) === 403 ? "admin" : "publisher";
    }
  }
  expect(seen).toEqual(expected);
  expect(Object.keys(seen)).toEqual(expect.arrayContaining(forAdmin));
});

describe("keys", () => {
  test("are stored hashed, and can be replaced and revoked", async () => {
    const { addPublisher, request, call, services } = await newStack();
    const works = async (key) => (await request("GET", "/v1/uploads", { key })).status;
    const [first, other] = [await addPublisher("ann"), await addPublisher("bob")];
    expect(JSON.stringify(await services.publishers.list({}))).not.toContain(first.slice(-20));
    expect((await request("POST", "/v1/publishers/ann/key", { key: other })).status).toBe(403);
    const { key: second } = await call("POST", "/v1/publishers/ann/key", { key: first });
    expect([await works(first), await works(second)]).toEqual([401, 200]);
    await request("DELETE", "/v1/publishers/ann/key", admin);
    expect([await works(second), await works(other)]).toEqual([401, 200]);
  });

  test.each([
    ["admin", 409],
    ["../ann", 400],
    ["", 400],
  ])("the name %j is refused", async (name, status) => {
    expect(
      await (await newStack()).call("POST", "/v1/publishers", { ...admin, json: { name } }),
    ).toMatchObject({ type: "about:blank", status });
  });

  test("one publisher cannot see or touch another's webhooks and uploads", async () => {
    const { addPublisher, addWebhook, request } = await newStack();
    const [ann, bob] = [await addPublisher("ann"), await addPublisher("bob")];
    const { id } = await addWebhook({}, ann);
    const statuses = [];
    for (const [method, path] of [
      ["DELETE", `/v1/webhooks/${id}`],
      ["POST", `/v1/webhooks/${id}/rotate?publisher=ann`],
      ["GET", "/v1/uploads?publisher=ann"],
    ]) {
      statuses.push((await request(method, path, { key: bob })).status);
    }
    expect(statuses).toEqual([404, 403, 403]);
    expect((await request("DELETE", `/v1/webhooks/${id}?publisher=ann`, admin)).status).toBe(204);
  });
});

test("a browser on another origin may send a key", async () => {
  const { request } = await newStack();
  const { status, headers } = await request("OPTIONS", "/v1/uploads", {
    headers: { origin: "https://other.example.test" },
  });
  expect([status, headers.get("access-control-allow-origin")]).toEqual([204, "*"]);
  expect(headers.get("access-control-allow-headers")).toContain("authorization");
});

test("a plainly private webhook, or a misspelt key, is refused at registration", async () => {
  const { addWebhook } = await newStack({ outbound: { allowLoopback: false } });
  expect(await addWebhook({ url: "https://127.0.0.1/" })).toMatchObject({
    status: 400,
    detail: expect.stringContaining("private"),
  });
  expect(await addWebhook({ event: ["box.published"] })).toMatchObject({
    status: 400,
    detail: expect.stringContaining('"events"'),
  });
});

test("an owner or the admin can unpublish, and the admin can transfer", async () => {
  const { addPublisher, publish, request, call } = await newStack();
  const [ann, bob] = [await addPublisher("ann"), await addPublisher("bob")];
  for (const revision of [1, 2]) await publish({ revision }, ann);
  const unpublish = async (revision, key) =>
    (await request("DELETE", `/v1/rulesets/game/${revision}`, { key })).status;
  expect([
    await unpublish(2, bob),
    await unpublish("latest", ann),
    await unpublish(2, ann),
    await unpublish(2, ann),
  ]).toEqual([403, 400, 204, 404]);
  expect((await call("GET", "/v1/rulesets/game/latest")).revision).toBe(1);

  await request("PUT", "/v1/rulesets/game/owner", { ...admin, json: { publisher: "bob" } });
  expect((await call("GET", "/v1/rulesets")).items).toMatchObject([{ publisher: "ann", owner: "bob" }]);
  expect([
    (await publish({ revision: 3 }, ann)).status,
    (await publish({ revision: 3 }, bob)).status,
  ]).toEqual(["rejected", "published"]);
  expect([await unpublish(1, ann), await unpublish(1, ADMIN_KEY), await unpublish(3, bob)]).toEqual([
    403, 204, 204,
  ]);
  expect((await call("GET", "/v1/rulesets")).items).toEqual([]);
});

describe("lists", () => {
  async function follow({ call }, path) {
    const page = await call("GET", path);
    return page.next ? [page.items, ...(await follow({ call }, page.next))] : [page.items];
  }

  test("are paged, with revisions in order of number", async () => {
    const stack = await newStack();
    for (const [uid, revision] of [
      ["b", 9],
      ["b", 10],
      ["b", 2],
      ["a", 1],
      ["c", 1],
    ])
      await stack.publish({ uid, revision });
    const brief = (pages) => pages.map((items) => items.map(({ uid, revision }) => uid + revision));
    expect(brief(await follow(stack, "/v1/rulesets?limit=2"))).toEqual([["a1", "b10"], ["c1"]]);
    expect(brief(await follow(stack, "/v1/rulesets/b?limit=2"))).toEqual([["b10", "b9"], ["b2"]]);
  });

  test("follow DynamoDB past its page of 1 MB", async () => {
    const { table } = await newStack();
    const type = new RecordType("filler");
    for (const sk of "abcdefgh")
      await table.put(type, { pk: "large", sk }, { name: sk, filler: "x".repeat(350_000) });
    expect((await table.page(type, "large")).next).not.toBeNull();
    expect((await table.all(type, "large")).map(({ name }) => name).join("")).toBe("abcdefgh");
  });
});

describe("downloads", () => {
  test("a ruleset that came wrapped downloads as the archive inside", async () => {
    const { upload, request } = await newStack();
    const twr = await tarGz(rulesetFiles());
    await upload(zip({ "game.twr": twr }));
    const download = await request("GET", "/v1/rulesets/game/1/download");
    expect(Buffer.from(await download.arrayBuffer())).toEqual(twr);
  });

  test("a ruleset's is its upload, and a box's is the zip that the loader needs", async () => {
    const { upload, request } = await newStack();
    const twr = await tarGz(rulesetFiles());
    await upload(twr);
    await upload(zip(renamed(boxFiles(), (name) => name.replace("board18-18T-A1/", ""))));
    expect(
      Buffer.from(await (await request("GET", "/v1/rulesets/game/latest/download")).arrayBuffer()),
    ).toEqual(twr);
    const box = await request("GET", "/v1/boxes/18T/A1/download");
    expect(box.headers.get("content-disposition")).toBe('attachment; filename="board18-18T-A1.zip"');
    expect(unzipSync(new Uint8Array(await box.arrayBuffer()))).toHaveProperty(["board18-18T-A1/18T-A1.json"]);
  });
});

test("an upload whose file never comes expires", async () => {
  const { call, request } = await newStack();
  const { id } = await call("POST", "/v1/uploads", { ...admin, json: { filename: "late.twr" } });
  expect(await call("GET", `/v1/uploads/${id}`)).toMatchObject({ status: "pending" });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
  expect((await request("GET", `/v1/uploads/${id}`)).status).toBe(404);
  expect((await call("GET", "/v1/uploads", admin)).items).toEqual([]);
});

test("a fault of ours is a 500 that tells nothing, and odd paths are not", async () => {
  const { request, services, logs } = await newStack();
  for (const path of [
    `/v1/rulesets/${"x".repeat(3000)}`,
    "/v1/boxes/%00/%ff",
    "/v1/uploads/..%2f",
    "/a/%20",
    "/nowhere",
  ])
    expect((await request("GET", path)).status, path).toBe(404);
  vi.spyOn(services.catalogue, "list").mockRejectedValue(new Error("a private detail"));
  const response = await request("GET", "/v1/rulesets");
  expect([response.status, response.headers.get("content-type")]).toEqual([500, "application/problem+json"]);
  expect(await response.text()).not.toContain("private detail");
  expect(logs.at(-1)[1].message).toBe("a private detail");
});

test("a download that is too large for a response is a redirect", async () => {
  const { publish, request } = await newStack();
  await publish({ files: { "README.txt": randomBytes(5_000_000) } });
  const { status, headers } = await request("GET", "/v1/rulesets/game/1/download");
  expect([status, headers.get("location")]).toEqual([302, expect.stringContaining(`${PUBLIC_URL}/assets?`)]);
});
