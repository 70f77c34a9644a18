import { expect, test, vi } from "vitest";
import { slowTest } from "./slow.ts";

const bytesOf = (text) => Buffer.from(text);
const textOf = (bytes) => bytes && Buffer.from(bytes).toString();

export function postForm({ url, fields }, content) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  body.append("file", new Blob([content]), "upload");
  return fetch(url, { method: "POST", body });
}

/** What every `BlobReader` must do. */
export function readingContract(blobs) {
  test("a key holds any characters, and bytes come back as they were put", async () => {
    const [key, bytes] = ["inbox/ann/Żółw + 100% (1)?#.twr", Buffer.from([0, 255, 13, 10])];
    await blobs().put(key, bytes, "application/octet-stream");
    await blobs().put("empty", Buffer.alloc(0), "text/plain");
    expect([Buffer.from(await blobs().get(key)), (await blobs().get("empty")).length]).toEqual([bytes, 0]);
  });

  test("an overwritten version can still be read, and what is absent is undefined", async () => {
    const first = await blobs().put("twice", bytesOf("one"), "text/plain");
    await blobs().put("twice", bytesOf("two"), "text/plain");
    expect([textOf(await blobs().get("twice", first)), textOf(await blobs().get("twice"))]).toEqual([
      "one",
      "two",
    ]);
    expect([await blobs().get("absent"), await blobs().get("absent", first)]).toEqual([undefined, undefined]);
  });
}

/** What every `Blobs` must do. `blobs()` gives one that keeps versions, and that enforces its signatures. */
export function blobsContract(blobs) {
  readingContract(blobs);

  test("a deleted key is absent, and can be deleted again", async () => {
    await blobs().put("gone", bytesOf("one"), "text/plain");
    await blobs().delete("gone");
    await blobs().delete("gone");
    expect(await blobs().get("gone")).toBeUndefined();
  });

  test("a signed form stores a file up to its limit, under its own key only", async () => {
    const form = await blobs().signUpload("form", 5);
    expect((await postForm(form, "123456")).ok).toBe(false);
    expect((await postForm({ ...form, fields: { ...form.fields, key: "other" } }, "1")).ok).toBe(false);
    expect([await blobs().get("form"), await blobs().get("other")]).toEqual([undefined, undefined]);
    expect((await postForm(form, "12345")).ok).toBe(true);
    expect(textOf(await blobs().get("form"))).toBe("12345");
  });

  test("a signed link gives the file with its headers, and no other file", async () => {
    await blobs().put("wanted", bytesOf("zip"), "text/plain");
    await blobs().put("secret", bytesOf("no"), "text/plain");
    const url = await blobs().signDownload("wanted", {
      contentType: "application/zip",
      disposition: 'attachment; filename="a.zip"',
    });
    const response = await fetch(url);
    expect([
      await response.text(),
      response.headers.get("content-type"),
      response.headers.get("content-disposition"),
    ]).toEqual(["zip", "application/zip", 'attachment; filename="a.zip"']);
    expect((await fetch(url.replace("wanted", "secret"))).status).toBe(403);
  });
}

/** What every `Queue` must do. `open(handler, onDeadLetter)` gives a new one that is being consumed. */
export function queueContract(open) {
  async function consumed(fails = (_body, _receives) => false) {
    const [received, dead] = [[], []];
    const handler = async ({ Records }) => {
      received.push(...Records.map(({ body }) => body));
      const failed = Records.filter(({ body, attributes }) =>
        fails(body, Number(attributes.ApproximateReceiveCount)),
      );
      return { batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) };
    };
    return { queue: await open(handler, (body) => dead.push(body)), received, dead };
  }
  const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

  slowTest("a delayed message comes after one that is sent later, and each as it was sent", async () => {
    const { queue, received } = await consumed();
    await queue.send('{"late": "Żółw"}', 3);
    await queue.send("soon");
    await eventually(() => expect(received).toEqual(["soon", '{"late": "Żółw"}']));
  });

  test("a message that fails comes again, and one that keeps failing becomes a dead letter", async () => {
    const { queue, received, dead } = await consumed((body, receives) => body === "poison" || receives < 2);
    await queue.send("flaky");
    await queue.send("poison");
    await eventually(() =>
      expect([dead, received.sort()]).toEqual([["poison"], ["flaky", "flaky", "poison", "poison", "poison"]]),
    );
  });
}
