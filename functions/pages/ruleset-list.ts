import { append, indexed } from "#core/host/basics.ts";
import { html } from "#core/host/markup.ts";
import {
  type Choice,
  eachChoice,
  eachPart,
  footingOf,
  isFor,
  lineageOf,
  optionsOfLists,
  ownChoices,
  type Part,
  type Ruleset,
  type SharedList,
  type Unit,
} from "#core/host/models.ts";
import { section } from "./layout.ts";
import { leafPage, linkRow, spread } from "./ruleset-frame.ts";
import { choiceList } from "./ruleset-options.ts";
import { link, type Reading, unitUrl } from "./ruleset-reading.ts";
import { changesSection, mentionsOf, rulesSection } from "./ruleset-rules.ts";
import { PageSheets } from "./ruleset-sheets.ts";

/** The units that take from each list, also by way of another. */
const takersOfLists: (ruleset: Ruleset) => ReadonlyMap<string, readonly Unit[]> = indexed(
  ({ units }: Ruleset) => {
    const takers = new Map<string, Unit[]>();
    for (const unit of units) {
      const names = new Set(unit.takesFrom);
      eachChoice(unit.options, ({ list, takesFrom = [] }) => {
        for (const name of takesFrom.concat(list ?? [])) names.add(name);
      });
      for (const name of names) append(takers, name, unit);
    }
    return takers;
  },
);

export function listPage(reading: Reading, { name, takesFrom }: SharedList): string {
  const { ruleset, faction, room } = reading;
  const all = optionsOfLists(ruleset).get(name) ?? [];
  const takers = takersOfLists(ruleset).get(name) ?? [];
  const { rules, changes } = mentionsOf(reading, keysOf(all, takers[0]));
  const sheets = new PageSheets(reading);
  const options = choiceList({ reading, sheets }, { options: offered(reading, all), takesFrom });
  const rest = [
    changesSection(reading, changes),
    rulesSection(reading, "Rules", rules),
    sheets.glossary(changes),
  ];
  const links = room.each(
    takers.filter((unit) => !faction || footingOf(ruleset, faction, unit)?.isAllied === false),
    (unit) => link(unitUrl(reading, unit), unit.name),
  );
  return leafPage(reading, {
    title: name,
    aside: html`<p class="total">A shared list</p>`,
    content: [
      linkRow("Units that take from it", links),
      spread(
        section(
          "Options",
          undefined,
          options
            ? html`<div class="card choices">${options}</div>`
            : html`<p class="soft">None is on offer.</p>`,
        ),
        rest,
      ),
    ],
  });
}

/** Those that the faction can have, which here are the list's own and no copies. */
function offered(reading: Reading, choices: readonly Choice[]): Choice[] {
  const { ruleset, faction } = reading;
  return choices
    .filter((choice) => !faction || isFor(choice, lineageOf(ruleset, faction)))
    .map((choice) => ({
      ...choice,
      list: undefined,
      options: offered(reading, ownChoices(choice)),
    }));
}

/** The keys of a list's options, in the unit that has their first copy. */
function keysOf(choices: readonly Choice[], unit: Unit | undefined): ReadonlySet<string> {
  const [parts, keys] = [new Set<Part>(), new Set<string>()];
  eachChoice(choices, (choice) => parts.add(choice));
  if (unit)
    eachPart(unit, (part, ways) => {
      if (parts.has(part)) for (const key of ways) keys.add(key);
    });
  return keys;
}
