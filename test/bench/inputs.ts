import { checkPath } from "#cli/input.ts";
import { evaluate, playableFactions, unitOffer } from "#core/browser.ts";
import { forFaction } from "#core/host/models.ts";
import { tarGz } from "#test/archives.ts";
import { ROOT } from "#test/command.ts";
import { take, takeUnit, twa } from "#test/rulesets.ts";

const { contents } = await checkPath(`${ROOT}examples/ruleset`);
const FILES = Object.fromEntries(contents.files);
const text = (path) => Buffer.from(FILES[path]).toString();

/** The example ruleset under another uid, with its units copied until its XML has so many megabytes. */
export function rulesetOf(uid, megabytes, { revision = 1, validator = text("scripts/standard.lua") } = {}) {
  const xml = text("units/marshfolk.xml");
  const units = xml.slice(xml.indexOf("<unit "), xml.lastIndexOf("</units>"));
  const copies = Array.from({ length: Math.round((megabytes * 1e6) / units.length) }, (_, copy) =>
    units.replace(/<\/(uid|description)>/g, `-${copy}$&`),
  );
  return tarGz({
    ...FILES,
    "info.xml": text("info.xml")
      .replace("saltmarsh-skirmish", uid)
      .replace("<revision>1", `<revision>${revision}`),
    "units/marshfolk.xml": xml.replace("</units>", `${copies.join("")}</units>`),
    "scripts/standard.lua": validator,
  });
}

export const VALIDATOR = text("scripts/standard.lua");

/** The example's units in turn, each with the first two options that stand outside its groups. */
export function armyOf(uid, count, name = "Benchmark") {
  const picks = contents.ruleset.units.map((unit) => {
    const options = unit.options.filter(({ kind }) => kind === "option").slice(0, 2);
    return takeUnit(unit.uid, unit.minCount, options.map((option) => take(option.uid, 1)).join(""));
  });
  return twa({
    uid,
    name,
    size: 1_000_000,
    units: Array.from({ length: count }, (_, index) => picks[index % picks.length]).join(""),
  });
}

/** The units of a game's first faction in turn, each as the builder would add it. */
export function factionArmy(whole, count) {
  const [faction] = playableFactions(whole);
  const ruleset = forFaction(whole, faction);
  const empty = evaluate({ faction: faction.id, units: [] }, ruleset);
  const units = Array.from(
    { length: count },
    (_, index) => unitOffer(empty, ruleset.units[index % ruleset.units.length]).start,
  );
  return JSON.stringify({ ruleset: { uid: ruleset.uid }, faction: faction.id, size: 9000, units });
}
