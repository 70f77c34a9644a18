import { Hono } from "hono";
import { cors } from "hono/cors";
import { afterAll, describe, expect, test } from "vitest";
import { zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { gatewayEvent } from "#test/events.ts";
import { hordeOf } from "#test/extremes.ts";
import { firstOf } from "#test/quick.ts";
import { codesOf, twa } from "#test/rulesets.ts";
import { ADMIN_KEY, PUBLIC_URL, startStacks } from "#test/stack.ts";
import { gatewayRouteOf } from "../contract/gateway.ts";
import { signedTable } from "../stores/signed-stores.ts";
import { lambdaHandler } from "./lambda.ts";
import { send } from "./responses.ts";

const stacks = await startStacks(signedTable);
afterAll(stacks.stop);

const stack = await stacks.stack();
await stack.publish({ units: `<unit><uid>spears</uid><name>${"x".repeat(2750)}</name></unit>` });

function invoke(method, target, options?) {
  const event = gatewayEvent(method, target, options);
  return lambdaHandler(stack[gatewayRouteOf(method, event.rawPath).target])(event);
}

test("a stage's name is no part of the path", async () => {
  const event = gatewayEvent("GET", "/secret/v1/rulesets/game");
  event.requestContext.stage = "secret";
  expect((await lambdaHandler(stack.api)(event)).statusCode).toBe(200);
});

describe("behind a gateway that decodes the path", () => {
  const named = (names) => stack.upload(zip(boxFiles((box) => Object.assign(box, names))));

  test.each(["a/b", "a?b", "a#b", "a\\b", "a%41", "a\tb"])("a box called %j is refused", async (name) => {
    for (const key of ["bname", "version"]) {
      const { status, report } = await named({ [key]: name });
      expect([status, codesOf(report)[0]]).toEqual(["rejected", "upload.unaddressable"]);
    }
  });

  test.each(["18 T ", "100%", "50% off", "Żółw", "a+b;c", "..."])(
    "a box called %j is reached and unpublished",
    async (name) => {
      expect((await named({ bname: name, version: name })).status).toBe("published");
      const path = `/v1/boxes/${encodeURIComponent(name)}/${encodeURIComponent(name)}`;
      expect(JSON.parse((await invoke("GET", path)).body)).toMatchObject({ bname: name, version: name });
      expect(
        (await invoke("DELETE", path, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })).statusCode,
      ).toBe(204);
    },
  );
});

test.each([
  ["/v1/armies/batch/?format=csv", "/v1/armies/batch?format=csv"],
  ["/v1/armies/%2562atch", "/v1/armies/batch"],
  ["/v1/armies/", "/v1/armies"],
  ["/v1/uploads/", "/v1/uploads"],
])("POST %s is sent to the spelling that is throttled", async (given, throttled) => {
  expect(await invoke("POST", given, { body: "" })).toMatchObject({
    statusCode: 308,
    headers: { location: PUBLIC_URL + throttled, "access-control-allow-origin": "*" },
  });
});

test("dots in a path lead to no route, and a closing slash elsewhere is taken", async () => {
  const statusOf = async (path) => (await invoke("POST", path, { body: twa() })).statusCode;
  expect(
    await Promise.all(["/v1/armies/x/../batch", "/v1/armies/./batch", "/v1/armies/validate/"].map(statusOf)),
  ).toEqual([404, 404, 200]);
});

test.each(firstOf(1, ["markdown", "text", "bbcode", "json"]))(
  "5.5 MB of %s stays within Lambda's 6 MiB",
  async (format) => {
    const result = await invoke("POST", `/v1/armies/render?format=${format}`, { body: hordeOf(2000) });
    const sent = Buffer.byteLength(JSON.stringify(result));
    expect([result.statusCode, sent > 5_500_000, sent < 6 * 2 ** 20]).toEqual([200, true, true]);
  },
);

describe("a response", () => {
  const answered = (body, type, sending?, method = "GET", headers = {}) =>
    lambdaHandler(
      new Hono().onError((error, c) => c.text(error.code, 500)).all("*", (c) => send(c, body, type, sending)),
    )(gatewayEvent(method, "/", { headers }));

  test.each([
    ["\uFEFFŻółw", "text/csv", "\uFEFFŻółw", false],
    [Buffer.from("\uFEFFŻółw"), "application/json", "\uFEFFŻółw", false],
    ["half \uD83D", "text/html", "half \uFFFD", false],
    [Uint8Array.of(0, 255, 254, 9).subarray(1, 3), "image/png", "//4=", true],
    ["Żółw", "application/octet-stream", "xbvDs8WCdw==", true],
  ])("carries %j as %s", async (given, type, body, isBase64Encoded) => {
    expect(await answered(given, type)).toMatchObject({ statusCode: 200, body, isBase64Encoded });
  });

  test("to HEAD, or to a caller that has it, has its headers and no body", async () => {
    const sending = { cacheSeconds: 5 };
    const { headers } = await answered("text", "text/plain", sending);
    expect(headers.etag).toMatch(/^"\w{32}"$/);
    expect(await answered("text", "text/plain", sending, "HEAD")).toMatchObject({
      statusCode: 200,
      headers,
      body: "",
    });
    expect(
      await answered("text", "text/plain", sending, "GET", { "If-None-Match": headers.etag }),
    ).toMatchObject({ statusCode: 304, headers, body: "" });
  });

  test("cannot have a line break in a header", async () => {
    const { statusCode, headers } = await answered("", "text/plain", {
      headers: { location: "/\r\nset-cookie: a" },
    });
    expect([statusCode, headers.location]).toEqual([500, undefined]);
  });

  test("keeps its body when middleware builds it again", async () => {
    const app = new Hono().use(cors()).get("/", (c) => send(c, "kept", "text/plain"));
    expect(await lambdaHandler(app)(gatewayEvent("GET", "/"))).toMatchObject({
      body: "kept",
      headers: { "access-control-allow-origin": "*", "content-type": "text/plain" },
    });
  });
});

test("a body is read as it came, as text or in base64, whatever length is claimed", async () => {
  const body = twa({ name: "Żółw" });
  const event = gatewayEvent("POST", "/v1/armies/validate", {
    body,
    headers: { "content-length": "999999999" },
  });
  for (const given of [event, { ...event, body, isBase64Encoded: false }])
    expect(JSON.parse((await lambdaHandler(stack.render)(given)).body).army.name).toBe("Żółw");
});

test("a preflight is answered", async () => {
  expect(
    await invoke("OPTIONS", "/v1/armies/render", { headers: { origin: "https://club.example" } }),
  ).toMatchObject({
    statusCode: 204,
    body: "",
    headers: { "access-control-allow-origin": "*", "access-control-max-age": "86400" },
  });
});
