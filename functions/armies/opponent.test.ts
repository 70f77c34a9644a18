import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { FORMAT_NAMES } from "#core/host/markup.ts";
import { decodeArmy, selectionOf } from "#core/index.ts";
import { zip } from "#test/archives.ts";
import { ROOT } from "#test/command.ts";
import { muster } from "#test/in-process.ts";
import { pdfPages } from "#test/pdf.ts";
import { codesOf } from "#test/rulesets.ts";
import { sheetFiles, warsFiles } from "#test/sheets.ts";
import { startStacks } from "#test/stack.ts";

const stacks = await startStacks();
afterAll(stacks.stop);
const { upload, call, request } = await stacks.stack();
await upload(await zip(warsFiles()));

const armyWith = (charms, notes?) =>
  JSON.stringify({
    name: "Host",
    size: 300,
    ruleset: { uid: "ember-road-wars", revision: 1 },
    faction: "caravan-guild",
    units: [
      { uid: "caravan-master", joins: 1, nickname: "Odile", notes, options: [{ uid: "sabre" }, ...charms] },
      { uid: "drovers", count: 20 },
      { uid: "outriders", count: 3 },
    ],
  });
const WHOLE = armyWith([{ uid: "salt-ring" }], "Feint left");
const HIDDEN = /salt.ring|ward\b|feint|first wound/i;
const rendered = (body, query) => request("POST", `/v1/armies/render?${query}`, { body });
const bytesOf = async (response) => Buffer.from(await (await response).arrayBuffer());

test.each(FORMAT_NAMES)("as %s, it is the same whatever was hidden", async (format) => {
  const [one, other] = await Promise.all(
    [WHOLE, armyWith([{ uid: "banked-coal" }])].map(async (body) => {
      const response = await rendered(body, `format=${format}&for=opponent`);
      expect(response.status).toBe(200);
      const bytes = await bytesOf(response);
      const isPdf = response.headers.get("content-type") === "application/pdf";
      return isPdf ? (await pdfPages(bytes)).join("\n") : bytes.toString("latin1");
    }),
  );
  expect(one).toBe(other);
});

test("it keeps what is open, and is priced but never valid", async () => {
  const whole = await (await rendered(WHOLE, "format=json")).json();
  const theirs = await (await rendered(WHOLE, "format=json&for=opponent")).json();
  expect([whole.valid, theirs.valid, codesOf(theirs)]).toEqual([true, false, ["army.for-opponent"]]);
  expect(theirs.army.points).toBe(whole.army.points - 15);
  expect(await (await rendered(WHOLE, "format=text")).text()).toMatch(HIDDEN);
  const text = await (await rendered(WHOLE, "format=text&for=opponent")).text();
  expect(text).toMatch(/For the opponent.*Odile.*Sabre/s);
  expect(text).not.toMatch(HIDDEN);
  const body = await bytesOf(rendered(WHOLE, "format=twa&for=opponent"));
  expect(codesOf(await call("POST", "/v1/armies/validate", { body }))).toEqual(["army.for-opponent"]);
});

test("a link leads on to an address that holds nothing of the whole list, and that cannot be worked out", async () => {
  const [{ id, url }, again] = await Promise.all(
    [1, 2].map(() => call("POST", "/v1/armies", { body: WHOLE })),
  );
  expect(again.id).not.toBe(id);
  expect(await (await request("GET", url)).text()).toContain(`${url}?for=opponent`);
  const response = await request("GET", `${url}?for=opponent&paper=letter`);
  const location = new URL(response.headers.get("location"));
  expect([response.status, [...location.searchParams.keys()]]).toEqual([303, ["twa", "paper"]]);
  const held = JSON.stringify(selectionOf(decodeArmy("army", location.searchParams.get("twa"))));
  const page = await (await request("GET", location.href)).text();
  expect([HIDDEN.test(held), HIDDEN.test(page), page.includes(id)]).toEqual([false, false, false]);
});

test("a secret group hides all under it, even what is compulsory", async () => {
  const units = "Unit,Group,Option,Points,Min,Secret\nSpy,,,10,,\n,Orders,,,1,yes\n,Orders,Sabotage,5,1,\n";
  await upload(await zip(sheetFiles({ "units.csv": units })));
  const body = JSON.stringify({ ruleset: { uid: "game" }, units: [{ uid: "spy" }] });
  expect(await (await rendered(body, "format=text")).text()).toContain("Sabotage");
  expect(await (await rendered(body, "format=text&for=opponent")).text()).not.toMatch(/Sabotage|Orders|15/);
});

test("the command writes it, never over the whole list, and exits by the whole list's verdict", async () => {
  const folder = await mkdtemp(`${tmpdir()}/muster-`);
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = `${folder}/host.twa`;
  await writeFile(path, WHOLE);
  const words = ["render", path, "--ruleset", `${ROOT}examples/sheets`, "--for-opponent"];
  const { status, stdout } = await muster([...words, "--format", "text"]);
  expect([status, HIDDEN.test(stdout), stdout.includes("For the opponent")]).toEqual([0, false, true]);
  expect((await muster([...words, "-o", path])).status).toBe(2);
  expect(await readFile(path, "utf8")).toBe(WHOLE);
});
