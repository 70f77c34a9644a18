import { checkArmy, checkFile, readArmy } from "#core/index.ts";
import { type Files, folder } from "./archives.ts";

const element =
  (tag) =>
  (uid, inner = "", attributes = "") =>
    `<${tag} ${attributes}>\n<uid>${uid}</uid>\n<name>${uid.toUpperCase()}</name>\n${inner}</${tag}>\n`;

export const unit = element("unit");
export const option = element("bonus");
export const group = element("bonuses");
export const costs = (base, perModel = 0) =>
  `<baseCost>${base}</baseCost><costPerUnit>${perModel}</costPerUnit>`;
export const fields = (values) =>
  `<extraFields>${Object.entries(values)
    .map(([name, value]) => `<field><name>${name}</name><value>${value}</value></field>`)
    .join("")}</extraFields>`;

export const UNITS = unit(
  "spears",
  costs(5, 10) + fields({ Move: 4 }) + option("shields", costs(0, 1), 'maxCount="1"'),
);

/** The files of a small faultless ruleset. Each setting replaces one part of it. */
export function rulesetFiles({
  uid = "game",
  revision = 1,
  name = "Game",
  units = UNITS,
  info = "",
  listed = "",
  validator,
  display,
  files = {},
}: Record<string, unknown> & { files?: Files } = {}): Files {
  const scripts = (list, title, path, source) =>
    source === undefined ? "" : `<${list}><file><name>${title}</name><path>${path}</path></file></${list}>`;
  return {
    "info.xml": `<?xml version="1.0" encoding="utf-8"?>
<ruleset xmlns="armycalc" version="2.0">
<uid>${uid}</uid>
<revision>${revision}</revision>
<name>${name}</name>
${info}<displayFields><field><name>Move</name><default>-</default></field></displayFields>
<files><units><file><path>units.xml</path></file></units><media>media</media>
${scripts("validators", "Rules", "rules.lua", validator)}${scripts("displays", "Sheet", "sheet.lua", display)}${listed}</files>
</ruleset>`,
    "units.xml": `<?xml version="1.0" encoding="utf-8"?>\n<units xmlns="armycalc" version="2.0">\n${units}</units>`,
    ...(validator && { "rules.lua": validator }),
    ...(display && { "sheet.lua": display }),
    ...files,
  } as Files;
}

export const checkRuleset = (settings = {}, options = {}) =>
  checkFile("game", folder(rulesetFiles(settings)), options);

const picker =
  (tag) =>
  (uid, count?, inner = "") =>
    `<${tag}>\n<uid>${uid}</uid>\n${count === undefined ? "" : `<count>${count}</count>\n`}${inner}</${tag}>\n`;

export const takeUnit = picker("unit");
export const take = picker("bonus");
export const takeGroup = (uid, inner) => picker("bonuses")(uid, 1, inner);

export function twa({
  units = takeUnit("spears", 2),
  uid = "game",
  revision = 1,
  name = "Host",
  size = 1000,
  claims = "",
} = {}) {
  return `<?xml version="1.0" encoding="utf-8"?>
<army version="2.0">
<ruleset><uid>${uid}</uid><revision>${revision}</revision>${claims}</ruleset>
<name>${name}</name>
<size>${size}</size>
<units>
${units}</units>
</army>`;
}

/** Checks an army, given as text or as settings for `twa`, against a ruleset made from `settings`. */
export async function judge(army = {}, settings = {}, options = {}) {
  const { report, contents } = await checkRuleset(settings, { trial: false });
  if (!report.valid) throw new Error(`The fixture is broken: ${report.findings[0].message}`);
  const bytes = Buffer.from(typeof army === "string" || army instanceof Uint8Array ? army : twa(army));
  return {
    ...(await checkArmy(readArmy("army.twa", bytes), contents.ruleset, options)),
    media: contents.media,
  };
}

export const codesOf = ({ findings }) => findings.map(({ code }) => code);

export const gameFile = (...rules) => ({ "muster-game.json": JSON.stringify({ rules }) });
