// An invented game in the shape of a large rank-and-file one, as CSV files. One seed always gives the same game.

import { stringify } from "csv-stringify/sync";

/** At a scale of 1. A larger game has as many more factions, each of the same size. */
export const SHAPE = {
  factions: 18,
  lists: 51,
  units: 622,
  withSeveralProfiles: 322,
  heroes: 54,
  mounts: 130,
  sharedOptions: 85,
  rules: 441,
  rulesOnSeveralUnits: 149,
  rulesWithPer: 47,
  rulesOnOneUnitsOption: 37,
  terms: 1150,
};

const SYLLABLES =
  "ba dor el fen gar hul ir jas kel lom mor nax or pel qua rin sul tor um vek wyn yar zed".split(" ");
const TROOPS = "Spears Archers Riders Guard Reavers Wardens Hounds Engine Giants Scouts Lancers Levy".split(
  " ",
);
const WORDS =
  "a unit with this rule may reroll its first failed test when it charges or holds ground within twelve inches of a friend and loses that gift once it flees".split(
    " ",
  );
const CATEGORIES = ["Core", "Core", "Special", "Special", "Special", "Rare"];
const STATS = ["Move", "Skill", "Aim", "Might", "Grit", "Wounds", "Speed", "Blows", "Nerve"];
const SHARED = { Arms: 30, Wards: 20, Trinkets: 25, Banners: 10 };

