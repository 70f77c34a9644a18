import { afterAll, describe, expect, test } from "vitest";
import { createIngestHandler } from "#functions/pipeline/ingest.ts";
import { signedTable } from "#functions/stores/signed-stores.ts";
import { deliveryIdOf } from "#functions/webhooks/job.ts";
import { tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { sqsEvent } from "#test/events.ts";
import { failing } from "#test/failing.ts";
import { PICTURE } from "#test/pictures.ts";
import { codesOf, rulesetFiles, twa, UNITS, unit } from "#test/rulesets.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";

const sweeps = await startStacks(signedTable);
afterAll(sweeps.stop);

const game = (settings = {}) => tarGz(rulesetFiles(settings));
const statusesOf = async ({ call }, key = ADMIN_KEY) =>
  (await call("GET", "/v1/uploads", { key })).items.map(({ status }) => status).sort();
const revisionsOf = async ({ call }, path = "/v1/rulesets/game") =>
  (await call("GET", path)).items?.map(({ revision, version }) => revision ?? version) ?? [];

describe("nothing is lost", () => {
  const pictured = {
    revision: 2,
    units: UNITS + unit("new", "<thumbnail>a.png</thumbnail>"),
    files: { "media/a.png": PICTURE },
  };
  const SCENARIOS = [
    ["a new revision", async (stack) => stack.send(await game(pictured)), "ruleset.published", [2, 1]],
    [
      "a changed file under a spent revision",
      async (stack) => stack.send(await game({ name: "Changed" })),
      "ruleset.rejected",
      [1],
    ],
    [
      "a box put straight into the bucket",
      async (stack) => ({ message: await stack.put("inbox/admin/a box.zip", zip(boxFiles())) }),
      "box.published",
      [1],
    ],
    ["a file that is no archive", (stack) => stack.send(Buffer.from("hello")), "upload.rejected", [1]],
  ];

  describe.each(["before", "after"])("when each store call in turn fails %s it takes effect", (when) => {
    test.each(SCENARIOS)("%s", async (_, begin, type, revisions) => {
      for (let failAt = 0; ; failAt++) {
        const stack = await sweeps.stack();
        await stack.publish();
        await stack.call("POST", "/v1/armies", { body: twa() });
        await stack.addWebhook();
        const { message } = await begin(stack);
        const { counter, services } = failing(stack, failAt, when);
        const { batchItemFailures } = await createIngestHandler(services)(sqsEvent(message));
        if (counter.calls <= failAt) return expect(failAt).toBeGreaterThan(6);
        // Only the failure to load the revision before is let pass.
        const wasLetPass = stack.logs.some(
          ([message]) => message === "An earlier revision could not be loaded",
        );
        expect(batchItemFailures, `call ${failAt}`).toEqual(
          wasLetPass ? [] : [{ itemIdentifier: "message-0" }],
        );
        expect(await stack.ingest(message)).toEqual({ batchItemFailures: [] });

        const status = type.split(".")[1];
        const jobs = stack.queuedJobs();
        expect(await statusesOf(stack), `call ${failAt}`).toEqual(["published", status]);
        expect(await revisionsOf(stack)).toEqual(revisions);
        expect(await revisionsOf(stack, "/v1/boxes")).toEqual(type === "box.published" ? ["A1"] : []);
        expect(new Set(jobs.map((job) => `${job.event.type} ${deliveryIdOf(job)}`))).toEqual(
          new Set([`${type} ${deliveryIdOf(jobs[0])}`]),
        );
        const { report } = await stack.call("GET", `/v1/uploads/${jobs[0].event.data.uploadId}`);
        expect(codesOf(report)).not.toContain("upload.duplicate");
        const thumbnails = report.manifest?.thumbnails ?? [];
        expect(thumbnails.length > 0).toBe(status === "published");
        for (const { path } of thumbnails) expect(await stack.services.assets.get(path)).toBeDefined();
      }
    });
  });
});
