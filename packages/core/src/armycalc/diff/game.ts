// What changes in the game file, apart from what it says of single units and options.

import { append, indexed } from "../../indexed.ts";
import type { ChangeType } from "../../report/change-types.ts";
import { type Change, differences, harmless, type Property } from "../../report/changes.ts";
import { listed, quote } from "../../text/wording.ts";
import { factionsById } from "../ruleset/factions.ts";
import type { Faction, GameChange, Rule, Selector, Term } from "../ruleset/game-schema.ts";
import type { Ruleset } from "../ruleset/model.ts";
import { findProfile, type ProfileRow } from "../ruleset/profiles.ts";
import { eachPart, keysOfSelector, namesOf } from "../ruleset/selectors.ts";
import { amountText, changeText, stepText } from "../ruleset/sentences.ts";

export function* gameChanges(before: Ruleset, after: Ruleset): Generator<Change> {
  yield* factionChanges(before, after);
  const meaning = meaningIn(before, after);
  yield* rowChanges("rule", [before, after], ({ rules }) => rules, ruleRow, meaning);
  yield* rowChanges("change", [before, after], ({ changes }) => changes, changeRow, meaning);
  yield* namedChanges("profile", profilesIn(before), profilesIn(after), (old, next) => [
    ...[...new Set([old, next].flatMap(({ values }) => Object.keys(values)))].map(
      (stat): Property<ProfileRow> => [
        quote(stat),
        ({ values }) => (Object.hasOwn(values, stat) ? values[stat] : ""),
      ],
    ),
    ["special rules", ({ terms }) => terms?.join(", ")],
  ]);
  const termsIn = ({ glossary = [] }: Ruleset): Map<string, Term> =>
    new Map(glossary.map((entry) => [entry.term, entry]));
  yield* namedChanges("term", termsIn(before), termsIn(after), () => [
    ["text", ({ text }) => text, "unshown"],
    ["link", ({ link }) => link],
  ]);
}

function* factionChanges(before: Ruleset, after: Ruleset): Generator<Change> {
  const [earlier, later] = [factionsById(before), factionsById(after)];
  if (earlier.size === 0 && later.size > 1)
    yield {
      ...harmless(
        "changed",
        "ruleset",
        "The game now has factions, so an army whose units several of them offer must name one.",
      ),
      breaking: true,
    };
  const properties: Property<Faction>[] = [
    ["name", ({ name }) => name],
    ["base", ({ basedOn }) => basedOn],
    ["being playable", ({ isPlayable }) => (isPlayable === false ? "no" : "yes")],
    ["allies", ({ allies }) => allies?.join(", ")],
    ["description", ({ description }) => description, "unshown"],
  ];
  const change = (type: ChangeType, { id, name }: Faction, what: string): Change => ({
    ...harmless(type, "faction", `The faction ${quote(name)} ${what}.`),
    uid: id,
  });
  for (const [id, old] of earlier) {
    const next = later.get(id);
    const what = next && differences(old, next, properties);
    if (!next)
      yield { ...change("removed", old, `is removed; its id was ${quote(id)}`), breaking: later.size > 0 };
    else if (what) yield change("changed", next, `changes its ${what}`);
  }
  for (const [id, next] of later) if (!earlier.has(id)) yield change("added", next, "is added");
}

function profilesIn(ruleset: Ruleset): Map<string, ProfileRow> {
  const names = (ruleset.tables ?? []).flatMap(({ name: table, rows }) =>
    rows.map(({ name }) => ({ table, name })),
  );
  return new Map(
    names.flatMap((named) =>
      [findProfile(ruleset, named) ?? []].flat().map((row) => [`${named.table} > ${named.name}`, row]),
    ),
  );
}

function* namedChanges<Thing>(
  subject: "profile" | "term",
  earlier: ReadonlyMap<string, Thing>,
  later: ReadonlyMap<string, Thing>,
  propertiesOf: (old: Thing, next: Thing) => Property<Thing>[],
): Generator<Change> {
  const change = (type: ChangeType, name: string, what: string): Change =>
    harmless(type, subject, `The ${subject} ${quote(name)} ${what}.`);
  for (const [name, old] of earlier) {
    const next = later.get(name);
    const what = next && differences(old, next, propertiesOf(old, next));
    if (!next) yield change("removed", name, "is removed");
    else if (what) yield change("changed", name, `changes its ${what}`);
  }
  for (const name of later.keys()) if (!earlier.has(name)) yield change("added", name, "is added");
}

/** A rule or a change, which has no id to be known by. */
interface GameRow {
  /** Much as its row in a sheet reads. */
  readonly text: string;
  /** The same without its value. */
  readonly subject: string;
  readonly selectors: readonly (Selector | undefined)[];
  /** All else that it does. */
  readonly effect: string;
  readonly message?: string;
}