export function realGame({ scale = 1, seed = 1, revision = 1, uid = "long-war" } = {}) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const among = (list) => list[below(list.length)];
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const taken = new Set();
  const coined = () => {
    const word = times(3 + below(2), () => among(SYLLABLES)).join("");
    if (taken.has(word)) return coined();
    taken.add(word);
    return word[0].toUpperCase() + word.slice(1);
  };
  const prose = (words) => `It is said that ${times(words, () => among(WORDS)).join(" ")}.`;
  /** How many of `total` fall to the one at `index` of so many. */
  const share = (total, index, count) =>
    Math.floor((total * (index + 1)) / count) - Math.floor((total * index) / count);

  const sheets = { Units: [], Factions: [], Models: [], Weapons: [], Glossary: [], Changes: [], Rules: [] };
  const newTerm = () => {
    const Term = coined();
    sheets.Glossary.push({ Term, Text: prose(15 + below(40)) });
    return Term;
  };
  const common = times(70, newTerm);
  const newModel = (Profile) => {
    sheets.Models.push({
      Table: "Models",
      Profile,
      ...Object.fromEntries(STATS.map((stat) => [stat, 1 + below(7)])),
    });
    return Profile;
  };
  const newWeapon = (Profile) => {
    sheets.Weapons.push({
      Table: "Weapons",
      Profile,
      Range: 6 * below(6),
      Harm: 1 + below(4),
      "Special rules": among(common),
    });
    return Profile;
  };
  const weapons = times(24, () => newWeapon(`${coined()} blade`));
  const lists = Object.entries(SHARED).flatMap(([List, count]) =>
    times(count, () => {
      const Option = `${coined()} charm`;
      const Profiles = List === "Arms" ? newWeapon(Option) : "";
      return {
        List,
        Option,
        Points: 5 * (1 + below(12)),
        Profiles,
        "Special rules": among(common),
        Description: prose(12),
      };
    }),
  );
  sheets.Rules.push(
    { What: "Heroes", Rule: "at least", Value: 1 },
    { What: "Heroes", Rule: "at most", Value: "50%" },
    { What: "Core", Rule: "at least", Value: "25%" },
    { What: "Rare", Rule: "at most", Value: "25%" },
    { What: "Allies", Rule: "at most", Value: "25%" },
    ...Object.keys(SHARED).map((list) => ({ What: `each of ${list}`, Rule: "at most", Value: 1 })),
  );
  const general = sheets.Rules.length;

  const factions = times(SHAPE.factions * scale, () => `${coined()} Realm`);
  for (const [index, Faction] of factions.entries()) {
    const own = (total) => share(total * scale, index, factions.length);
    const Allies = [1, 2].map((step) => factions[(index + step) % factions.length]).join(", ");
    const variants = times(own(SHAPE.lists - SHAPE.factions), () => `${coined()} Host`);
    sheets.Factions.push(
      { Faction, Allies, Description: prose(20) },
      ...variants.map((name) => ({ Faction: name, "Based on": Faction })),
    );
    const terms = times(own(SHAPE.terms - common.length), newTerm);
    const [heroCount, mounts, several] = [
      own(SHAPE.heroes),
      own(SHAPE.mounts),
      own(SHAPE.withSeveralProfiles),
    ];
    const units = times(own(SHAPE.units), (at) => `${coined()} ${at < heroCount ? "Lord" : among(TROOPS)}`);
    const [heroes, troops] = [units.slice(0, heroCount), units.slice(heroCount)];
    const rulesOf = (at) =>
      [
        among(common),
        terms[(2 * at) % terms.length],
        `${terms[(2 * at + 1) % terms.length]} (${1 + below(3)})`,
      ].join(", ");
    for (const [at, Unit] of units.entries()) {
      const isLed = at >= units.length - several;
      const Profiles = [
        newModel(Unit),
        ...(isLed ? [newModel(`${Unit} champion`)] : []),
        among(weapons),
      ].join(", ");
      const row = { Unit, Faction, Profiles, "Special rules": rulesOf(at), Description: prose(15) };
      if (at >= heroCount) {
        const Category = CATEGORIES[at % CATEGORIES.length];
        sheets.Units.push(
          {
            ...row,
            Category,
            Tags: among(["Infantry", "Cavalry", "Monsters"]),
            "Per model": 4 + below(12),
            Min: 5,
            Max: 40,
          },
          ...["Standard", "Musician", "Champion"].map((Option) => ({ Option, Points: 5 + below(6) })),
          { Option: "Shields", "Per model": 1 },
          { Group: "Weapons", Min: "models", Max: "models" },
          { Group: "Weapons", Option: "Hand weapon", Max: "models", Default: "yes" },
          {
            Group: "Weapons",
            Option: "Great weapon",
            Points: 2,
            Max: "1 per 5 models",
            Profiles: among(weapons),
          },
        );
        continue;
      }
      const steeds = times(share(mounts, at, heroCount), () => `${coined()} steed`);
      sheets.Units.push(
        { ...row, Category: "Heroes", Points: 60 + 5 * below(20), Joins: "Core, Special" },
        { Group: "Mount", Max: 1 },
        ...steeds.map((Option) => ({
          Group: "Mount",
          Option,
          Points: 10 * (1 + below(15)),
          Profiles: newModel(Option),
        })),
        { Group: "Relics", "Max points": 100, "Takes from": Object.keys(SHARED).join(", ") },
      );
      for (const When of steeds)
        sheets.Changes.push(
          { What: Unit, Change: "Move", By: `+${1 + below(5)}`, When },
          { What: Unit, Change: "Wounds", By: "+1", When },
        );
    }
    for (const When of variants)
      sheets.Changes.push({ What: among(troops), Change: "Category", To: "Core", When });
    sheets.Changes.push({ What: `${troops[0]} > Shields`, Change: "Per model", To: 0, When: heroes[0] });

    const rule = (more) => ({
      Rule: "at most",
      Value: 1 + below(3),
      Faction: among([Faction, Faction, ...variants]),
      ...more,
    });
    const [ofSeveral, withPer, ofOption] = [
      SHAPE.rulesOnSeveralUnits,
      SHAPE.rulesWithPer,
      SHAPE.rulesOnOneUnitsOption,
    ].map(own);
    const plain =
      share(SHAPE.rules * scale - general, index, factions.length) - ofSeveral - withPer - ofOption;
    sheets.Rules.push(
      ...times(ofSeveral, (at) => rule({ What: troops.slice(2 * at, 2 * at + 3).join(", "), Per: 1000 })),
      ...times(withPer, (at) => rule({ What: troops.at(-1 - at), Per: at % 2 ? "40 models" : troops[0] })),
      ...times(ofOption, (at) => rule({ What: `${troops[at]} > Standard` })),
      ...times(plain, (at) => rule({ What: troops[at + 1] })),
    );
  }
  sheets.Units.push(...lists);

  const settings = { Name: "The Long War", Id: uid, Revision: revision, "Army size": 3000 };
  const all = { ...sheets, Game: Object.entries(settings).map(([Setting, Value]) => ({ Setting, Value })) };
  return Object.fromEntries(
    Object.entries(all).map(([name, rows]) => [
      `${name}.csv`,
      stringify(rows, { header: true, columns: [...new Set(rows.flatMap(Object.keys))] }),
    ]),
  );
}
