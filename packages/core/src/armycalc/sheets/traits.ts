// The columns of a sheet of units that TWR cannot say.

import type { Findings } from "../../findings/findings.ts";
import type { Cell } from "../../sheet/table.ts";
import type { Game, Traits } from "../ruleset/game-schema.ts";
import type { SheetFactions } from "./factions.ts";
import type { UnitColumn } from "./headings.ts";
import type { MadeEntry } from "./made.ts";
import { listsTakenBy, type Occurrences } from "./occurrences.ts";
import { filled, type PartsReader, type SheetPart } from "./parts.ts";
import { perModelsIn, sizesIn } from "./per-models.ts";
import { type SheetProfiles, termsInCell } from "./profiles.ts";
import type { RuleSubjects } from "./subjects.ts";
import { isRead } from "./units-xml.ts";
import { isYes, YES } from "./yes-or-no.ts";

type PartEntry = NonNullable<Game["parts"]>[number];

/** What those columns name. The last two are made only if they are asked for. */
export interface Nameable {
  readonly factions: SheetFactions;
  readonly profiles: SheetProfiles;
  readonly tags: ReadonlyMap<SheetPart, readonly string[]>;
  readonly occurrences: () => Occurrences;
  readonly subjects: () => RuleSubjects;
}

/** Nothing for a cell that means nothing in this kind of row. */
export function cellOf(part: SheetPart, column: UnitColumn): Cell | undefined {
  const cell = filled(part.cells[column]);
  return cell && !cell.loss && isRead(part.kind, column) ? cell : undefined;
}

export function readTraits(
  reader: PartsReader,
  nameable: Nameable,
  findings: Findings,
): MadeEntry<PartEntry>[] {
  const { factions, profiles, tags, occurrences, subjects } = nameable;
  const lists = new Map(
    reader.lists.things.flatMap((list) => list.children.map((child) => [child, list.name] as const)),
  );
  return reader.all().flatMap((part) => {
    if (part.kind === "group") checkDefaults(part, findings);
    if (part.kind === "list") return [];
    const [joins, terms, takesFrom] = [
      cellOf(part, "joins"),
      cellOf(part, "terms"),
      listsTakenBy(part, reader),
    ];
    const isChoice = part.kind !== "unit";
    const traits: Traits = {
      factions: factions.idsIn(cellOf(part, "faction")),
      tags: tags.get(part),
      profiles: profiles.namedIn(cellOf(part, "profiles")),
      terms: termsInCell(terms),
      isDefault: isYes(cellOf(part, "default"), "Default", findings) || undefined,
      isSecret: isYes(cellOf(part, "secret"), "Secret", findings) || undefined,
      joins: joins && subjects().find(joins.text, joins, "units")?.selector,
      sizes: isChoice ? undefined : sizesIn(part.cells.max),
      minPerModels: isChoice ? perModelsIn(part.cells.min) : undefined,
      maxPerModels: isChoice ? perModelsIn(part.cells.max) : undefined,
      list: lists.get(part),
      takesFrom: takesFrom.length > 0 ? takesFrom.map(({ name }) => name) : undefined,
    };
    const given = Object.entries(traits).filter(([, value]) => value !== undefined);
    const places = given.length > 0 ? occurrences().of(part) : [];
    if (places.length === 0) return [];
    return {
      value: { ...occurrences().keysFor(places), ...Object.fromEntries(given) },
      cells: { part: part.at, terms },
    };
  });
}

/** Those of different factions never meet. */
function checkDefaults({ name, cells: { max }, children }: SheetPart, findings: Findings): void {
  const defaults = children.flatMap(
    ({ cells }) => (YES.test(cells.default?.text ?? "") && !cells.faction && cells.default) || [],
  );
  const most = Number(max?.digits ?? max?.text);
  if (defaults.length > most)
    findings.add("sheet.doubtful-row", { cause: "defaults", name, most }, defaults[most]);
}
