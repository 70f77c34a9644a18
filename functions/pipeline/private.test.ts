// What is not published stays private, and what is purged stays purged.

import { gunzipSync } from "node:zlib";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { digestOf } from "#core/archive/file-tree.ts";
import { listEntries } from "#core/archive/open.ts";
import { Findings } from "#core/findings/findings.ts";
import { md5 } from "#core/hash.ts";
import { checkFile, pack } from "#core/index.ts";
import { folder, renamed, tarGz, zip } from "#test/archives.ts";
import { boxFiles } from "#test/boxes.ts";
import { sqsEvent } from "#test/events.ts";
import { codesOf, rulesetFiles, twa } from "#test/rulesets.ts";
import { sheetFiles } from "#test/sheets.ts";
import { slowTest } from "#test/slow.ts";
import { ADMIN_KEY, startStacks } from "#test/stack.ts";
import { RecordType } from "../stores/format.ts";
import { signedTable } from "../stores/signed-stores.ts";
import { createDeadLetterHandler } from "./dead-letter.ts";

const { stack: newStack, stop } = await startStacks(signedTable);
afterAll(stop);
const admin = { key: ADMIN_KEY };

const box = (version, edit = {}) => zip(boxFiles((control) => Object.assign(control, { version, ...edit })));
const namesIn = async (bytes) =>
  (await listEntries(new Uint8Array(bytes), new Findings())).entries.map(({ name }) =>
    name.split("/").at(-1),
  );
const picturesOf = ({ report: { manifest } }) => [...manifest.sheets, ...manifest.thumbnails];
const storedOf = async ({ services }, upload) =>
  (await Promise.all(picturesOf(upload).map(({ path }) => services.assets.get(path)))).filter(Boolean).length;
const purge = (stack, version) => stack.request("DELETE", `/v1/boxes/18T/${version}?purge=true`, admin);

describe("only what a game uses is published", () => {
  const BESIDE = {
    "contract.pdf": "Signed",
    "notes/e-mails.txt": "a@example.test",
    "README.md": "Read me",
    LICENCE: "Free",
    "rules.pdf": "How to play",
    "muster.json": '{"include":["rules.pdf"]}',
  };
  const inBox = renamed(BESIDE, (name) => `board18-18T-A1/${name}`);

  test.each([
    ["a .twr", () => tarGz(rulesetFiles({ files: BESIDE })), "rulesets/game/1"],
    ["sheets", () => zip(sheetFiles(BESIDE)), "rulesets/game/1"],
    ["a box", () => zip({ ...boxFiles(), ...inBox }), "boxes/18T/A1"],
  ])("of %s, by the server and by pack, and the report names the rest", async (_, make, path) => {
    const [stack, bytes] = [await newStack(), await make()];
    const { report } = await stack.upload(bytes);
    expect(report.findings.map(({ file }) => file).sort()).toEqual(["contract.pdf", "notes/e-mails.txt"]);
    const download = await (await stack.request("GET", `/v1/${path}/download`)).arrayBuffer();
    for (const packed of [download, await pack((await checkFile("game", bytes)).contents)]) {
      const names = await namesIn(packed);
      expect(Object.keys(BESIDE).filter((name) => names.includes(name.split("/").at(-1)))).toEqual(
        Object.keys(BESIDE).slice(2),
      );
    }
    expect(await (await stack.request("GET", `/${path}/report`)).text()).not.toContain("contract");
  });

  test.each([
    ["beside its folder", { ...renamed(rulesetFiles(), (name) => `game/${name}`), "contract.txt": "SECRET" }],
    ["in a tool's folder", rulesetFiles({ files: { ".git/config": "SECRET" } })],
  ])("nor what lies %s, and an army may name either file's MD5", async (_, files) => {
    const [stack, bytes] = [await newStack(), zip(files, { level: 0 })];
    await stack.upload(bytes);
    const download = Buffer.from(
      await (await stack.request("GET", "/v1/rulesets/game/1/download")).arrayBuffer(),
    );
    expect([download.includes("SECRET"), await namesIn(download)]).toEqual([
      false,
      ["info.xml", "units.xml"],
    ]);
    for (const file of [bytes, download]) {
      const body = twa({ claims: `<filemd5>${md5(file)}</filemd5>` });
      expect(codesOf(await stack.call("POST", "/v1/armies/validate", { body }))).toEqual([]);
    }
  });

  test("nor a document that may be a contract, a namesake of what is included, or a private sheet's name or cells", async () => {
    const stack = await newStack();
    const files = {
      "LICENSE.docx": "SECRET",
      "private/rules.pdf": "SECRET",
      "muster.json": '{"include":["rules.pdf"],"ignore":["SECRET/"]}',
      "SECRET.csv": "Name,E-mail\nA,b",
      "units.csv": "Unit,Points,Picture,#Own\nA,1,absent.png,SECRET",
    };
    expect((await stack.upload(zip(sheetFiles(files)))).status).toBe("published");
    const download = await (await stack.request("GET", "/v1/rulesets/game/1/download")).arrayBuffer();
    expect(await namesIn(download)).toEqual(["info.xml", "muster.json", "units.xml"]);
    expect(gunzipSync(download).includes("SECRET")).toBe(false);
    expect(await (await stack.request("GET", "/rulesets/game/1/report")).text()).not.toContain("SECRET");
  });

  test("a revision that was stored with its unused files is still the same when they come again", async () => {
    const [stack, files] = [await newStack(), rulesetFiles({ files: { "notes.txt": "" } })];
    await stack.publish();
    const digest = digestOf(folder(files).map(({ name, bytes }) => [name, bytes]));
    await stack.table.update(
      new RecordType("revision"),
      { pk: "ruleset#game", sk: "1" },
      { set: { digest } },
    );
    expect(codesOf((await stack.upload(await tarGz(files))).report)).toContain("upload.duplicate");
  });
});

