// Makes the elements of info.xml from the settings, and the scripts that join the rules to the author's validators.

import { cleanPath } from "../../archive/clean-path.ts";
import type { FileTree } from "../../archive/file-tree.ts";
import { baseName } from "../../archive/paths.ts";
import type { Findings } from "../../findings/findings.ts";
import { luaString } from "../../lua/literal.ts";
import { digitsIn } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import type { NumberKind } from "../../text/numbers.ts";
import type { Spot } from "../../text/source.ts";
import { quote } from "../../text/wording.ts";
import type { XmlElement } from "../../xml/element.ts";
import { madeElement } from "../../xml/write.ts";
import { REVISION, SIZE } from "../ruleset/numbers.ts";
import { idOf } from "./ids.ts";
import { SETTINGS, type Setting, type SettingName, type Settings } from "./settings.ts";

export const UNITS_FILE: string = "units.xml";
export const MEDIA_FOLDER: string = "media";
export const NO_VALUE: string = "-";
/** Found without being named in a setting. */
const USUAL_VALIDATORS: readonly string[] = ["validator.lua", "scripts/validator.lua"];

/** What is laid over a spreadsheet's own settings. */
export interface Details {
  readonly uid?: string;
  readonly revision?: number;
  readonly name?: string;
}

export interface Game {
  readonly settings: Settings;
  readonly details: Details;
  /** The name of the file or the folder, for a game that has none. */
  readonly title: string;
  readonly stats: ReadonlyMap<string, Cell>;
  /** The source of the compiled rules. */
  readonly rules: string | undefined;
  readonly tree: FileTree;
  /** Where to point for what no cell says. */
  readonly at: Spot;
}

export function infoOf(game: Game, findings: Findings): { root: XmlElement; scripts: Map<string, string> } {
  const { settings, details, title, at } = game;
  const cellOf = (name: SettingName): Cell | undefined => settings[name]?.[0]?.value;
  const text = (tag: string, name: SettingName, given = cellOf(name)?.text): XmlElement | undefined =>
    given === undefined ? undefined : madeElement(tag, cellOf(name) ?? at, given);
  const digits = (name: SettingName, kind: NumberKind): string | undefined => {
    const cell = cellOf(name);
    return cell && (digitsIn(cell, SETTINGS[name], kind, findings) ?? "1");
  };
  const [named, identified] = [details.name ?? cellOf("name")?.text, details.uid ?? cellOf("id")?.text];
  const uid = identified ?? idOf(cellOf("name")?.text ?? named ?? title);
  if (!named && !identified)
    findings.add(
      "sheet.named-after-file",
      `The game is called ${quote(title)} after its file, and has the id ${quote(uid)}.`,
      { file: at.source.path },
    );
  const { validators, scripts } = validatorsOf(game);
  const displays = [
    ...(settings.defaultDisplay ?? []).map((setting) => scriptEntry("default", setting)),
    ...(settings.display ?? []).map((setting) => scriptEntry("file", setting)),
  ];
  const list = (tag: string, entries: readonly XmlElement[]): XmlElement | undefined =>
    entries.length > 0 ? madeElement(tag, at, entries) : undefined;
  const content = [
    text("uid", "id", uid),
    text("revision", "revision", String(details.revision ?? digits("revision", REVISION) ?? 1)),
    text("name", "name", named ?? title),
    text("author", "author"),
    text("description", "description"),
    text("defaultArmyName", "armyName"),
    text("defaultArmySize", "armySize", digits("armySize", SIZE)?.replace(/(\.\d\d)0$/, "$1")),
    list("displayFields", displayFieldsOf(game, findings)),
    madeElement("files", at, [
      madeElement("units", at, [madeElement("file", at, [madeElement("path", at, UNITS_FILE)])]),
      list("validators", validators),
      list("displays", displays),
      madeElement("media", at, MEDIA_FOLDER),
    ]),
  ];
  return { root: madeElement("ruleset", at, content, { version: "2.0" }), scripts };
}

function displayFieldsOf(
  { settings: { statDefault = [], hiddenStat = [] }, stats }: Game,
  findings: Findings,
): XmlElement[] {
  const byKey = new Map([...stats.keys()].map((name) => [nameKey(name), name]));
  const statIn = (cell: Cell): string | undefined => {
    const name = stats.has(cell.text) ? cell.text : byKey.get(nameKey(cell.text));
    if (name !== undefined) return name;
    const meant = nearest(cell.text, stats.keys());
    findings.add(
      "sheet.unknown-name",
      `No stat has the heading ${quote(cell.text)}.`,
      cell,
      meant
        ? `Did you mean ${quote(meant)}?`
        : "Spell it as its column is headed. A hidden column is not read, so show it.",
    );
    return undefined;
  };
  const defaults = new Map(statDefault.map(({ value, detail }) => [statIn(value), detail?.text ?? ""]));
  const hidden = new Set(hiddenStat.map(({ value }) => statIn(value)));
  return [...stats].flatMap(([name, at]) =>
    hidden.has(name)
      ? []
      : madeElement("field", at, [
          madeElement("name", at, name),
          madeElement("default", at, defaults.get(name) ?? NO_VALUE),
        ]),
  );
}

function scriptEntry(tag: string, { value, detail }: Setting, path: string = value.text): XmlElement {
  const name = detail?.text ?? baseName(value.text).replace(/\.lua$/i, "");
  return madeElement(tag, value, [
    madeElement("name", detail ?? value, name),
    madeElement("path", value, path),
  ]);
}

/** A player chooses one validator, so each of the author's is run by a small script that runs the rules first. */
function validatorsOf({ settings, rules, tree, at }: Game): {
  validators: XmlElement[];
  scripts: Map<string, string>;
} {
  const own = (path: string, name: string): Setting => ({
    value: { ...at, text: path },
    detail: { ...at, text: name },
  });
  const usual = USUAL_VALIDATORS.flatMap((path) => tree.find(path)?.path ?? []).slice(0, 1);
  const declared = settings.validator ?? usual.map((path) => own(path, "Default Validator"));
  const scripts = new Map<string, string>();
  const entries = (all: readonly (readonly [Setting, string?])[]): XmlElement[] =>
    all.map(([setting, path], index) => scriptEntry(index === 0 ? "default" : "file", setting, path));
  if (rules === undefined) return { validators: entries(declared.map((setting) => [setting])), scripts };
  const add = (stem: string, source: string): string => {
    let path = `${stem}.lua`;
    for (let copy = 2; tree.find(path) || scripts.has(path); copy++) path = `${stem}-${copy}.lua`;
    scripts.set(path, source);
    return path;
  };
  const rulesPath = add("sheet-rules", rules);
  const joined = declared.map((setting): [Setting, string] => {
    const path = tree.find(cleanPath(setting.value.text) ?? "")?.path;
    if (path)
      return [
        setting,
        add(
          `${path.replace(/\.lua$/i, "")}-with-rules`,
          `-- Made by Muster.\nrequire(${luaString(rulesPath)})\nrequire(${luaString(path)})\n`,
        ),
      ];
    // The rules alone must not pass for a validator that is missing.
    return [setting, setting.value.text];
  });
  return { validators: entries(joined.length > 0 ? joined : [[own(rulesPath, "Rules")]]), scripts };
}
