import { expect, test } from "vitest";
import { treeOf } from "#test/device.ts";
import { checkRuleset, codesOf, costs, group, option, unit } from "#test/rulesets.ts";
import { armyFrom } from "./army.ts";
import { under } from "./moves.ts";

const revisionWith = async (revision, options) =>
  (await checkRuleset({ revision, units: unit("knight", options) }, { trial: false })).contents.ruleset;
const lance = option("lance", costs(5));
const knight = { uid: "knight", options: [{ uid: "horse", options: [{ uid: "lance", notes: "Oak" }] }] };
const army = armyFrom({ units: [knight] }, await revisionWith(1, option("horse", lance)));

const waysOf = ({ options }, way = "") =>
  options.flatMap((item) => {
    const own = `${way}/${item.group ? `${item.group}:` : ""}${item.uid}`;
    return [item.notes ? `${own} (${item.notes})` : own, ...waysOf(item, own)];
  });

test.each([
  ["stays", option("horse", lance), "/horse/lance"],
  ["leaves its owner", option("horse") + lance, "/lance"],
  ["enters a group", option("horse") + group("arms", lance), "/arms:lance"],
  ["gets another uid", option("horse", lance.replace("<uid>lance", "<uid>spear")), "/horse/spear"],
  ["becomes compulsory elsewhere", option("horse") + option("lance", costs(5), 'minCount="1"'), "/lance"],
])("an option that %s is still taken once, with its notes", async (_, options, way) => {
  const next = await revisionWith(2, options);
  const moved = under(army, next, undefined);
  const { points, findings } = treeOf(moved, next);
  expect([moved.ruleset.revision, points, findings.list()]).toEqual([2, 5, []]);
  expect(waysOf(moved.units[0].item)).toEqual(["/horse", `${way} (Oak)`]);
});

test("one that is gone stays in the list, as a fault", async () => {
  const next = await revisionWith(2, option("horse"));
  const moved = under(army, next, undefined);
  expect(waysOf(moved.units[0].item)).toEqual(["/horse", "/horse/lance (Oak)"]);
  expect(codesOf({ findings: treeOf(moved, next).findings.list() })).toEqual(["army.unknown-uid"]);
});
