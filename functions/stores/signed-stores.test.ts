import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { slowTest } from "#test/slow.ts";
import { RecordType } from "./format.ts";
import { bucketUrl, signedBlobs, signedTable } from "./signed-stores.ts";

const credentials = { accessKeyId: "id", secretAccessKey: "secret", sessionToken: "the-token" };

/** A server that gives these replies in turn. */
async function answering(...replies) {
  const heard = [];
  const server = createServer((request, response) =>
    replies[heard.push(request.headers) - 1](response),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    heard,
    account: {
      region: "eu-west-1",
      credentials,
      endpoint: `http://127.0.0.1:${server.address().port}`,
      timeoutMs: 1500,
    },
  };
}
const reply = (status, body) => (response) => response.writeHead(status).end(body);
const throttled = reply(
  400,
  '{"__type":"com.amazonaws.dynamodb.v20120810#ProvisionedThroughputExceededException"}',
);

slowTest("silence and a body that is cut off are tried again, with the session token signed", async () => {
  const cutOff = (response) =>
    response.writeHead(200, { "content-length": 9 }).write("ha", () => response.destroy());
  const { heard, account } = await answering(() => undefined, cutOff, reply(200, "whole"));
  expect(String(await signedBlobs("assets", account).get("a"))).toBe("whole");
  expect(heard[2]).toMatchObject({
    "x-amz-security-token": "the-token",
    authorization: expect.stringMatching(/eu-west-1\/s3.*x-amz-security-token/),
  });
});

test("a throttle or a fault gets three tries, and a refusal one, which quotes no token", async () => {
  const { heard, account } = await answering(
    throttled,
    reply(503, ""),
    throttled,
    reply(403, "<Code>AccessDenied</Code><Token-0>the-token</Token-0>"),
  );
  await expect(
    signedTable("table", account).get(new RecordType("any"), { pk: "a", sk: "b" }),
  ).rejects.toThrow("ThroughputExceeded");
  await expect(signedBlobs("assets", account).get("a")).rejects.toThrow(/^s3 answered 403: AccessDenied$/);
  expect(heard).toHaveLength(4);
});

test.each([
  ["assets", "eu-west-1", "https://assets.s3.eu-west-1.amazonaws.com"],
  ["as.sets", "eu-west-1", "https://s3.eu-west-1.amazonaws.com/as.sets"],
  ["assets", "cn-north-1", "https://assets.s3.cn-north-1.amazonaws.com.cn"],
])("the bucket %s in %s is at %s", (bucket, region, url) => {
  expect(bucketUrl(bucket, { region, credentials })).toBe(url);
});
