// A rule or a change on something that the ruleset lacks would hold for every army, or for none.

import type { Findings } from "../../findings/findings.ts";
import { nearest } from "../../text/nearest.ts";
import { amendmentIn } from "./changes.ts";
import { ALLIES } from "./factions.ts";
import type { Game, Selector } from "./game-schema.ts";
import type { Unit } from "./model.ts";
import { findProfile } from "./profiles.ts";
import type { GamePath, GameRead } from "./read-game.ts";
import { eachPart } from "./selectors.ts";

const KINDS = {
  categories: "category",
  units: "unit",
  options: "option",
  groups: "group",
  factions: "faction",
} as const;

/** Each selector of a game, and each other thing that names factions. */
function* selectorsOf({
  factions = [],
  parts = [],
  changes = [],
  rules = [],
}: Game): Generator<[GamePath, Selector | undefined]> {
  for (const [at, { allies }] of factions.entries()) yield [["factions", at, "allies"], { factions: allies }];
  for (const [at, { basedOn }] of factions.entries())
    yield [["factions", at, "basedOn"], basedOn ? { factions: [basedOn] } : undefined];
  for (const [at, part] of parts.entries()) {
    yield [["parts", at], part];
    yield [["parts", at, "joins"], part.joins];
  }
  for (const [at, { what, when, and }] of changes.entries()) {
    yield [["changes", at, "what"], what];
    yield [["changes", at, "when"], when];
    yield [["changes", at, "when", "joined"], when?.joined];
    yield [["changes", at, "and"], and];
    yield [["changes", at, "and", "joined"], and?.joined];
  }
  for (const [at, rule] of rules.entries()) {
    yield [["rules", at], { factions: rule.factions }];
    yield [["rules", at, "what"], rule.what];
    yield "other" in rule
      ? [["rules", at, "other"], rule.other]
      : [["rules", at, "forEach", "what"], rule.forEach?.what];
  }
}

export function checkGameNames(
  { game, placeOf }: GameRead,
  units: readonly Unit[],
  findings: Findings,
): void {
  const { factions = [], changes = [], parts = [], rules = [], lists = [] } = game;
  if (factions.length + changes.length + parts.length + rules.length === 0) return;
  const known = new Set([
    ...factions.flatMap(({ id }) => [`faction ${id}`, `category ${ALLIES}`]),
    ...lists.map(({ name }) => `list ${name}`),
    ...changes.flatMap((change) =>
      change.change === "category"
        ? (change.to ?? change.by ?? []).map((entry) => `category ${amendmentIn(entry).name}`)
        : [],
    ),
  ]);
  for (const unit of units)
    eachPart(unit, (_, keys) => {
      for (const key of keys) known.add(key);
    });
  const lack = (kind: string, name: string, path: GamePath, among: () => Iterable<string>): void =>
    void findings.add(
      "ruleset.bad-game-file",
      () => ({ cause: "name" as const, kind, name, meant: nearest(name, among()) }),
      () => placeOf(path),
    );
  const seek = (kind: string, prefix: string, name: string, path: GamePath): void => {
    const among = (): string[] =>
      [...known].flatMap((key) => (key.startsWith(`${prefix} `) ? key.slice(prefix.length + 1) : []));
    if (!known.has(`${prefix} ${name}`)) lack(kind, name, path, among);
  };
  for (const [path, selector = {}] of selectorsOf(game))
    for (const kind of Object.keys(KINDS) as (keyof typeof KINDS)[])
      for (const [position, name] of (selector[kind] ?? []).entries())
        seek(kind, KINDS[kind], name, [...path, kind, position]);
  const profiled = { displayFields: [], tables: game.tables };
  for (const [at, { profiles = [], list, takesFrom = [] }] of parts.entries()) {
    for (const name of [list ?? [], takesFrom].flat()) seek("lists", "list", name, ["parts", at]);
    for (const [position, named] of profiles.entries())
      if (!findProfile(profiled, named))
        lack("profiles", `${named.table} > ${named.name}`, ["parts", at, "profiles", position], () =>
          (game.tables ?? []).flatMap(({ name, rows }) => rows.map((row) => `${name} > ${row.name}`)),
        );
  }
}
