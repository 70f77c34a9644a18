// Small random games as plain data, the sheets that say them, and armies for them.

import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { limitOf, named, offers, partsOf, placesOf, statRowsOf } from "./reference.ts";

const CATEGORIES = ["Core", "Rare", "Heroes"];
const TAGS = ["Foot", "Wild"];
const TERMS = ["Brace", "Hatred", "Steadfast", "Ambush"];
const OPTIONS = [
  ["Spear", "Horse", "Drum", "Cloak"],
  ["Barding", "Plume"],
];
const LISTS = { Relics: ["Bell", "Lantern", "Spear"], Gear: ["Rope", "Bell", "Drum"] };
const PROFILES = [
  { table: "Weapons", name: "Pike", stats: { Range: "-", Harm: "1" }, terms: ["Brace"] },
  { table: "Weapons", name: "Sling", stats: { Range: '12"', Harm: "D6" }, terms: [] },
  { table: "Beasts", name: "Mule", stats: { Move: "7", Harm: "4+" }, terms: [] },
];

const STATS = [["Move"], ["Slots"], ["Harm"], ["Range"], ["Weapons", "Harm"], ["Mule", "Move"]];

function diceOf(draw) {
  const upTo = (most) => draw(fc.nat, most);
  const chance = (percent) => upTo(99) >= 100 - percent;
  const one = (list) => list[upTo(list.length - 1)];
  const times = (least, most, make) =>
    Array.from({ length: least + upTo(most - least) }, (_, at) => make(at));
  const some = (list, least, most) => (list.length ? [...new Set(times(least, most, () => one(list)))] : []);
  return { upTo, chance, one, times, some, maybe: (percent, make) => (chance(percent) ? make() : undefined) };
}