test.each(["rejected", "checked"])(
  "the pictures and the packed box of a %s upload need its publisher's key, and expire",
  async (status) => {
    const stack = await newStack();
    const [ann, bob] = [await stack.addPublisher("ann"), await stack.addPublisher("bob")];
    const upload = async () => {
      const json = { filename: "box.zip", dryRun: status === "checked" };
      const { id, fields } = await stack.call("POST", "/v1/uploads", { key: ann, json });
      await stack.ingest(await stack.put(fields.key, box("A1", status === "rejected" && { tray: [{}] })));
      return stack.call("GET", `/v1/uploads/${id}`);
    };
    const [first, second] = [await upload(), await upload()];
    const statusOf = async (of, key) => {
      const paths = [picturesOf(of)[0].url, `/v1/uploads/${of.id}/download`];
      const [picture, packed] = await Promise.all(paths.map((path) => stack.request("GET", path, { key })));
      expect(packed.status).toBe(picture.status);
      if (packed.ok) expect(await namesIn(await packed.arrayBuffer())).toContain("18T-A1.json");
      return picture.status;
    };
    expect([first.status, await storedOf(stack, first)]).toEqual([status, 0]);
    expect(await Promise.all([undefined, bob, ann, ADMIN_KEY].map((key) => statusOf(first, key)))).toEqual([
      401, 403, 200, 200,
    ]);
    await stack.request("DELETE", `/v1/uploads/${first.id}/media`, admin);
    expect([await statusOf(first, ann), await statusOf(second, ann)]).toEqual([404, 200]);
    expect(await stack.services.assets.get(`trials/${first.id}/box.zip`)).toBeUndefined();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 7.1 * 86_400_000 });
    onTestFinished(() => vi.useRealTimers());
    expect(await statusOf(second, ann)).toBe(404);
  },
);

describe("a purge", () => {
  /** Runs `other` once, just before or after the first call of a store's method. */
  function interleave(store, method, when, other) {
    const real = store[method].bind(store);
    let running = false;
    vi.spyOn(store, method).mockImplementation(async (...given) => {
      if (running) return real(...given);
      running = true;
      if (when === "before") await other();
      const result = await real(...given);
      if (when === "after") await other();
      return result;
    });
  }

  test("is not undone by the same upload, or by storing its blobs again", async () => {
    const stack = await newStack();
    const upload = await stack.upload(box("A1"));
    const [{ path }] = picturesOf(upload);
    const body = await stack.services.assets.get(path);
    await purge(stack, "A1");
    await stack.upload(box("A1"));
    expect((await stack.request("PUT", `/v1/store/blobs?key=${path}`, { ...admin, body })).status).toBe(410);
    expect(await storedOf(stack, upload)).toBe(0);
  });

  test("holds against an upload of the same files that was already under way", async () => {
    const stack = await newStack();
    const upload = await stack.upload(box("A1"));
    interleave(stack.services.catalogue, "revision", "after", () => purge(stack, "A1"));
    await stack.upload(box("A1"));
    const { assets } = await stack.services.catalogue.revision({ kind: "box", name: "18T", version: "A1" });
    expect([await storedOf(stack, upload), await stack.services.assets.get(assets.download.key)]).toEqual([
      0,
      undefined,
    ]);
  });

  slowTest("takes no picture from a version that is published at the same time", async () => {
    for (const isDuringPurge of [true, false]) {
      const stack = await newStack();
      const upload = await stack.upload(box("A1"));
      const [purging, uploading] = [() => purge(stack, "A1"), () => stack.upload(box("A2"))];
      if (isDuringPurge) interleave(stack.services.catalogue, "everything", "after", uploading);
      else interleave(stack.services.catalogue, "commit", "before", purging);
      await (isDuringPurge ? purging() : uploading());
      expect(await storedOf(stack, upload)).toBe(picturesOf(upload).length);
    }
  });

  test("comes along with an import, to a server that has the same revision", async () => {
    const [purged, other] = [await newStack(), await newStack()];
    const [upload] = [await purged.upload(box("A1")), await other.upload(box("A1"))];
    await purge(purged, "A1");
    const items = (await purged.call("GET", "/v1/store/items", admin)).items.filter(
      ({ pk }) => pk.S === "box#18T",
    );
    await other.call("POST", "/v1/store/items", { ...admin, json: { items } });
    expect([(await other.request("GET", "/v1/boxes/18T/A1")).status, await storedOf(other, upload)]).toEqual([
      404, 0,
    ]);
  });

  test("is done though its own manifest and another's are lost", async () => {
    const stack = await newStack();
    const upload = await stack.upload(box("A1"));
    await stack.publish();
    await stack.damage("manifest");
    await stack.damage("manifest", { kind: "box", name: "18T", version: "A1" });
    expect([(await purge(stack, "A1")).status, await storedOf(stack, upload)]).toEqual([204, 0]);
  });
});

test("an upload whose revision is live is never said to have failed", async () => {
  const stack = await newStack();
  await stack.addWebhook();
  const { id, message } = await stack.send(await tarGz(rulesetFiles()));
  vi.spyOn(stack.services.uploads, "conclude").mockRejectedValueOnce(new Error("ThrottlingException"));
  await stack.ingest(message);
  await createDeadLetterHandler(stack.services)(sqsEvent(message));
  expect(await stack.call("GET", `/v1/uploads/${id}`)).toMatchObject({
    status: "published",
    report: { valid: true },
  });
  expect(stack.queuedJobs().map(({ event }) => event.type)).toEqual(["ruleset.published"]);
});
