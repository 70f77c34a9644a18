// What the builder's logic needs of a browser and of a server, for tests that have neither.

import { onTestFinished, vi } from "vitest";
import { evaluate, offersOf, unitOffer, unitsByUid } from "#core/browser.ts";
import { nodeRunner } from "#core/lua/node-runner.ts";
import { addUnit, armyFrom, selectionFor, settled } from "../../packages/web/src/builder/army.ts";
import { LoadedRuleset } from "../../packages/web/src/builder/rules.ts";
import { Workbench } from "../../packages/web/src/builder/workbench.ts";
import { zip } from "./archives.ts";
import { checkSheets, sheetFiles } from "./sheets.ts";
import { MEMORY_STACKS, PUBLIC_URL } from "./stack.ts";

export const UNITS = `Unit,Group,Option,Category,Points,Per model,Min,Max,Max points,Default,Joins
Captain,,,Leaders,50,,,,,,Core
,Weapon,,,,,1,1,,,
,Weapon,Staff,,,,,,,yes,
,Weapon,Sabre,,10,,,,,,
,Charms,,,,,,,25,,
,Charms,Ring,,15,,,,,,
,Charms,Coal,,20,,,,,,
Guard,,,Core,,9,5,15,,,
,Arms,,,,,models,models,,,
,Arms,Pike,,,,,models,,yes,
,Arms,Crossbow,,3,,,1 per 3 models,,,
,,Banner,,10,,,,,,
,,Horn,,5,,,2,,,
`;

export const FACTION_FILES = {
  "factions.csv": "Faction,Based on,Allies\nPilgrims,Guild,\nGuild,,Reavers\nReavers,,\n",
  "units.csv": `Unit,Option,Faction,Points
Drovers,,Guild,10
,Slings,,1
Walkers,,Pilgrims,20
Raiders,,Reavers,30
`,
};

const filesOf = (files, revision) => ({
  "game.csv": `Setting,Value\nName,Game\nRevision,${revision}\nArmy name,Host\nArmy size,200\n`,
  "units.csv": UNITS,
  ...files,
});

export async function gameOf(files = {}, revision = 1) {
  const { report, contents } = await checkSheets(filesOf(files, revision), { trial: false });
  if (!report.valid) throw new Error(`The fixture is broken: ${report.findings[0].message}`);
  return contents.ruleset;
}

export const treeOf = (army, ruleset) => evaluate(selectionFor(army), ruleset);

/** An army to which a player has added these units. */
export const armyOf = (ruleset, ...uids) =>
  uids.reduce(
    (army, uid) => {
      const next = addUnit(army, unitOffer(treeOf(army, ruleset), unitsByUid(ruleset).get(uid)).start);
      return settled(next, treeOf(next, ruleset));
    },
    armyFrom({ units: [] }, ruleset),
  );

/** One of a unit's options or groups, at any depth of groups. */
export function offerOf(tree, unit, name) {
  const all = (offers) => offers.flatMap((offer) => [offer, ...all(offer.offers ?? [])]);
  return all(offersOf(tree, unit)).find((offer) => offer.name === name);
}

export const takenBy = ({ options }) => options.map(({ name, count }) => `${count} ${name}`);

function stubGlobals(globals) {
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  onTestFinished(() => void vi.unstubAllGlobals());
}

/** An empty browser, until the test ends. Its storage holds `room` characters of values, unless it `isForbidden`. */
export function newDevice() {
  const device = { room: Number.POSITIVE_INFINITY, isForbidden: false };
  const used = () => Object.values(localStorage).join("").length;
  const localStorage = Object.create({
    getItem: (key) => localStorage[key] ?? null,
    setItem(key, text) {
      if (used() - (localStorage[key] ?? "").length + text.length > device.room)
        throw new DOMException("The storage is full.", "QuotaExceededError");
      localStorage[key] = text;
    },
    removeItem: (key) => void delete localStorage[key],
  });
  const events = new EventTarget();
  const history = { state: null, replaceState: (state) => Object.assign(history, { state }) };
  stubGlobals({
    window: globalThis,
    localStorage,
    history,
    navigator: {},
    location: new URL("/build/game", PUBLIC_URL),
    addEventListener: events.addEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
  });
  Object.defineProperty(globalThis, "localStorage", {
    configurable: true,
    get() {
      if (device.isForbidden) throw new DOMException("Storage is forbidden.", "SecurityError");
      return localStorage;
    },
  });
  return Object.assign(device, { fill: () => Object.assign(device, { room: used() }) });
}

/** Until the test ends, `fetch` reaches a stack that hosts a revision of the game for each of these sets of sheets. */
export async function hosting(...revisions) {
  const stack = await MEMORY_STACKS.stack();
  for (const [at, files] of revisions.entries()) {
    const { status, report } = await stack.upload(zip(sheetFiles(filesOf(files, at + 1))));
    if (status !== "published") throw new Error(`The fixture is broken: ${report.findings[0].message}`);
  }
  stubGlobals({ fetch: (path, init = {}) => stack.request(init.method ?? "GET", path, init) });
  return stack;
}

/** On the first revision that is hosted. */
export async function benchOf(selection = { units: [] }) {
  const uids = selection.units.map(({ uid }) => uid);
  const rules = await LoadedRuleset.open("game", 1, uids, "", selection.faction);
  return new Workbench(armyFrom(selection, rules.ruleset.value), rules, nodeRunner);
}
