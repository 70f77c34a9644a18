// Entries as each visitor may see them. Nothing of a list leaves but through here.

import { type CheckedArmy, leastBytesOf, rosterOf } from "#core/host/armies.ts";
import { LIMITS, plural } from "#core/host/basics.ts";
import type { BookletEntry } from "#core/host/markup.ts";
import type { Ruleset } from "#core/host/models.ts";
import type { ApiBody } from "../contract/bodies.ts";
import type { StoredEntry } from "../stores/entries.ts";
import type { Stores } from "../stores/stores.ts";
import { noteOn, rulesetOf, underTerms, verdictOf } from "./lists.ts";
import type { Visitor } from "./visitor.ts";

const READ_AT_ONCE: number = 16;
const VERDICTS = {
  pending: ["Not yet judged", "warning"],
  valid: ["Valid", "good"],
  invalid: ["Not valid", "error"],
  undetermined: ["No verdict: the validator ran out of time", "warning"],
} as const;

export class Views {
  readonly #stores: Stores;
  readonly #visitor: Visitor;
  #ruleset: Promise<Ruleset> | undefined;

  constructor(stores: Stores, visitor: Visitor) {
    this.#stores = stores;
    this.#visitor = visitor;
  }

  brief(entry: StoredEntry): ApiBody<"Entry"> {
    const { tournament } = this.#visitor;
    const [verdict, note] = [verdictOf(entry, tournament), noteOn(entry, tournament)];
    const { id, player, handedInAt, byOrganiser } = entry;
    const open: ApiBody<"Entry"> = {
      id,
      player,
      status: verdict?.status ?? "pending",
      accepted: note ? true : undefined,
    };
    if (!this.#visitor.maySee(entry)) return open;
    const { judgedAt, points, faction, factionName, findings, moreFindings } = verdict ?? {};
    return {
      ...open,
      handedInAt,
      byOrganiser,
      judgedAt,
      note,
      wasAccepted: entry.acceptance && !note ? true : undefined,
      points,
      faction,
      factionName,
      findings,
      moreFindings: moreFindings || undefined,
    };
  }

  row(entry: StoredEntry): Record<string, unknown> {
    const { findings, ...view } = this.brief(entry);
    const { armyName, units } =
      (this.#visitor.maySee(entry) && verdictOf(entry, this.#visitor.tournament)) || {};
    const faults = findings?.flatMap(({ severity, message }) => (severity === "notice" ? [] : message));
    return { ...view, army: armyName, faction: view.factionName, units, findings: faults?.join(" | ") };
  }

  /** Priced afresh, with no script. Nothing if it is sealed, or has just been replaced. */
  async priced(entry: StoredEntry): Promise<CheckedArmy | undefined> {
    return this.#price(await this.#listOf(entry));
  }

  /** Each entry with its list, in order. The lists are read a few at a time. */
  async *eachPriced(entries: readonly StoredEntry[]): AsyncGenerator<[StoredEntry, CheckedArmy | undefined]> {
    for (let from = 0; from < entries.length; from += READ_AT_ONCE) {
      const some = entries.slice(from, from + READ_AT_ONCE);
      const lists = await Promise.all(some.map((entry) => this.#listOf(entry)));
      for (const [index, entry] of some.entries()) yield [entry, await this.#price(lists[index])];
    }
  }

  async #price(list: string | undefined): Promise<CheckedArmy | undefined> {
    if (list === undefined) return undefined;
    const { tournament } = this.#visitor;
    this.#ruleset ??= rulesetOf(this.#stores, tournament);
    return underTerms(list, tournament, await this.#ruleset, null);
  }

  whole(entry: StoredEntry, checked: CheckedArmy | undefined): ApiBody<"Entry"> {
    const army = checked?.report.army;
    if (!army || leastBytesOf(army) > LIMITS.responseBytes / 4) return this.brief(entry);
    // No validator ran for this view, but one did for the entry's status.
    const { validatorRan: _ran, ...own } = army;
    return { ...this.brief(entry), army: own };
  }

  laidOut(entry: StoredEntry, checked: CheckedArmy | undefined, ...remarks: string[]): BookletEntry {
    const { player, status, note, byOrganiser, findings = [], moreFindings } = this.brief(entry);
    const [verdict, look] = VERDICTS[status];
    const said = [
      note && `Accepted by the organiser: ${note}`,
      byOrganiser && "Handed in by the organiser.",
      moreFindings && `It has ${plural(moreFindings, "finding")} more than are kept.`,
    ];
    return {
      player,
      verdict,
      look,
      // Advice on mending a list is for its player.
      findings: findings.map(({ hint: _hint, ...finding }) => finding),
      roster: checked?.army && rosterOf(checked),
      remarks: [...said.filter((text) => typeof text === "string"), ...remarks],
    };
  }

  async #listOf(entry: StoredEntry): Promise<string | undefined> {
    return this.#visitor.maySee(entry) ? this.#stores.entries.listOf(entry) : undefined;
  }
}
