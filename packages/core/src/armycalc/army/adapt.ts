// Makes a unit of the ruleset into that unit as one army has it: its faction, its changes and its limits per model.
// What follows, from growing to the offers, reads the result as if the ruleset said just that.

import { Halt } from "../../findings/words.ts";
import { append, indexed } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { changed, countFor, variablesOf } from "../ruleset/changes.ts";
import { asAllied, footingOf, isFor, type Lineage, lineageOf } from "../ruleset/factions.ts";
import type { Alteration, Faction, GameChange, Selector } from "../ruleset/game-schema.ts";
import { unitsByUid } from "../ruleset/lookup.ts";
import { eachChoice, type Part, type Ruleset, type Unit } from "../ruleset/model.ts";
import { keysOfPart, keysOfSelector } from "../ruleset/selectors.ts";
import { Grower } from "./grow.ts";
import { keysOfNode } from "./ledger.ts";
import type { SelectedItem, Selection } from "./selection.ts";
import { pricedThrough } from "./tree.ts";

/** The name of a thing that was chosen, under each key that names it. */
type NamesByKey = Map<string, string>;

/** What a unit is adapted to. */
interface Circumstances {
  readonly parts: ReadonlyMap<Part, readonly GameChange[]>;
  /** Absent where no faction decides what is offered. */
  readonly lineage: Lineage | undefined;
  readonly holding: ReadonlyMap<GameChange, Alteration>;
  readonly count: number | undefined;
}

export class Adapter {
  readonly #ruleset: Ruleset;
  readonly #faction: Faction | undefined;
  /** The faction, and the units as the ruleset lists them. So no change feeds another. */
  readonly #inArmy: NamesByKey = new Map();
  /** For a unit's position, the units that it has joined and that have joined it. */
  readonly #partners: Map<number, Unit[]> = new Map();
  /** Of the work that evaluating the army has taken. What is only tried is not counted. */
  #steps = 0;

  constructor(ruleset: Ruleset, faction: Faction | undefined, { units }: Selection) {
    this.#ruleset = ruleset;
    this.#faction = faction;
    if (!ruleset.changes) return;
    if (faction)
      for (const id of lineageOf(ruleset, faction)) this.#inArmy.set(`faction ${id}`, faction.name);
    const listed = units
      .map(({ uid }) => unitsByUid(ruleset).get(uid))
      .map((unit) => unit && this.#placed(unit).unit);
    for (const [position, unit] of listed.entries()) {
      if (!unit) continue;
      addUnit(this.#inArmy, unit);
      const joins = units[position]?.joins ?? -1;
      const host = joins === position ? undefined : listed[joins];
      if (!host) continue;
      append(this.#partners, position, host);
      append(this.#partners, joins, unit);
    }
  }

  /** For a unit of the army, give its `position`. Any other is adapted as if it were added. */
  unit(listed: Unit, item?: SelectedItem, position?: number): Unit {
    const { factions, changes: all } = this.#ruleset;
    if (!factions && !all && !variesByModels(listed)) return listed;
    const { unit, lineage } = this.#placed(listed);
    const { parts, changes } = variablesOf(this.#ruleset, unit);
    const adapted = (holding: Circumstances["holding"]): Unit =>
      this.#part(unit, { parts, lineage, holding, count: item?.count }, position !== undefined);
    const plain = adapted(new Map());
    if (changes.size === 0) return plain;
    const [own, partners]: [NamesByKey, NamesByKey] = [new Map(), new Map()];
    addUnit(own, unit);
    for (const node of pricedThrough(new Grower().node(plain, item, undefined, 0).options))
      for (const key of keysOfNode(node)) if (!own.has(key)) own.set(key, node.name);
    for (const partner of this.#partners.get(position ?? -1) ?? []) addUnit(partners, partner);
    const holding = new Map<GameChange, Alteration>();
    for (const change of changes) {
      const { when } = change;
      const why = when && (nameIn(when, own) ?? nameIn(when, this.#inArmy) ?? nameIn(when.joined, partners));
      if (position !== undefined) this.#spend(1 + (when ? keysOfSelector(when).size : 0));
      if (why || !when) holding.set(change, { change, why });
    }
    return holding.size > 0 ? adapted(holding) : plain;
  }

  #placed(unit: Unit): { unit: Unit; lineage?: Lineage } {
    if (!this.#faction) return { unit };
    const footing = footingOf(this.#ruleset, this.#faction, unit);
    if (!footing) return { unit: asWithheld(unit) };
    return { unit: footing.isAllied ? asAllied(unit) : unit, lineage: footing.lineage };
  }

  /** Only what varies is copied. */
  #part<Adapted extends Part>(part: Adapted, given: Circumstances, isCounted: boolean, models = 0): Adapted {
    const changes = given.parts.get(part);
    if (!changes) return part;
    if (isCounted) this.#spend(changes.length * (1 + (part.profiles?.length ?? 0)) + part.options.length);
    if (part.kind !== "unit" && given.lineage && !isFor(part, given.lineage)) return withheld(part);
    const alterations = changes.flatMap((change) => given.holding.get(change) ?? []);
    const own = alterations.reduce(
      (sofar, { change }) => changed(sofar, change, models),
      alterations.length > 0 ? { ...sized(part, models), alterations } : sized(part, models),
    );
    const size = part.kind === "unit" ? (given.count ?? Math.max(1, own.minCount)) : models;
    const options = part.options.map((choice) => this.#part(choice, given, isCounted, size));
    return options.every((choice, at) => choice === part.options[at]) ? own : { ...own, options };
  }

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > LIMITS.ruleSteps) throw new Halt("army.too-large", { cause: "rules" });
  }
}

const variesByModels = indexed((unit: Unit): boolean => {
  let varies = false;
  eachChoice(unit.options, ({ minPerModels, maxPerModels }) => {
    varies ||= Boolean(minPerModels ?? maxPerModels);
  });
  return varies;
});

const asWithheld = indexed((unit: Unit): Unit => ({ ...unit, isWithheld: true }));

/** Nothing of it is compulsory. What a group holds is withheld with it. */
function withheld<Withheld extends Part>(part: Withheld): Withheld {
  return part.kind === "group"
    ? {
        ...part,
        isWithheld: true,
        minCount: 0,
        minCost: Math.min(0, part.minCost),
        options: part.options.map(withheld),
      }
    : { ...part, isWithheld: true, minCount: 0 };
}

function sized<Sized extends Part>(part: Sized, models: number): Sized {
  const { kind, minPerModels, maxPerModels } = part;
  if (kind === "unit" || !(minPerModels ?? maxPerModels)) return part;
  const minCount = minPerModels ? countFor(minPerModels, models) : part.minCount;
  const most = part.maxCount === null ? null : Math.max(minCount, part.maxCount);
  return { ...part, minCount, maxCount: maxPerModels ? countFor(maxPerModels, models) : most };
}

function addUnit(chosen: NamesByKey, unit: Unit): void {
  for (const key of keysOfPart(unit, "", unit.uid)) if (!chosen.has(key)) chosen.set(key, unit.name);
}

function nameIn(selector: Selector | undefined, chosen: NamesByKey): string | undefined {
  for (const key of selector ? keysOfSelector(selector) : []) if (chosen.has(key)) return chosen.get(key);
  return undefined;
}
