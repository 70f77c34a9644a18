import { describe, expect, onTestFinished, test } from "vitest";
import { startReceiver } from "#test/receiver.ts";
import { slowTest } from "#test/slow.ts";
import { isAllowedAddress, refusalOf } from "./addresses.ts";
import { guardedRequest } from "./guard.ts";

// Addresses other than loopback are only ever judged here, as text. No test connects to one.

describe("judging", () => {
  test.each([
    "127.0.0.1",
    "0.0.0.0",
    "10.1.2.3",
    "172.16.0.1",
    "192.168.0.1",
    "100.64.0.1",
    "169.254.0.1",
    "224.0.0.1",
    "255.255.255.255",
    "::",
    "::1",
    "::ffff:10.0.0.1",
    "::a00:1",
    "fe80::1",
    "fd00::1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
    "nonsense",
  ])("%s is not public", (address) => expect(isAllowedAddress(address, false)).toBe(false));

  test("public addresses pass, and the local flag adds only loopback", () => {
    expect(
      ["93.184.216.34", "2606:2800:220:1::1"].map((address) => isAllowedAddress(address, false)),
    ).toEqual([true, true]);
    expect(
      ["127.0.0.1", "::1", "10.0.0.1", "169.254.0.1"].map((address) => isAllowedAddress(address, true)),
    ).toEqual([true, true, false, false]);
  });

  test.each([
    "http://example.test/",
    "ftp://example.test/",
    "https://a:b@example.test/",
    "https://localhost/",
    "https://a.localhost./",
    "https://printer/",
    "https://db.internal/",
    "https://2130706433/",
    "https://0x7f.1/",
    "https://[::ffff:7f00:1]/",
    "https://10.0.0.1/",
    "words",
  ])("%s is refused on sight", (url) => expect(refusalOf(url, false)).toBeTypeOf("string"));

  test("an https URL on a public name is not", () =>
    expect(refusalOf("https://example.test:8443/a?b", false)).toBeUndefined());
});

describe("requesting", () => {
  const resolve = async () => [{ address: "127.0.0.1", family: 4 }];
  const request = async (answer, { allowLoopback = true, scheme = "http", milliseconds = 10_000 } = {}) => {
    const receiver = await startReceiver(answer);
    onTestFinished(receiver.stop);
    const url = `${scheme}://armies.example.test:${receiver.port}/a`;
    const reply = await guardedRequest({ allowLoopback, resolve }, { url, milliseconds, maxBytes: 10 }).catch(
      (error) => error,
    );
    return { reply, requests: receiver.requests };
  };

  test("the socket goes to the address that was resolved and checked", async () => {
    expect((await request((_request, response) => response.end("army"))).reply).toMatchObject({
      status: 200,
      body: Buffer.from("army"),
    });
  });

  test("a public name that resolves to a private address is refused at connect time", async () => {
    const { reply } = await request(undefined, { allowLoopback: false, scheme: "https" });
    expect(reply.message).toBe("its host resolves to a private address");
  });

  test("a redirect is not followed", async () => {
    const { reply, requests } = await request((_request, response) =>
      response.writeHead(302, { location: "/b" }).end(),
    );
    expect([reply.status, requests.length]).toEqual([302, 1]);
  });

  slowTest("a reply is bounded in size and in time", async () => {
    expect((await request((_request, response) => response.write("x".repeat(11)))).reply.body).toBe(
      "too-long",
    );
    expect(
      (await request((_request, response) => response.write("x"), { milliseconds: 1500 })).reply.body,
    ).toBe("cut-short");
    expect((await request(() => {}, { milliseconds: 200 })).reply.message).toContain("no full reply");
  });

  test("a switch of protocol ends the exchange", async () => {
    const { reply } = await request(({ socket }) =>
      socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: other\r\n\r\n"),
    );
    expect(reply.message).toContain("without a reply");
  });
});
