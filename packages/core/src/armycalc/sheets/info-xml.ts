// Makes the elements of info.xml from the settings.

import type { FileTree } from "../../archive/file-tree.ts";
import { baseName } from "../../archive/paths.ts";
import type { Findings } from "../../findings/findings.ts";
import { digitsIn } from "../../sheet/numbers.ts";
import type { Cell } from "../../sheet/table.ts";
import { nameKey } from "../../text/names.ts";
import { nearest } from "../../text/nearest.ts";
import type { NumberKind } from "../../text/numbers.ts";
import type { Spot } from "../../text/source.ts";
import type { XmlElement } from "../../xml/element.ts";
import { madeElement } from "../../xml/write.ts";
import type { RulesetInfo } from "../ruleset/model.ts";
import { REVISION, SIZE } from "../ruleset/numbers.ts";
import { idOf } from "./ids.ts";
import { isSheetRole } from "./roles.ts";
import {
  type GameSetting,
  isAutoRevision,
  isPointless,
  SETTINGS,
  type SettingName,
  type Settings,
} from "./settings.ts";

export const UNITS_FILE: string = "units.xml";
export const MEDIA_FOLDER: string = "media";
export const NO_VALUE: string = "-";
/** Found without being named in a setting. */
const USUAL_VALIDATORS: readonly string[] = ["validator.lua", "scripts/validator.lua"];

/** What is laid over a spreadsheet's own settings. */
export type Details = Partial<Pick<RulesetInfo, "uid" | "revision" | "name">>;

export interface GameSheets {
  readonly settings: Settings;
  readonly details: Details;
  /** The name of the file or the folder, for a game that has none. */
  readonly title: string;
  /** Whether its sheets are in several files. */
  readonly isInParts: boolean;
  readonly stats: ReadonlyMap<string, Cell>;
  readonly tree: FileTree;
  /** Where to point for what no cell says. */
  readonly at: Spot;
}

export function infoOf(game: GameSheets, findings: Findings): XmlElement {
  const { settings, details, title, at } = game;
  const cellOf = (name: SettingName): Cell | undefined => settings.get(name)?.[0]?.value;
  const text = (tag: string, name: SettingName, given = cellOf(name)?.text): XmlElement | undefined =>
    given === undefined ? undefined : madeElement(tag, cellOf(name) ?? at, given);
  const digits = (name: SettingName, kind: NumberKind): string | undefined => {
    const cell = cellOf(name);
    return cell && (digitsIn(cell, SETTINGS[name], kind, findings) ?? "1");
  };
  const [named, identified] = [details.name ?? cellOf("name")?.text, details.uid ?? cellOf("id")?.text];
  const uid = identified ?? idOf(cellOf("name")?.text ?? named ?? title);
  const place = { file: at.source.path };
  if (!named && !identified && game.isInParts && isSheetRole(title))
    findings.add("sheet.unnamed", { name: title }, place);
  else if (!named && !identified) findings.add("sheet.named-after-file", { name: title, uid }, place);
  const displays = [
    ...(settings.get("defaultDisplay") ?? []).map((setting) => scriptEntry("default", setting)),
    ...(settings.get("display") ?? []).map((setting) => scriptEntry("file", setting)),
  ];
  const list = (tag: string, entries: readonly XmlElement[]): XmlElement | undefined =>
    entries.length > 0 ? madeElement(tag, at, entries) : undefined;
  const revision = details.revision ?? (isAutoRevision(settings) ? undefined : digits("revision", REVISION));
  const content = [
    text("uid", "id", uid),
    text("revision", "revision", String(revision ?? 1)),
    text("name", "name", named ?? title),
    text("author", "author"),
    text("description", "description"),
    text("defaultArmyName", "armyName"),
    text(
      "defaultArmySize",
      "armySize",
      isPointless(settings) ? "0" : digits("armySize", SIZE)?.replace(/(\.\d\d)0$/, "$1"),
    ),
    list("displayFields", displayFieldsOf(game, findings)),
    madeElement("files", at, [
      madeElement("units", at, [madeElement("file", at, [madeElement("path", at, UNITS_FILE)])]),
      list("validators", validatorsOf(game)),
      list("displays", displays),
      madeElement("media", at, MEDIA_FOLDER),
    ]),
  ];
  return madeElement("ruleset", at, content, { version: "2.0" });
}

function displayFieldsOf({ settings, stats }: GameSheets, findings: Findings): XmlElement[] {
  const byKey = new Map([...stats.keys()].map((name) => [nameKey(name), name]));
  const statIn = (cell: Cell): string | undefined => {
    const name = stats.has(cell.text) ? cell.text : byKey.get(nameKey(cell.text));
    if (name !== undefined) return name;
    const meant = nearest(cell.text, stats.keys());
    findings.add("sheet.unknown-name", { cause: "stat", name: cell.text, meant }, cell);
    return undefined;
  };
  const defaults = new Map(
    settings.get("statDefault")?.map(({ value, detail }) => [statIn(value), detail?.text ?? ""]),
  );
  const hidden = new Set(settings.get("hiddenStat")?.map(({ value }) => statIn(value)));
  return [...stats].flatMap(([name, at]) =>
    hidden.has(name)
      ? []
      : madeElement("field", at, [
          madeElement("name", at, name),
          madeElement("default", at, defaults.get(name) ?? NO_VALUE),
        ]),
  );
}

function scriptEntry(tag: string, { value, detail }: GameSetting): XmlElement {
  const name = detail?.text ?? baseName(value.text).replace(/\.lua$/i, "");
  return madeElement(tag, value, [
    madeElement("name", detail ?? value, name),
    madeElement("path", value, value.text),
  ]);
}

function validatorsOf({ settings, tree, at }: GameSheets): XmlElement[] {
  const usual = USUAL_VALIDATORS.flatMap((path) => tree.find(path)?.path ?? []).slice(0, 1);
  const declared =
    settings.get("validator") ??
    usual.map((path) => ({ value: { ...at, text: path }, detail: { ...at, text: "Default Validator" } }));
  return declared.map((setting, index) => scriptEntry(index === 0 ? "default" : "file", setting));
}