function ruleRow(rule: Rule, ruleset: Ruleset): GameRow {
  const { what, factions, message } = rule;
  const names = factions && ` for ${listed(factions, (id) => factionsById(ruleset).get(id)?.name ?? id)}`;
  const subject = `${"each" in rule && rule.each ? "each of " : ""}${listed(namesOf(what)) || "Army"}, ${rule.rule}`;
  const row = { subject: subject + (names ?? ""), message };
  if ("other" in rule) {
    const text = `${subject}, ${listed(namesOf(rule.other))}${names ?? ""}`;
    return { ...row, text, selectors: [what, rule.other], effect: `${rule.rule} ${factions}` };
  }
  const { each, per, forEach } = rule;
  const step = forEach ? stepText(rule) : per;
  return {
    ...row,
    text: `${subject}, ${amountText(rule)}${step ? ` per ${step}` : ""}${names ?? ""}`,
    selectors: [what, forEach?.what],
    effect: [rule.rule, factions, each, amountText(rule), per, forEach && amountText(forEach)].join(" "),
  };
}

function changeRow(change: GameChange): GameRow {
  const { what, when, and, to, by } = change;
  const value = change.change === "stat" ? [change.stat, change.in] : change.change;
  return {
    text: changeText(change).slice(0, -1),
    subject: JSON.stringify([namesOf(what), value, when && namesOf(when)]),
    selectors: [what, when, when?.joined, and, and?.joined],
    effect: JSON.stringify([value, to, by, when?.models, and?.models]),
  };
}

/** Options can be named in several ways. What counts is which they are, among those that both revisions have. */
function meaningIn(before: Ruleset, after: Ruleset): (selector: Selector, ruleset: Ruleset) => string[] {
  const placesIn = indexed(({ units }: Ruleset) => {
    const places = new Map<string, string[]>();
    for (const unit of units)
      eachPart(unit, ({ kind }, keys) => {
        for (const key of kind === "unit" ? [] : keys.slice(0, 3)) append(places, key, keys[2] ?? "");
      });
    return places;
  });
  const isInBoth = (place: string): boolean => placesIn(before).has(place) && placesIn(after).has(place);
  return (selector, ruleset) => {
    const meant = [...keysOfSelector(selector)].flatMap((key) =>
      /^(option|group) /.test(key) ? (placesIn(ruleset).get(key) ?? []).filter(isInBoth) : key,
    );
    return [...new Set(meant)].sort();
  };
}

function* rowChanges<Entry>(
  subject: "rule" | "change",
  rulesets: readonly [Ruleset, Ruleset],
  entriesOf: (ruleset: Ruleset) => readonly Entry[] | undefined,
  rowOf: (entry: Entry, ruleset: Ruleset) => GameRow,
  meaning: ReturnType<typeof meaningIn>,
): Generator<Change> {
  type PlacedRow = GameRow & { readonly ruleset: Ruleset };
  const rowsOf = (ruleset: Ruleset): Set<PlacedRow> =>
    new Set(entriesOf(ruleset)?.map((entry) => ({ ...rowOf(entry, ruleset), ruleset })));
  const [earlier, later] = [rowsOf(rulesets[0]), rowsOf(rulesets[1])];
  const change = (type: ChangeType, { text }: GameRow, what: string): Change =>
    harmless(type, subject, `The ${subject} ${quote(text)} ${what}.`);
  /** Takes out those that have the same key on both sides. */
  const paired = (keyOf: (row: PlacedRow) => unknown): [PlacedRow, PlacedRow][] => {
    if (earlier.size === 0 || later.size === 0) return [];
    const byKey = new Map<string, PlacedRow[]>();
    for (const row of earlier) append(byKey, JSON.stringify(keyOf(row)), row);
    return [...later].flatMap((next) => {
      const old = byKey.get(JSON.stringify(keyOf(next)))?.shift();
      return old && earlier.delete(old) && later.delete(next) ? [[old, next]] : [];
    });
  };
  paired(({ effect, message, selectors }) => [
    effect,
    message,
    selectors.map((each) => each && [...keysOfSelector(each)]),
  ]);
  const meant = ({ selectors, ruleset }: PlacedRow): (string[] | undefined)[] =>
    selectors.map((each) => each && meaning(each, ruleset));
  for (const [old, next] of paired((row) => [row.text, row.effect, meant(row)]))
    if (old.message !== next.message) yield change("changed", old, "changes its message");
  // One that names nothing of both revisions is known only by its words.
  paired((row) => [
    row.effect,
    row.message,
    meant(row),
    meant(row).some((keys) => keys?.length === 0) && row.text,
  ]);
  for (const [old] of paired(({ text }) => text))
    yield change("changed", old, "counts other units or options");
  for (const [old, next] of paired((row) => row.subject))
    yield change("changed", old, `is now ${quote(next.text)}`);
  for (const row of earlier) yield change("removed", row, "is removed");
  for (const row of later) yield change("added", row, "is added");
}
