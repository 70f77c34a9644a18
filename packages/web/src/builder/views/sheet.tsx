// What a unit or an option plays with: its profiles and its terms, and why any value is not the usual one.

import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import {
  CHANGE_MARK,
  capitalised,
  type Option,
  type RosterTerm,
  type Ruleset,
  type StatTable,
  sheetOf,
  statCells,
  statHeadings,
  type TermLine,
  type Unit,
} from "#core/browser.ts";
import { Kept } from "../../widgets/kept.tsx";

/** Beside more columns than this, a phone has no room for a row's name, which then stands above it. */
const MOST_BESIDE_NAME: number = 6;

interface SheetProps {
  readonly ruleset: Ruleset;
  /** A unit, and the options that it has taken. */
  readonly parts: readonly (Unit | Option)[];
}

export function UnitProfiles({ ruleset, parts }: SheetProps): VNode {
  const sheet = sheetOf(ruleset, parts);
  const { tables, terms, reasons } = sheet;
  return (
    <Kept causes={[JSON.stringify(sheet)]}>
      {tables.map((table, at) => (
        <Stats key={at} table={table} label={`${at === 0 ? "Stats" : table.heading} of ${parts[0]?.name}`} />
      ))}
      {terms.length > 0 && <Terms lines={terms} />}
      <Reasons reasons={reasons} />
    </Kept>
  );
}

/** A line for each profile, since a list may have dozens of options. */
export function OptionProfiles({ ruleset, option }: Readonly<{ ruleset: Ruleset; option: Option }>): VNode {
  const { tables, terms } = sheetOf(ruleset, [option]);
  const uses = new Map(terms.flatMap((line) => line.uses).map((use) => [use.text, use]));
  return (
    <div class="brings">
      <StatLines tables={tables} unnamed={option.name} />
      {uses.size > 0 && <Terms lines={[{ uses: [...uses.values()] }]} />}
    </div>
  );
}

/** A row that is called `unnamed` goes without its name. */
export function StatLines({
  tables,
  unnamed,
}: Readonly<{ tables: readonly StatTable[]; unnamed?: string }>): VNode {
  const rows = tables.flatMap((table) =>
    Array.from(statCells(table), ([label, ...cells], at) => ({ table, label, cells, row: table.rows[at] })),
  );
  return (
    <>
      {rows.map(({ table, label, cells, row }, at) => (
        <p class="profile" key={at}>
          {label !== unnamed && <span class="of">{label}:</span>}{" "}
          {table.columns.map(
            ({ name, default: usual }, column) =>
              (row?.values[name] || (row?.hasDefaults && usual)) && (
                <Fragment key={name}>
                  <span>
                    {name} <b class={row.marked?.includes(name) ? "changed" : undefined}>{cells[column]}</b>
                  </span>{" "}
                </Fragment>
              ),
          )}
        </p>
      ))}
    </>
  );
}

export function Reasons({ reasons }: { readonly reasons: readonly string[] }): VNode {
  return (
    <>
      {reasons.map((reason) => (
        <small class="reason" key={reason}>
          {CHANGE_MARK} {capitalised(reason)}
        </small>
      ))}
    </>
  );
}

function Stats({ table, label }: Readonly<{ table: StatTable; label: string }>): VNode {
  return (
    // biome-ignore lint/a11y: what scrolls must be within the keyboard's reach.
    <div class="scroll" tabIndex={0} role="group" aria-label={label}>
      <StatGrid table={table} isWide={table.columns.length > MOST_BESIDE_NAME} />
    </div>
  );
}

export function StatGrid({ table, isWide }: Readonly<{ table: StatTable; isWide: boolean }>): VNode {
  // A unit's own row, by itself, needs no label.
  const isBare = table.rows.length === 1 && table.rows[0]?.hasDefaults;
  const isStacked = !isBare && isWide;
  const isBeside = !isBare && !isStacked;
  return (
    <table class={`grid stats ${isBeside ? "named" : isStacked ? "even stacked" : "even"}`}>
      <thead>
        <tr>
          {statHeadings(table)
            .slice(isBeside ? 0 : 1)
            .map((name, column) => (
              <th key={column} scope="col">
                {name}
              </th>
            ))}
        </tr>
      </thead>
      {Array.from(statCells(table), ([name, ...values], row) => (
        <tbody key={row}>
          {isStacked && (
            <tr>
              <th scope="rowgroup" colSpan={values.length}>
                {name}
              </th>
            </tr>
          )}
          <tr>
            {isBeside && <th scope="row">{name}</th>}
            {table.columns.map((column, at) => (
              <td key={at} class={table.rows[row]?.marked?.includes(column.name) ? "changed" : undefined}>
                {values[at]}
              </td>
            ))}
          </tr>
        </tbody>
      ))}
    </table>
  );
}

/** A tap on a term opens its text under the lines. One that the glossary lacks is only named. */
export function Terms({ lines }: { readonly lines: readonly TermLine[] }): VNode {
  const [opened, setOpened] = useState<string>();
  const keyOf = (of: string | undefined, text: string): string => `${of} ${text}`;
  const entry = lines.flatMap(({ of, uses }) => uses.filter(({ text }) => keyOf(of, text) === opened))[0]
    ?.entry;
  const term = (key: string, { text, entry }: TermLine["uses"][number]): VNode => (
    <Fragment key={key}>
      {entry.text || entry.link ? (
        <button
          type="button"
          class="term"
          aria-expanded={key === opened}
          onClick={() => setOpened(key === opened ? undefined : key)}
        >
          {text}
        </button>
      ) : (
        <span class="term">{text}</span>
      )}{" "}
    </Fragment>
  );
  return (
    <div class="term-line">
      <p class="term-groups">
        {lines.map(({ of, uses }, at) => (
          <span key={at}>
            {of && <span class="soft">{of}:</span>} {uses.map((use) => term(keyOf(of, use.text), use))}
          </span>
        ))}
      </p>
      {entry && (
        <p class="meaning">
          <b>{entry.term}.</b> <Meaning {...entry} />
        </p>
      )}
    </div>
  );
}

export function Meaning({ text, link }: RosterTerm): VNode {
  return (
    <>
      {text}{" "}
      {link && (
        <a href={link} target="_blank" rel="noreferrer nofollow">
          Read more
        </a>
      )}
    </>
  );
}