function gameOf(dice) {
  const { upTo, chance, one, times, some, maybe } = dice;
  const names = ["Town", "Marsh", "Reeds"].slice(0, one([0, 2, 3, 3, 3]));
  const factions = names.map((name, at) => ({
    name,
    base: at ? maybe(35, () => names[upTo(at - 1)]) : undefined,
    allies: names.filter((other) => other !== name && chance(55)),
  }));
  const only = (percent) => (chance(percent) ? some(names, 1, 2) : []);
  const perModel = () => one([1, 1, 2]);
  const scaled = () =>
    one([
      { each: perModel(), models: 1 },
      { each: 1, models: one([2, 5]) },
    ]);
  const traits = () => ({
    points: one([0, 1, 5, 10, 2.5]),
    perModel: maybe(35, () => one([0.5, 1, 3])),
    tags: chance(25) ? some(TAGS, 1, 2) : [],
    terms: chance(25) ? some([...TERMS, "Hatred (Wolves)"], 1, 1) : [],
    profiles: chance(30) ? some(PROFILES, 1, 2) : [],
    stats: {
      ...maybe(30, () => ({ Move: one(["4", '6"']) })),
      ...maybe(40, () => ({ Slots: one(["1", "2"]) })),
    },
  });
  const limits = () =>
    one([{}, {}, {}, { max: 3 }, { max: "any" }, { min: 1 }, { min: 1, max: 2 }, { max: scaled() }]);
  const lists = [];
  const option = (name, depth, groups) => ({
    kind: "option",
    name,
    id: name.toLowerCase() + (chance(15) ? "-b" : ""),
    factions: only(15),
    isDefault: chance(10),
    ...traits(),
    ...(chance(4) ? { min: { each: 1, models: 5 }, max: "any" } : limits()),
    parts: depth === 0 && chance(25) ? parts(1, groups) : [],
    takes: [],
  });
  const group = (depth, groups, isInner) => {
    const name = groups.shift();
    const takes = lists.length && chance(50) ? [one(lists)] : [];
    const taken = takes.flatMap((list) => list.parts.map((part) => part.name));
    const own = some(OPTIONS[depth], 1, 2).filter((each) => !taken.includes(each));
    return {
      kind: "group",
      name,
      id: name.toLowerCase(),
      factions: only(10),
      ...one([{}, {}, { max: 2 }, { min: 1 }, { min: 1, max: 3 }, { max: scaled() }]),
      ...maybe(25, () => one([{ maxPoints: 30 }, { maxPoints: 60 }, { minPoints: 1 }])),
      parts: [
        ...own.map((each) => option(each, depth, groups)),
        ...(!isInner && groups.length && chance(15) ? [group(depth, groups, true)] : []),
      ],
      takes,
    };
  };
  const parts = (depth, groups) => [
    ...some(OPTIONS[depth], depth, 2).map((name) => option(name, depth, groups)),
    ...times(0, 2 - depth, () => (groups.length ? [group(depth, groups)] : [])).flat(),
  ];
  for (const [name, pool] of Object.entries(LISTS).slice(0, upTo(2)))
    lists.push({ kind: "list", name, takes: [], parts: some(pool, 1, 3).map((each) => option(each, 0, [])) });
  const units = times(2, 4, (at) => {
    const name = ["Militia", "Reeve", "Herons", "Wagon"][at];
    const made = parts(0, ["Arms", "Kit", "Extras", "Trophies"]);
    const offered = (part) => (part.kind === "group" ? partsOf(part).flatMap(offered) : [part.name]);
    const free = lists.filter(
      (list) => !made.flatMap(offered).some((each) => LISTS[list.name].includes(each)),
    );
    return {
      kind: "unit",
      name,
      id: name.toLowerCase(),
      factions: only(70),
      categories: some(CATEGORIES, 1, 2),
      ...traits(),
      ...one([{}, { min: 2 }, { min: 2, max: 12 }, { min: 5, max: 10 }]),
      parts: made,
      takes: chance(25) ? some(free, 1, 1) : [],
    };
  });
  if (units.length === 4 && chance(40)) Object.assign(units[3], { name: "Militia", id: "levy" });
  const game = { factions, lists, units };

  // What a cell can name.
  const places = placesOf(game);
  const of = (kind) => places.filter((place) => place.at(-1).kind === kind);
  const categories = [...new Set(units.flatMap((unit) => unit.categories))];
  const tags = [...new Set(places.flatMap((place) => place.at(-1).tags ?? []))];
  const path = (place) => ({ kind: place.at(-1).kind, path: place.map(({ name }) => name) });
  const part = (kind) => {
    const place = one(of(kind).length ? of(kind) : of("unit"));
    return path(one([place.slice(-1), place.slice(-1), place, [...new Set([place[0], place.at(-1)])]]));
  };
  const used = lists.filter((list) => places.some((place) => place.at(-1).takes.includes(list)));
  const NAME = {
    unit: () => part("unit"),
    option: () => part("option"),
    group: () => part("group"),
    list: () => (used.length ? { kind: "list", path: [one(used).name] } : part("option")),
    category: () => ({ kind: "category", path: [one(categories)] }),
    tag: () => ({ kind: "category", path: [one(tags.length ? tags : categories)] }),
    allies: () =>
      factions.some(({ allies }) => allies.length) ? { kind: "category", path: ["Allies"] } : NAME.category(),
    faction: () => (names.length ? { kind: "faction", path: [one(names)] } : part("unit")),
    joined: () => ({ ...NAME[one(["unit", "unit", "category"])](), isJoined: true }),
  };
  const cell = (...kinds) => [
    ...new Map(
      times(1, one([1, 2]), () => NAME[one(kinds)]()).map((name) => [nameText(name), name]),
    ).values(),
  ];
  const ARMY = [{ kind: "army", path: ["Army"] }];
  const anything = () => cell("unit", "option", "option", "group", "list", "category", "tag", "allies");
  for (const unit of units) unit.joins = chance(50) ? cell("unit", "category") : [];

  const amount = (to, by) => (chance(50) ? { to: one(to) } : { by: one(by) });
  const CHANGES = [
    () => ({ what: chance(10) ? ARMY : anything(), change: "Points", ...amount([0, 7], [-0.5, 2]) }),
    () => ({ what: anything(), change: "Per model", ...amount([0, 2], [1, 0.5]) }),
    () => ({
      what: cell(one(["unit", "option", "group", "list"])),
      change: "Min",
      ...amount([0, 1], [1, -1]),
    }),
    () => ({
      what: cell(one(["unit", "option", "group", "list"])),
      change: "Max",
      ...amount([2, 6], [1, -1]),
    }),
    () => ({ what: cell("group"), change: "Max points", ...amount([5, 50], [10, -20]) }),
    () => ({
      what: cell("unit", "category"),
      change: "Category",
      ...amount([[one(categories)]], [[one(categories)], [`-${one(categories)}`]]),
    }),
    () => ({
      what: anything(),
      change: "Special rules",
      ...amount([[one(TERMS)]], [[one(TERMS)], [`-${one(TERMS)}`]]),
    }),
    statChange,
    statChange,
  ];
  /** A stat that all those named have, and in one table only. */
  function statChange() {
    const what = anything();
    const tablesOf = (name, stat) =>
      named(game, name)
        .flatMap((place) => statRowsOf(game, place.at(-1)))
        .filter(
          (row) => stat.at(-1) in row.stats && (stat.length === 1 || [row.table, row.name].includes(stat[0])),
        )
        .map(({ table }) => table);
    const stats = STATS.filter(
      (stat) =>
        what.every((name) => tablesOf(name, stat).length) &&
        new Set(what.flatMap((name) => tablesOf(name, stat))).size === 1,
    );
    return stats.length ? { what, stat: one(stats), ...amount(["3"], [1, 2]) } : CHANGES[0]();
  }
  game.changes = times(0, 6, () => ({
    ...one(CHANGES)(),
    when: chance(25) ? [] : cell("faction", "unit", "category", "tag", "option", "option", "joined"),
  })).filter(({ what, change }) => change !== "Max points" || what.every(({ kind }) => kind === "group"));

  const compulsory = of("option").filter((place) => place.at(-1).min === 1);
  if (compulsory.length && chance(15)) {
    const place = one(compulsory);
    game.changes.push(
      { what: [path(place)], change: "Min", to: 0, when: cell("faction", "unit") },
      { what: [path(place.slice(0, 1))], change: "Points", by: 1, when: [path(place)] },
    );
  }

  const hasSlots = places.some((place) => place.at(-1).stats?.Slots);
  game.rules = times(0, 4, () => {
    const rule = one(["at least", "at most", "at most", "at most", "exactly", "requires", "excludes"]);
    const base = { rule, what: anything(), factions: only(30) };
    const inUnit = !["at least", "exactly"].includes(rule) && chance(30);
    if (rule === "requires" || rule === "excludes") return { ...base, inUnit, other: anything() };
    const [measure, numbers] = one([
      ["", [0, 1, 2]],
      ["", [1, 2, 3]],
      ["points", [10, 60]],
      ["models", [2, 10]],
      ["%", [5, 25]],
      [hasSlots ? "Slots" : "", [1, 3]],
    ]);
    const isEach = rule === "at most" && chance(30);
    const what =
      measure === "models"
        ? cell("unit", "category", "allies")
        : isEach
          ? cell("list", "group", "category", "tag")
          : base.what;
    const per = one([
      { number: one([200, 500]), measure: "size" },
      { number: 5, measure: "models", what: ARMY },
      { number: 4, measure: "models", what: cell("unit", "category") },
      { number: 2, measure: "", what: cell("unit", "category", "option") },
      { number: 1, measure: "", what: cell("unit", "category", "option") },
    ]);
    return {
      ...base,
      what: !isEach && chance(10) ? ARMY : what,
      inUnit,
      isEach,
      measure,
      number: one(numbers),
      per: measure !== "%" && chance(45) ? per : undefined,
    };
  });
  // A broken limit tells its total, so these show how nested options and tags were counted.
  if (chance(35)) {
    const nested = of("option").filter((place) => OPTIONS[1].includes(place.at(-1).name));
    const names = [...new Set(nested.map((place) => place.at(-1).name))].map((name) => ({
      kind: "option",
      path: [name],
    }));
    for (const what of [names, [NAME.tag()]].filter(({ length }) => length))
      game.rules.push({ rule: "at most", what, factions: [], number: 0, measure: "" });
  }
  return game;
}

