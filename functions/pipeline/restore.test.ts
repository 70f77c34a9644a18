import { afterAll, describe, expect, test, vi } from "vitest";
import { mediaRoutes } from "#cli/local/blob-routes.ts";
import { tar, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { codesOf, rulesetFiles, twa } from "#test/rulesets.ts";
import { startStacks } from "#test/stack.ts";

const { stack: newStack, stop } = await startStacks();
afterAll(stop);

const BOX = { kind: "box", name: "18T", version: "A1" };
const PATHS = { manifest: "", download: "/download", ruleset: "/units" };

describe.each(Object.entries(PATHS))("a ruleset's %s", (blob, suffix) => {
  const path = `/v1/rulesets/game/1${suffix}`;

  test.each(["altered", "missing"])("is not served when %s, and comes back with its file", async (how) => {
    const stack = await newStack();
    await stack.publish();
    const before = await (await stack.request("GET", path)).text();
    const key = await stack.damage(blob);
    if (how === "missing") await stack.lose(key);
    expect((await stack.request("GET", path)).status).toBe(500);
    expect(codesOf((await stack.publish()).report)).toContain("upload.restored");
    expect(await (await stack.request("GET", path)).text()).toBe(before);
  });
});

test("another packing of the same files restores a manifest with the published MD5", async () => {
  const stack = await newStack();
  const { report } = await stack.publish();
  await stack.damage("manifest");
  await stack.upload(await tar(rulesetFiles()));
  expect(await stack.call("GET", "/v1/rulesets/game/1")).toEqual(report.manifest);
});

test("a blob that another release wrote differently is replaced", async () => {
  const stack = await newStack();
  await stack.upload(zip(boxFiles()));
  const { catalogue } = stack.services;
  const { assets } = await catalogue.revision(BOX);
  await catalogue.relink(BOX, { ...assets, manifest: { key: `manifests/${"0".repeat(64)}`, bytes: 1 } });
  await stack.upload(zip(boxFiles()));
  expect((await stack.call("GET", "/v1/boxes/18T/A1")).bname).toBe("18T");
});

test("nobody is redirected to an altered download, nor given an altered picture", async () => {
  const stack = await newStack();
  const { report } = await stack.upload(zip(boxFiles()));
  const { assets } = stack.services;
  const picture = report.manifest.thumbnails[0].path;
  const statuses = async () => [
    (await stack.request("GET", "/v1/boxes/18T/A1/download")).status,
    (await mediaRoutes(assets).request(picture.replace("media", ""))).status,
  ];
  for (const key of [await stack.damage("download", BOX), picture])
    await assets.put(key, Buffer.alloc(4_000_000));
  expect(await statuses()).toEqual([500, 500]);
  await stack.upload(zip(boxFiles()));
  expect(await statuses()).toEqual([200, 200]);
});

describe("when an earlier revision cannot be loaded", () => {
  test("a box is published without a comparison", async () => {
    const stack = await newStack();
    await stack.upload(zip(boxFiles()));
    await stack.lose(await stack.damage("manifest", BOX));
    const { status, report } = await stack.upload(zip(boxFiles((box) => (box.version = "A2"))));
    expect([status, report.changes]).toEqual(["published", undefined]);
    expect(report.findings.at(-1).message).toBe("Version A1 could not be loaded, so no comparison was made.");
  });

  test("the links to it are not counted as tried", async () => {
    const stack = await newStack();
    for (const revision of [1, 2]) {
      await stack.publish({ revision });
      await stack.call("POST", "/v1/armies", { body: twa({ revision }) });
    }
    const { rulesets } = stack.services;
    const load = rulesets.load.bind(rulesets);
    vi.spyOn(rulesets, "load").mockImplementation((revision) =>
      revision.version === "1" ? Promise.reject(new Error("AccessDenied")) : load(revision),
    );
    expect((await stack.publish({ revision: 3 })).report).toMatchObject({
      valid: true,
      findings: [{ code: "upload.not-compared" }],
      changes: { from: 2 },
      impact: { checked: 1 },
    });
  });
});
