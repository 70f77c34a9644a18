import { afterAll, describe, expect, test } from "vitest";
import { LIMITS } from "#core/limits.ts";
import { tar, tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { sqsEvent } from "#test/events.ts";
import { codesOf, costs, rulesetFiles, takeUnit, twa, UNITS, unit } from "#test/rulesets.ts";
import { slowTest } from "#test/slow.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { createDeadLetterHandler } from "./dead-letter.ts";
import { arrivalMessage } from "./s3-event.ts";

const { stack: newStack, stop } = await startStacks();
afterAll(stop);

const game = (settings = {}) => tarGz(rulesetFiles(settings));
const statusesOf = async ({ call }, key = ADMIN_KEY) =>
  (await call("GET", "/v1/uploads", { key })).items.map(({ status }) => status).sort();

describe("nothing is lost", () => {
  slowTest(
    "twenty racing uploads of one revision give one winner and nineteen clear rejections",
    async () => {
      const stack = await newStack();
      const sent = await Promise.all(
        Array.from({ length: 20 }, async (_, index) => stack.send(await game({ name: `Racer ${index}` }))),
      );
      await Promise.all(sent.map(({ message }) => stack.ingest(message)));
      const uploads = await Promise.all(sent.map(({ id }) => stack.call("GET", `/v1/uploads/${id}`)));
      const [winner, ...others] = uploads.sort((a, b) => a.status.localeCompare(b.status));
      expect(others).toMatchObject(
        Array(19).fill({
          status: "rejected",
          report: {
            findings: [
              {
                message: expect.stringContaining("already published"),
                hint: expect.stringMatching(/revision/),
              },
            ],
          },
        }),
      );
      expect(winner.status).toBe("published");
      expect((await stack.call("GET", "/v1/rulesets/game/1")).name).toBe(winner.report.manifest.name);
    },
  );

  test("an event that comes twice at once, and again later, is one upload", async () => {
    const stack = await newStack();
    await stack.addWebhook();
    const message = await stack.put("inbox/admin/game.twr", await game());
    await stack.ingest(message, message);
    await stack.ingest(message);
    expect(await statusesOf(stack)).toEqual(["published"]);
    expect(stack.queuedJobs()).toEqual(Array(3).fill(stack.queuedJobs()[0]));
  });

  test("an object that is overwritten before it is read gives two uploads, in whatever order the events come", async () => {
    const stack = await newStack();
    const messages = [
      await stack.put("inbox/admin/game.twr", await game()),
      await stack.put("inbox/admin/game.twr", await game({ revision: 2 })),
    ];
    for (const message of messages.reverse()) await stack.ingest(message);
    expect(await statusesOf(stack)).toEqual(["published", "published"]);
    expect((await stack.call("GET", "/v1/rulesets/game/latest")).revision).toBe(2);
  });

  test("a second file through one form is an upload of its own", async () => {
    const stack = await newStack();
    const { id, message } = await stack.send(await game());
    await stack.ingest(message);
    await stack.ingest(await stack.put(`inbox/admin/${id}`, Buffer.from("junk")));
    expect(await statusesOf(stack)).toEqual(["published", "rejected"]);
    expect((await stack.call("GET", `/v1/uploads/${id}`)).status).toBe("published");
  });

  test("s3:TestEvent and folder markers are acknowledged, and a bad message fails alone", async () => {
    const stack = await newStack();
    const testEvent = JSON.stringify({ Service: "Amazon S3", Event: "s3:TestEvent", Bucket: "inbox" });
    expect(
      await stack.ingest(testEvent, "not JSON", arrivalMessage({ key: "inbox/admin/", size: 0 })),
    ).toEqual({ batchItemFailures: [{ itemIdentifier: "message-1" }] });
    expect(await statusesOf(stack)).toEqual([]);
  });

  test("a dead letter becomes failed and a webhook, and can be retried", async () => {
    const stack = await newStack();
    await stack.addWebhook();
    const { id, message } = await stack.send(await game());
    await createDeadLetterHandler(stack.services)(sqsEvent(message));
    expect(await statusesOf(stack)).toEqual(["failed"]);
    expect(stack.logs).toContainEqual(["UploadFailed"]);

    expect((await stack.request("POST", `/v1/uploads/${id}/retry`, { key: ADMIN_KEY })).status).toBe(202);
    await stack.ingest(stack.services.ingestQueue.messages[0].body);
    await createDeadLetterHandler(stack.services)(sqsEvent(message));
    expect(await statusesOf(stack)).toEqual(["published"]);
    expect(stack.queuedJobs().map(({ event }) => event.type)).toEqual([
      "upload.failed",
      "ruleset.published",
      "ruleset.published",
    ]);
  });
});

describe("what is published", () => {
  test("the publisher comes from the key, whatever the name holds", async () => {
    const stack = await newStack();
    const key = await stack.addPublisher("ann");
    await stack.ingest(await stack.put("inbox/ann/old/Żółw + 100% (1).twr", await game()));
    expect((await stack.call("GET", "/v1/uploads", { key })).items).toMatchObject([
      { publisher: "ann", filename: "old/Żółw + 100% (1).twr", status: "published" },
    ]);
  });

  test("an object cannot take over another publisher's announced upload", async () => {
    const stack = await newStack();
    await stack.addPublisher("ann");
    const { id } = await stack.send(await game());
    await stack.ingest(await stack.put(`inbox/ann/${id}`, Buffer.from("junk")));
    expect((await stack.call("GET", `/v1/uploads/${id}`)).status).toBe("pending");
  });

  test("the same files packed again are a harmless duplicate", async () => {
    const stack = await newStack();
    const first = await stack.publish();
    expect(await stack.upload(await tar({ ".DS_Store": "", ...rulesetFiles() }))).toMatchObject({
      status: "published",
      report: { valid: true },
    });
    expect((await stack.call("GET", "/v1/rulesets/game/1")).md5).toBe(first.report.manifest.md5);
  });

  test("a rejected upload claims nothing, and boxes are owned version by version", async () => {
    const stack = await newStack();
    const key = await stack.addPublisher("ann");
    await stack.publish({ units: "<unit/>" });
    await stack.upload(zip(boxFiles()));
    expect((await stack.publish({}, key)).status).toBe("published");
    expect(codesOf((await stack.upload(zip(boxFiles()), key)).report)).toEqual(["upload.not-owner"]);
    expect((await stack.upload(zip(boxFiles((box) => (box.version = "B1"))), key)).status).toBe("published");
  });

  test("an object past the limit is rejected without being read", async () => {
    const stack = await newStack();
    await stack.addWebhook();
    await stack.ingest(
      arrivalMessage({ key: "inbox/admin/huge.twr", size: LIMITS.uploadBytes + 1, versionId: "v" }),
    );
    expect(stack.queuedJobs()[0].event).toMatchObject({
      type: "upload.rejected",
      data: { findings: [{ code: "archive.too-large" }] },
    });
  });

  slowTest("no item outgrows DynamoDB, and the manifest still has everything", async () => {
    const stack = await newStack();
    const long = "ż".repeat(500_000);
    expect(
      (
        await stack.publish({
          name: long,
          info: `<description>${long}</description><author>${long}</author>`,
        })
      ).status,
    ).toBe("published");
    expect((await stack.call("GET", "/v1/rulesets/game/1")).description).toBe(long);
    expect((await stack.publish({ uid: long, units: unit(`${long}.`).repeat(3) })).status).toBe("rejected");
  });

  test("a new revision's report and webhook say what changed, and which linked armies it touches", async () => {
    const stack = await newStack();
    await stack.publish({ units: UNITS + unit("old") + unit("same") });
    const link = async (name, units, size = 1000) =>
      (await stack.call("POST", "/v1/armies", { body: twa({ name, units, size }) })).id;
    const [dearer, broken] = [
      await link("Dearer", takeUnit("spears", 2)),
      await link("Broken", takeUnit("old")),
      await link("Same", takeUnit("same")),
    ];
    await stack.addWebhook();
    const { report } = await stack.publish({
      revision: 2,
      units: unit("spears", costs(6, 10)) + unit("same"),
    });
    expect(report.changes.counts).toMatchObject({ removed: 2, repriced: 1 });
    expect(report.impact.checked).toBe(3);
    expect(report.impact.armies.toSorted((a, b) => a.name.localeCompare(b.name))).toEqual([
      {
        id: broken,
        name: "Broken",
        before: { revision: 1, points: 0, valid: true },
        after: { revision: 2, valid: false },
        reasons: ['New error: The ruleset has no unit with the uid "old".'],
      },
      {
        id: dearer,
        name: "Dearer",
        before: { revision: 1, points: 25, valid: true },
        after: { revision: 2, points: 26, valid: true },
        reasons: [],
      },
    ]);
    expect(stack.queuedJobs()[0].event.data).toMatchObject({
      changes: report.changes,
      summary: { warnings: 2 },
      counts: { units: 2 },
    });
  });
});
