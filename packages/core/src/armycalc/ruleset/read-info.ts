import { baseName } from "../../archive/paths.ts";
import type { Findings } from "../../findings/findings.ts";
import { LIMITS } from "../../limits.ts";
import { whereIs } from "../../text/source.ts";
import { attributeSpot, valueSpot, type XmlElement } from "../../xml/element.ts";
import { type Shape, XmlRecord } from "../../xml/record.ts";
import type { DisplayField, RulesetInfo } from "./model.ts";
import { doubtOver, REVISION, SIZE } from "./numbers.ts";

export const UID: RegExp = /^[A-Za-z0-9_-]+$/;

const DEFAULT_SIZE: number = 1000;

const RULESET: Shape = {
  values: ["uid", "revision", "name", "author", "description", "defaultArmyName", "defaultArmySize"],
  prose: ["name", "author", "description", "defaultArmyName"],
  nested: ["extraParams", "displayFields", "files"],
  attributes: ["version"],
};
const FILES: Shape = { values: ["media"], nested: ["units", "validators", "displays"] };
const FILE: Shape = { values: ["name", "path"] };

export interface DeclaredScript {
  readonly name: string;
  readonly isDefault: boolean;
  readonly path: XmlElement;
}

export interface Declarations {
  readonly info: RulesetInfo;
  readonly unitsFiles: readonly XmlElement[];
  readonly mediaFolder: XmlElement | undefined;
  readonly validators: readonly DeclaredScript[];
  readonly displays: readonly DeclaredScript[];
}

export function isSupportedVersion(root: XmlElement, findings: Findings): boolean {
  const version = root.attributes?.version;
  if (!version || (version.length < 100 && /^2(\.\d+)*$/.test(version))) return true;
  findings.add("ruleset.unsupported-version", { version }, attributeSpot(root, "version"));
  return false;
}

export function readInfo(root: XmlElement, findings: Findings): Declarations {
  const record = new XmlRecord(root, RULESET, findings);
  const info: RulesetInfo = {
    uid: readUid(record, findings),
    revision: (record.required("revision") && record.number("revision", REVISION)) ?? 0,
    name: record.required("name")?.text ?? "",
    author: record.text("author") ?? "",
    description: record.text("description") ?? "",
    defaultArmyName: record.text("defaultArmyName") ?? "Army",
    defaultArmySize: defaultSizeIn(record, findings),
    displayFields: readDisplayFields(record, findings),
  };
  const files = record.records("files", FILES);
  if (files.length === 0) record.reportMissing("files");
  return {
    info,
    unitsFiles: readUnitsFiles(files),
    mediaFolder: files.map((list) => list.child("media")).find(Boolean),
    validators: readScripts(files, "validators", "Default Validator", findings),
    displays: readScripts(files, "displays", "Default Display", findings),
  };
}

function readUid(record: XmlRecord, findings: Findings): string {
  const uid = record.required("uid");
  if (!uid) return "";
  if (uid.text.length > LIMITS.uidLength)
    findings.add("ruleset.bad-uid", { cause: "length" }, valueSpot(uid));
  else if (!UID.test(uid.text))
    findings.add("ruleset.bad-uid", { cause: "character", uid: uid.text }, valueSpot(uid));
  return uid.text;
}

function readDisplayFields(record: XmlRecord, findings: Findings): DisplayField[] {
  const fields = new Map<string, DisplayField>();
  const lists = record.records("displayFields", { nested: ["field"] });
  for (const field of lists.flatMap((list) => list.records("field", { values: ["name", "default"] }))) {
    const name = field.required("name");
    if (!name) continue;
    if (fields.has(name.text))
      findings.add("ruleset.duplicate-field", { cause: "display", name: name.text }, valueSpot(name));
    else fields.set(name.text, { name: name.text, default: field.text("default") ?? "" });
  }
  return [...fields.values()];
}

function readUnitsFiles(files: readonly XmlRecord[]): XmlElement[] {
  const lists = files.flatMap((list) => list.records("units", { nested: ["file"] }));
  const entries = lists.flatMap((list) => list.records("file", FILE));
  if (lists.length === 0) files[0]?.reportMissing("units");
  else if (entries.length === 0) lists[0]?.reportMissing("file");
  return entries.flatMap((entry) => entry.required("path") ?? []);
}

/** The default comes first; without a <default>, the first <file> is in its place. */
function readScripts(
  files: readonly XmlRecord[],
  listName: string,
  defaultName: string,
  findings: Findings,
): DeclaredScript[] {
  const lists = files.flatMap((list) => list.records(listName, { nested: ["default", "file"] }));
  const scripts: DeclaredScript[] = [];
  for (const entry of lists.flatMap((list) => list.records("default", { ...FILE, allowsText: true }))) {
    const path = entry.child("path") ?? entry.element;
    if (path.text) scripts.push({ name: entry.text("name") ?? defaultName, isDefault: true, path });
  }
  const firstByName = new Map(scripts.toReversed().map((script) => [script.name, script.path]));
  for (const entry of lists.flatMap((list) => list.records("file", FILE))) {
    const path = entry.required("path");
    if (!path) continue;
    const name = entry.text("name") ?? baseName(path.text.replaceAll("\\", "/")).replace(/\.lua$/i, "");
    const twin = firstByName.get(name);
    if (!twin) firstByName.set(name, path);
    else if (entry.text("name"))
      findings.add("ruleset.script-name-repeated", () => ({ name, where: whereIs(twin) }), entry.element);
    scripts.push({ name, isDefault: false, path });
  }
  return scripts;
}

function defaultSizeIn(record: XmlRecord, findings: Findings): number {
  const element = record.child("defaultArmySize");
  const doubt = doubtOver(element?.text);
  if (element && doubt)
    findings.add(
      "xml.bad-number",
      { cause: "ambiguous", label: "<defaultArmySize>", ...doubt },
      valueSpot(element),
    );
  return record.number("defaultArmySize", SIZE) ?? DEFAULT_SIZE;
}
