// A plain, slow judge of the games in reference-games.ts. It follows the docs, and shares no code with the core.
// Where the docs do not say, a comment that begins "Unwritten" gives the reading that the core has.
// A place is the way down from a unit to one of its parts. Prices are halves, so their sums are exact.

const sum = (list, amountOf) => list.reduce((total, each) => total + amountOf(each), 0);
export const setOf = (list) => [...new Set(list)].sort();
export const rowText = ({ table, name, stats }) =>
  `${table} > ${name}: ${Object.entries(stats)
    .filter(([, text]) => text !== "-")
    .sort()
    .join(" ")}`;
export const termOf = (text) => text.replace(/ \(.*/, "");

export const partsOf = (part) => [...part.parts, ...part.takes.flatMap((list) => list.parts)];
const placesUnder = (place) => [
  place,
  ...partsOf(place.at(-1)).flatMap((part) => placesUnder([...place, part])),
];
export const placesOf = (game) => game.units.flatMap((unit) => placesUnder([unit]));

const factionOf = (game, name) => game.factions.find((faction) => faction.name === name);
const lineOf = (game, name) => (name ? [name, ...lineOf(game, factionOf(game, name).base)] : []);
const binds = (game, faction, names) =>
  !names.length || lineOf(game, faction).some((each) => names.includes(each));
export const offers = (game, faction, part) => binds(game, faction, part.factions);

export function limitOf(part, end, models) {
  const written = part[end];
  if (written === "any") return Infinity;
  if (written?.each) return written.each * Math.floor(models / written.models);
  if (written !== undefined) return written;
  if (end === "min") return part.kind === "unit" ? 1 : 0;
  if (part.kind === "group" || (part.kind === "unit" && part.perModel)) return Infinity;
  return Math.max(1, limitOf(part, "min", models));
}

/** Whether the path's last name is the place's, and its others lie above that, in order. */
function endsAt(place, path) {
  let found = 0;
  for (const { name } of place.slice(0, -1)) if (found < path.length - 1 && name === path[found]) found++;
  return found === path.length - 1 && place.at(-1).name === path.at(-1);
}

/** Whether a name in a cell stands for the unit or option at a place, which counts under `categories`. */
function standsFor(game, { kind, path }, place, categories) {
  const part = place.at(-1);
  if (part.kind === "group") return false;
  if (kind === "army") return part.kind === "unit";
  if (kind === "category") return categories.includes(path[0]);
  if (kind === "list") {
    const holds = (parts) =>
      parts.some((each) => each === part || (each.kind === "group" && holds(each.parts)));
    return holds(game.lists.find(({ name }) => name === path[0]).parts);
  }
  if (kind !== "group") return part.kind === kind && endsAt(place, path);
  for (let end = place.length - 1; place[end - 1]?.kind === "group"; end--)
    if (endsAt(place.slice(0, end), path)) return true;
  return false;
}
const listedOf = ({ categories = [], tags = [] }) => [...categories, ...tags];
export const named = (game, name) =>
  placesOf(game).filter((place) => standsFor(game, name, place, listedOf(place.at(-1))));

/** What the army says of a part, given what it says of the one above. */
function pickOf(above, part) {
  const within = (above?.picks ?? []).filter(({ way }) => way[0] === part);
  if (part.kind !== "group" || !within.length) return within[0];
  return { picks: within.map((pick) => ({ ...pick, way: pick.way.slice(1) })) };
}

/** Unwritten: a unit with neither stats nor profiles has an empty row of its own, which a To can fill. */
export function statRowsOf(game, { kind, name, stats, profiles }) {
  const all = [...game.units, ...game.lists].flatMap((top) => placesUnder([top]));
  const empty = Object.fromEntries(
    all.flatMap((place) => Object.keys(place.at(-1).stats ?? {})).map((key) => [key, "-"]),
  );
  const hasOwn = Object.keys(stats).length > 0 || (kind === "unit" && !profiles.length);
  return [...(hasOwn ? [{ table: "Stats", name, stats: { ...empty, ...stats } }] : []), ...profiles];
}

function raised(text, by) {
  if (text === "-") return text;
  const [, before, number, after] = /^(D6\+)?(\d+)(.*)$/.exec(text === "D6" ? "D6+0" : text);
  return `${before ?? ""}${Number(number) + by}${after}`;
}

const after = (changes, column, start, add) =>
  changes
    .filter(({ change }) => change === column)
    .reduce((value, { to, by }) => to ?? add(value, by), start);
/** Unwritten: a count stops at 0 with each By. */
const numberAfter = (changes, column, start) =>
  after(changes, column, start, (value, by) =>
    Math.max(["Min", "Max"].includes(column) ? 0 : -Infinity, value + by),
  );

/** The docs do not say how an army is priced with no faction, or with what is not offered, so that is only a `refusal`. */
export function judge(game, army) {
  const fitting = game.factions.filter(({ name }) =>
    army.units.every(({ unit }) => offers(game, name, unit)),
  );
  const faction = army.faction ?? (fitting.length === 1 ? fitting[0].name : undefined);
  if (game.factions.length && !faction) return { refusal: "army.no-faction" };
  const errors = new Set();
  const held = new Set();

  // What was chosen: each unit, on the footing that the faction has it.
  const entries = army.units.map((entry) => {
    const { unit } = entry;
    const allies = faction ? factionOf(game, faction).allies.filter((ally) => offers(game, ally, unit)) : [];
    const isAllied = !offers(game, faction, unit) && allies.length > 0;
    // An allied unit has the options of the army's faction too, and no other unit has an ally's.
    const sides = isAllied ? [faction, ...allies] : [faction];
    const isOffered = (part) => sides.some((side) => offers(game, side, part));
    const listed = (place) => (isAllied && place.length === 1 ? ["Allies"] : listedOf(place.at(-1)));
    const is = (names, place) => names.some((name) => standsFor(game, name, place, listed(place)));
    return { ...entry, isAllied, isOffered, is, chosen: [] };
  });

  /** The places that a unit has: those that the army names, and those that are compulsory by `minOf`. */
  function takenUnder(entry, place, pick, minOf) {
    const part = place.at(-1);
    if (!pick && (!entry.isOffered(part) || (part.kind === "option" && minOf(place) <= 0))) return [];
    return [
      place,
      ...partsOf(part).flatMap((each) => takenUnder(entry, [...place, each], pickOf(pick, each), minOf)),
    ];
  }

  const holds = (name, entry) => {
    if (name.kind === "faction") return binds(game, faction, name.path);
    const isIt = (other) => other.is([name], [other.unit]);
    if (name.isJoined)
      return entries.some(
        (other) =>
          other !== entry &&
          (entries[entry.joins] === other || entries[other.joins] === entry) &&
          isIt(other),
      );
    return entries.some(isIt) || entry.chosen.some((place) => entry.is([name], place));
  };

  /** The changes of a place that hold, with every To before any By. */
  function changesOf(entry, place) {
    const found = game.changes.filter(({ what, change, when }) => {
      const isOfLimits = ["Min", "Max", "Max points"].includes(change);
      const reaches = what.some((name) =>
        name.kind === "group" && isOfLimits
          ? place.at(-1).kind === "group" && endsAt(place, name.path)
          : entry.is([name], place),
      );
      return reaches && (!when.length || when.some((name) => holds(name, entry)));
    });
    return [...found.filter(({ to }) => to !== undefined), ...found.filter(({ to }) => to === undefined)];
  }

  const isWatched = (entry, place) =>
    game.changes.some(({ when }) =>
      when.some((name) => name.kind !== "faction" && entry.is([name], place)),
    ) || partsOf(place.at(-1)).some((each) => isWatched(entry, [...place, each]));
  const mustBeListed = (entry, place) =>
    place.at(-1).kind === "option" &&
    isWatched(entry, place) &&
    game.changes.some(
      ({ what, change }) =>
        change === "Min" && what.some((name) => name.kind !== "group" && entry.is([name], place)),
    );

  for (const entry of entries)
    entry.chosen = takenUnder(entry, [entry.unit], entry, (place) =>
      mustBeListed(entry, place) ? 0 : limitOf(place.at(-1), "min", entry.count),
    );

  function nodeOf(entry, place, pick, timesAbove) {
    const part = place.at(-1);
    const changes = changesOf(entry, place);
    const number = (column, start) => numberAfter(changes, column, start);
    const names = (column, start) =>
      after(changes, column, start, (list, [name]) =>
        name[0] === "-" ? list.filter((each) => termOf(each) !== name.slice(1)) : [...list, name],
      );
    const min = number("Min", limitOf(part, "min", entry.count));
    const max = number("Max", limitOf(part, "max", entry.count));
    const isGroup = part.kind === "group";
    const isOffered = entry.isOffered(part);
    if (!pick && (!isOffered || (!isGroup && min <= 0))) return undefined;
    if (!pick && mustBeListed(entry, place)) return void errors.add("army.count-out-of-limits");
    if (!isOffered) errors.add("army.not-offered");
    for (const change of changes) held.add(change);

    const count = isGroup ? 1 : (pick?.count ?? min);
    const own = part.kind === "option" ? count : 1;
    const times = timesAbove * own;
    const below = partsOf(part).flatMap(
      (each) => nodeOf(entry, [...place, each], pickOf(pick, each), times) ?? [],
    );
    const base = isGroup
      ? 0
      : number("Points", part.points) + entry.count * number("Per model", part.perModel ?? 0);
    const points = own * (base + sum(below, (node) => node.points));
    if (isGroup) {
      // Unwritten: an inner group adds its 1 even for a faction that it is not offered to.
      const taken =
        sum(below, (node) => (node.part.kind === "option" ? node.count : 0)) +
        partsOf(part).filter(({ kind }) => kind === "group").length;
      if (taken < min || taken > max) errors.add("army.group-count");
      if (points < (part.minPoints ?? -Infinity) || points > number("Max points", part.maxPoints ?? Infinity))
        errors.add("army.group-cost");
      return { entry, place, part, count, points, below, profiles: [], terms: [], categories: [] };
    }
    if (count < min || count > max) errors.add("army.count-out-of-limits");

    const changed = (row) => {
      const stats = { ...row.stats };
      for (const { stat, to, by } of changes) {
        if (!stat || (stat.length > 1 && ![row.table, row.name].includes(stat[0]))) continue;
        const heading = stat.at(-1);
        if (heading in stats) stats[heading] = to ?? raised(stats[heading], by);
      }
      return { table: row.table, name: row.name, stats };
    };
    const profiles = statRowsOf(game, part).map(changed);
    const isAllied = part.kind === "unit" && entry.isAllied;
    const shown = isAllied ? ["Allies"] : part.kind === "unit" ? names("Category", part.categories) : [];
    return {
      entry,
      place,
      part,
      count,
      times,
      points,
      pointsInAll: points * timesAbove,
      below,
      slots: Number(profiles[0]?.stats.Slots) || 0,
      // Unwritten: the name for none.
      category: shown[0] ?? "Units",
      categories: isAllied ? shown : [...shown, ...part.tags],
      profiles: profiles.filter(({ stats }) => Object.values(stats).some((text) => text !== "-")),
      terms: names("Special rules", part.terms).map(termOf),
    };
  }

  const units = entries.map((entry) => nodeOf(entry, [entry.unit], entry, 1));
  const allOf = (node) => [node, ...node.below.flatMap(allOf)];
  const nodes = units.flatMap(allOf);
  if (errors.has("army.not-offered")) return { refusal: "army.not-offered", faction: faction.toLowerCase() };
  const points = sum(units, (unit) => unit.points);
  if (points > army.size) errors.add("army.over-size");

  const among = (scope, names) =>
    scope.filter(({ place, categories }) => names.some((name) => standsFor(game, name, place, categories)));
  for (const { entry } of units) {
    if (entry.joins === undefined) continue;
    const host = units[entry.joins];
    if (!host || host.entry.joins !== undefined || !among([host], entry.unit.joins).length)
      errors.add("army.bad-join");
  }

  function amountOf(found, measure) {
    if (measure === "") return sum(found, ({ times }) => times);
    if (measure === "models") return sum(found, ({ count }) => count);
    if (measure === "Slots") return sum(found, ({ slots, times }) => times * slots);
    const outermost = found.filter(
      (node) => !found.some((other) => other !== node && allOf(other).includes(node)),
    );
    return sum(outermost, ({ pointsInAll }) => pointsInAll);
  }
  const amounts = [];
  const someOfAll = (list, test) => list.filter(test).length > 0;
  function isBrokenIn(scope, { what, rule, other, isEach, number, measure, per }) {
    const found = among(scope, what);
    if (other) {
      // Unwritten: nothing meets its own requirement, or excludes itself.
      const isBeside = (node) => among(scope, other).some((each) => each !== node);
      return rule === "requires" ? !found.every(isBeside) : found.some(isBeside);
    }
    // Unwritten: in the same unit, Per counts within that unit.
    const full = per && (per.measure === "size" ? army.size : amountOf(among(scope, per.what), per.measure));
    const limit =
      measure === "%" ? (army.size * number) / 100 : number * (per ? Math.floor(full / per.number) : 1);
    const sets = isEach
      ? found.map(({ part }) => found.filter((node) => node.part.name === part.name))
      : [found];
    return someOfAll(sets, (set) => {
      const amount = amountOf(set, measure);
      const isBroken = (rule !== "at least" && amount > limit) || (rule !== "at most" && amount < limit);
      if (isBroken) amounts.push(`${amount} for ${limit}`);
      return isBroken;
    });
  }
  const binding = game.rules.filter(({ factions }) => binds(game, faction, factions));
  const broken = binding.filter((rule) =>
    someOfAll(rule.inUnit ? units.map(allOf) : [nodes], (scope) => isBrokenIn(scope, rule)),
  );

  return {
    verdict: {
      valid: errors.size === 0 && broken.length === 0,
      faction: faction?.toLowerCase(),
      points,
      units: units.map((unit) => ({
        points: unit.points,
        category: unit.category,
        profiles: setOf(allOf(unit).flatMap(({ profiles }) => profiles.map(rowText))),
        terms: setOf(allOf(unit).flatMap(({ terms }) => terms)),
      })),
      terms: setOf(
        nodes.flatMap(({ terms, part }) => [...terms, ...(part.profiles ?? []).flatMap((row) => row.terms)]),
      ),
      broken: broken.map((rule) => game.rules.indexOf(rule)),
      amounts: setOf(amounts),
      errors: [...errors].sort(),
    },
    held: [...held],
    broken,
    kept: binding.filter((rule) => !broken.includes(rule)),
    hasAllies: entries.some(({ isAllied }) => isAllied),
  };
}
