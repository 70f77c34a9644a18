// The sheets of factions; or without one, the factions that the units name.

import type { Findings } from "../../findings/findings.ts";
import { append } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import type { Cell } from "../../sheet/table.ts";
import { speller } from "../../text/names.ts";
import type { Faction } from "../ruleset/game-schema.ts";
import type { Sheet } from "./book.ts";
import { checkSimilar, type Naming } from "./categories.ts";
import { FACTION_COLUMNS } from "./headings.ts";
import { idOf } from "./ids.ts";
import { recordsOf } from "./lines.ts";
import type { MadeEntry } from "./made.ts";
import { entriesIn } from "./names-in-cell.ts";
import { Namesakes } from "./namesakes.ts";
import { filled, type SheetPart } from "./parts.ts";
import { isYes } from "./yes-or-no.ts";

export class SheetFactions {
  readonly all: MadeEntry<Faction>[];
  readonly #named: Namesakes<Faction> = new Namesakes();
  readonly #byId: Namesakes<Faction> = new Namesakes();
  readonly #findings: Findings;

  constructor(sheets: readonly Sheet[], units: readonly SheetPart[], findings: Findings) {
    this.#findings = findings;
    const listed = recordsOf(sheets, "factions", FACTION_COLUMNS, findings);
    const rows = (listed.length > 0 ? listed : implied(units, findings)).flatMap((cells) => {
      const { faction: at, id } = cells;
      if (!at)
        return (
          findings.refuse(
            "sheet.bad-row",
            { cause: "incomplete", kind: "faction", heading: "Faction" },
            Object.values(cells)[0],
          ) ?? []
        );
      if (id && id.text.length > LIMITS.uidLength) findings.add("ruleset.bad-uid", { cause: "length" }, id);
      const faction = { id: id?.text ?? idOf(at.text), name: at.text };
      this.#named.add(faction, faction.name);
      this.#byId.add(faction, faction.id);
      return { faction, cells, at };
    });
    this.all = rows.map(({ faction, cells: { id, basedOn, allies, playable, description }, at }) => {
      const [base, second] = this.idsIn(basedOn) ?? [];
      if (second) findings.add("sheet.bad-row", { cause: "bases" }, basedOn);
      const value = {
        ...faction,
        basedOn: base,
        allies: this.idsIn(allies),
        isPlayable: isYes(filled(playable), "Playable", findings) === false ? (false as const) : undefined,
        description: description?.text,
      };
      return { value, cells: { id: id ?? at, basedOn, allies } };
    });
    if (rows[0] && this.all.every(({ value }) => value.isPlayable === false))
      findings.add("sheet.bad-row", { cause: "unplayable" }, rows[0].cells.playable);
  }

  has(name: string): boolean {
    return this.#named.all(name).length > 0;
  }

  /** Nothing if the cell is empty, or names none that there is. */
  idsIn(cell: Cell | undefined): string[] | undefined {
    if (!cell || !filled(cell)) return undefined;
    const ids = entriesIn(cell.text, (text) => this.has(text)).flatMap(
      (name) => this.#idOf(name, cell) ?? [],
    );
    return ids.length > 0 ? [...new Set(ids)] : undefined;
  }

  #idOf(name: string, at: Cell): string | undefined {
    const named = this.#named.all(name);
    const [id, ...others] = new Set(
      (named.length > 0 ? named : this.#byId.all(name)).map((faction) => faction.id),
    );
    if (id === undefined)
      return this.#findings.refuse(
        "sheet.unknown-name",
        { cause: "faction", name, ...this.#named.nearMiss(name) },
        at,
      );
    if (others.length === 0) return id;
    return this.#findings.refuse("sheet.unknown-name", { cause: "factions", name, ids: [id, ...others] }, at);
  }
}

function implied(
  units: readonly SheetPart[],
  findings: Findings,
): Partial<Record<keyof typeof FACTION_COLUMNS, Cell>>[] {
  const typed = units
    .flatMap(({ cells }) => filled(cells.faction) ?? [])
    .map((cell) => ({ cell, names: entriesIn(cell.text) }));
  const spelt = speller(typed.flatMap(({ names }) => names));
  const namings = new Map<string, Naming[]>();
  for (const { cell, names } of typed)
    for (const name of names) append(namings, spelt(name), { cell, names: names.map(spelt) });
  checkSimilar("sheet.similar-factions", namings, new Set(), findings);
  return [...namings].map(([text, [first]]) => ({ faction: first && { ...first.cell, text } }));
}
