import type { Findings } from "../../findings/findings.ts";
import type { Spot } from "../../text/source.ts";
import type { XmlElement } from "../../xml/element.ts";
import { readXml } from "../../xml/read.ts";
import { type LostContent, type Shape, XmlRecord } from "../../xml/record.ts";
import { COUNT, REVISION, SIZE } from "../ruleset/numbers.ts";
import type { Draft, SelectedItem } from "./selection.ts";
import { raiseUnread } from "./unread.ts";

const lostContent: LostContent = { code: "army.unread-content", mark: "uid" };
const ARMY: Shape = {
  values: ["name", "size"],
  prose: ["name"],
  nested: ["ruleset", "units", "extraParams"],
  attributes: ["version"],
  lostContent,
};
const RULESET: Shape = { values: ["name", "uid", "revision", "filemd5"] };
const UNITS: Shape = { nested: ["unit"], lostContent };
const ITEM: Shape = { values: ["uid", "count"], nested: ["bonus", "bonuses"], lostContent };
const UNIT: Shape = {
  ...ITEM,
  values: ["uid", "count", "nickname", "notes", "joins"],
  prose: ["nickname", "notes"],
};
const GROUP: Shape = { ...ITEM, attributes: ["uid"] };

export function readTwa(path: string, bytes: Uint8Array, findings: Findings): Draft | undefined {
  const document = readXml(path, bytes, { root: "army", bareAmpersand: "army.bare-ampersand" }, findings);
  if (!document) return undefined;
  const army = new XmlRecord(document.root, ARMY, findings);
  const [ruleset] = army.records("ruleset", RULESET);
  const units = army.records("units", UNITS).flatMap((list) => list.all("unit"));
  const placeIn = (record: XmlRecord | undefined, name: string, pointer: string): Spot => {
    const { source, offset, length } = record?.child(name) ?? record?.element ?? army.element;
    return { source, offset, length, pointer };
  };
  const extras = army.all("extraParams").flatMap(({ children }) => children);
  const carried = extras.filter(({ name }) => name === "unread").map((at) => ({ text: at.text, at }));
  const faction = extras.find(({ name }) => name === "faction");
  const items: SelectedItem[] = [];
  for (const unit of units)
    items.push(...findings.within(`/units/${items.length}`, () => readItem(unit, findings)));
  return {
    name: army.text("name"),
    size: findings.within("/size", () => army.number("size", SIZE)),
    ruleset: {
      uid: ruleset?.text("uid"),
      revision: findings.within("/ruleset/revision", () => ruleset?.number("revision", REVISION)),
    },
    faction: faction?.text || undefined,
    forOpponent: extras.some(({ name }) => name === "forOpponent") || undefined,
    units: items,
    file: {
      md5: ruleset?.text("filemd5"),
      sizeText: army.text("size"),
      unread: raiseUnread(carried, findings),
      places: {
        size: placeIn(army, "size", "/size"),
        uid: placeIn(ruleset, "uid", "/ruleset/uid"),
        revision: placeIn(ruleset, "revision", "/ruleset/revision"),
        md5: placeIn(ruleset, "filemd5", "/ruleset"),
        faction: faction ?? army.element,
      },
    },
  };
}

function readItem(element: XmlElement, findings: Findings): SelectedItem[] {
  const isGroup = element.name === "bonuses";
  const record = new XmlRecord(element, isGroup ? GROUP : element.name === "unit" ? UNIT : ITEM, findings);
  const uid = isGroup ? record.child("uid") : record.required("uid");
  if (!uid && !isGroup) return [];
  const inner = element.children.filter(({ name }) => name === "bonus" || name === "bonuses");
  return [
    {
      uid: uid?.text ?? record.attribute("uid") ?? "",
      isGroup,
      count: record.number("count", COUNT),
      options: inner.flatMap((child) => readItem(child, findings)),
      places: { uid: uid ?? element, count: record.child("count"), joins: record.child("joins") },
      nickname: record.text("nickname"),
      notes: record.text("notes"),
      joins: record.number("joins", COUNT),
    },
  ];
}