/** Mostly within what the game offers and allows, so that many are valid. */
function armyOf(game, { upTo, chance, one, times, maybe }) {
  const faction = game.factions.length ? one(game.factions) : undefined;
  const slips = (percent) => isSloppy && chance(percent);
  const isSloppy = chance(40);
  const sides = faction ? [faction.name, ...faction.allies] : [];
  const sideOf = (unit) => sides.find((side) => offers(game, side, unit));
  const open = game.units.filter((unit) => !faction || sideOf(unit));
  const picks = (parent, models, side) =>
    partsOf(parent).flatMap((part) => {
      if (side && !offers(game, side, part) && !slips(20)) return [];
      if (part.kind === "group")
        return picks(part, models, side).map((pick) => ({ ...pick, way: [part, ...pick.way] }));
      const [min, max] = ["min", "max"].map((end) => limitOf(part, end, models));
      if (!chance(parent.kind === "group" && parent.min ? 75 : 45) || (max === 0 && !slips(20))) return [];
      const count = slips(10) ? 1 + upTo(3) : Math.max(1, Math.min(max, min + upTo(2)));
      return [{ way: [part], count, picks: picks(part, models, side) }];
    });
  const units = times(1, 4, () => {
    const unit = one(open.length && !slips(15) ? open : game.units);
    const count = slips(10) ? 1 + upTo(12) : Math.min(limitOf(unit, "max"), limitOf(unit, "min") + upTo(6));
    return { unit, count, picks: picks(unit, count, sideOf(unit)) };
  });
  for (const [at, entry] of units.entries()) {
    const hosts = [...units.keys()].filter(
      (other) =>
        other !== at &&
        entry.unit.joins.some((name) => named(game, name).some(([unit]) => unit === units[other].unit)),
    );
    entry.joins = slips(10) ? upTo(units.length) : hosts.length ? maybe(60, () => one(hosts)) : undefined;
  }
  return { faction: chance(15) ? undefined : faction?.name, size: one([150, 500, 999, 1000]), units };
}

