import { expect, test, vi } from "vitest";
import { benchOf, hosting } from "#test/device.ts";
import { duplicateUnit, setting } from "./army.ts";

const GUARD = { units: [{ uid: "guard", count: 10, options: [{ uid: "pike", count: 10 }] }] };

test("edits are undone and redone in turn, and a new one ends what could be redone", async () => {
  await hosting({});
  const bench = await benchOf(GUARD);
  const copy = () => bench.edit(duplicateUnit(bench.army.value, 1));
  const [undo, redo] = [() => bench.undo(), () => bench.redo()];
  const totals = [copy, copy, undo, undo, undo, redo, copy, redo].map((step) => {
    step();
    return bench.tree.value.points;
  });
  expect(totals).toEqual([180, 270, 180, 90, 90, 180, 270, 270]);
  await bench.judge();
  expect(bench.remarks.value.map(({ finding }) => finding.code)).toEqual(["army.over-size"]);
});

test("typing in one field is one step", async () => {
  await hosting({});
  const bench = await benchOf(GUARD);
  for (const nickname of ["O", "Ol", "Old"])
    bench.change({ key: 1, path: [] }, setting({ nickname }), "nickname");
  bench.change({ key: 1, path: [] }, setting({ notes: "Left" }), "notes");
  expect(bench.timeline.value.past.map(({ units }) => units[0].item.nickname)).toEqual([undefined, "Old"]);
});

test("a step from an earlier visit is not taken if its revision is gone", async () => {
  await hosting({});
  const bench = await benchOf(GUARD);
  const army = bench.army.value;
  const step = { ...army, ruleset: { ...army.ruleset, revision: 7 } };
  bench.onStuck = vi.fn();
  bench.resume({ past: [step], future: [] });
  bench.undo();
  await vi.waitFor(() =>
    expect(bench.onStuck).toHaveBeenCalledWith(expect.objectContaining({ status: 404 }), step),
  );
  expect(bench.army.value).toBe(army);
});