export const gamesWithArmies = (armies) =>
  fc.noShrink(fc.noBias(fc.gen())).map((draw) => {
    const dice = diceOf(draw);
    const game = gameOf(dice);
    return { game, armies: Array.from({ length: armies }, () => armyOf(game, dice)) };
  });

const nameText = ({ path, isJoined }) => (isJoined ? "joined: " : "") + path.join(" > ");
const cellText = (names) => names.map(nameText).join(", ");
const limitText = (limit) => {
  if (!limit?.each) return limit;
  if (limit.models > 1) return `${limit.each} per ${limit.models} models`;
  return limit.each === 1 ? "models" : `${limit.each} per model`;
};
const perText = ({ number, measure, what }) => {
  if (measure === "size") return number;
  if (what[0].kind === "army") return `${number} models`;
  return number === 1 ? cellText(what) : `${number} ${measure ? "models " : ""}of ${cellText(what)}`;
};

function rowsOf(part, above = []) {
  const parent = above.at(-1);
  const isInGroup = part.kind === "option" && parent.kind === "group";
  const over = above.at(isInGroup ? -2 : -1);
  const row = {
    [{ unit: "Unit", list: "List", group: "Group", option: "Option" }[part.kind]]: part.name,
    ...(isInGroup && { Group: parent.name }),
    Under: !isInGroup && ["option", "group"].includes(over?.kind) ? over.name : undefined,
    Id: part.id === part.name.toLowerCase() ? undefined : part.id,
    "Takes from": part.takes.map(({ name }) => name),
    Faction: part.factions,
    Category: part.categories,
    Tags: part.tags,
    Points: part.points,
    "Per model": part.perModel,
    Min: limitText(part.min),
    Max: limitText(part.max),
    "Min points": part.minPoints,
    "Max points": part.maxPoints,
    Profiles: part.profiles?.map(({ name }) => name),
    "Special rules": part.terms,
    Default: part.isDefault ? "yes" : undefined,
    Joins: part.joins && cellText(part.joins),
    ...part.stats,
  };
  return [row, ...part.parts.flatMap((each) => rowsOf(each, [...above, part]))];
}

export function sheetsOf({ factions, units, lists, changes, rules }) {
  const hasNamesakes = (unit) => units.some((other) => other !== unit && other.name === unit.name);
  const sheets = {
    units: [...units, ...lists].flatMap((part) => {
      const [first, ...rest] = rowsOf(part);
      return [{ ...first, ...(hasNamesakes(part) && { Id: part.id }) }, ...rest];
    }),
    factions: factions.map(({ name, base, allies }) => ({ Faction: name, "Based on": base, Allies: allies })),
    profiles: PROFILES.map(({ table, name, stats, terms }) => ({
      Table: table,
      Profile: name,
      "Special rules": terms,
      ...stats,
    })),
    glossary: TERMS.map((term) => ({ Term: term, Text: `What ${term} does.` })),
    changes: changes.map(({ what, change, stat, to, by, when }) => ({
      What: cellText(what),
      Change: change ?? stat.join(" > "),
      To: to,
      By: by,
      When: cellText(when),
    })),
    rules: rules.map(({ what, isEach, rule, inUnit, other, number, measure, per, factions }) => ({
      What: (isEach ? "each of " : "") + cellText(what),
      Rule: rule + (inUnit ? " in the same unit" : ""),
      Value: other ? cellText(other) : `${number}${measure === "%" ? "" : " "}${measure}`.trim(),
      Per: per && perText(per),
      Faction: factions,
    })),
  };
  const csv = (rows) => {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    return stringify([
      columns,
      ...rows.map((row) => columns.map((key) => [row[key] ?? []].flat().join(", "))),
    ]);
  };
  return Object.fromEntries(
    Object.entries(sheets).flatMap(([name, rows]) => (rows.length ? [[`${name}.csv`, csv(rows)]] : [])),
  );
}

export function jsonOf({ faction, size, units }) {
  const options = (picks) =>
    picks.map(({ way, count, picks }) => ({
      uid: way.at(-1).id,
      group: way.at(-2)?.id,
      count,
      options: options(picks),
    }));
  return JSON.stringify({
    ruleset: { uid: "game", revision: 1 },
    faction: faction?.toLowerCase(),
    size,
    units: units.map(({ unit, count, joins, picks }) => ({
      uid: unit.id,
      count,
      joins,
      options: options(picks),
    })),
  });
}
