// What a unit or an option plays with: its profiles and its terms, and why any value is not the usual one.

import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import {
  CHANGE_MARK,
  capitalised,
  type Option,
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
      {terms.map((line, at) => (
        <Terms key={`${at} ${line.of}`} {...line} />
      ))}
      <Reasons reasons={reasons} />
    </Kept>
  );
}

/** A line for each profile, since a list may have dozens of options. */
export function OptionProfiles({ ruleset, option }: Readonly<{ ruleset: Ruleset; option: Option }>): VNode {
  const { tables, terms } = sheetOf(ruleset, [option]);
  const rows = tables.flatMap((table) =>
    Array.from(statCells(table), ([label, ...cells], at) => ({ table, label, cells, row: table.rows[at] })),
  );
  const uses = new Map(terms.flatMap((line) => line.uses).map((use) => [use.text, use]));
  return (
    <div class="brings">
      {rows.map(({ table, label, cells, row }, at) => (
        <p class="profile" key={at}>
          {label !== option.name && <span>{label}:</span>}{" "}
          {table.columns.map(
            ({ name }, column) =>
              row?.values[name] && (
                <Fragment key={name}>
                  <span>
                    {name} <b>{cells[column]}</b>
                  </span>{" "}
                </Fragment>
              ),
          )}
        </p>
      ))}
      {uses.size > 0 && <Terms uses={[...uses.values()]} />}
    </div>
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
  // A unit's own row, by itself, needs no label.
  const isBare = table.rows.length === 1 && table.rows[0]?.hasDefaults;
  const isStacked = !isBare && table.columns.length > MOST_BESIDE_NAME;
  const isBeside = !isBare && !isStacked;
  return (
    // biome-ignore lint/a11y: what scrolls must be within the keyboard's reach.
    <div class="scroll" tabIndex={0} role="group" aria-label={label}>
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
    </div>
  );
}

/** A tap on a term opens its text under the line. One that the glossary lacks is only named. */
function Terms({ of, uses }: TermLine): VNode {
  const [opened, setOpened] = useState<string>();
  const entry = uses.find(({ text }) => text === opened)?.entry;
  return (
    <div class="term-line">
      <p>
        {of && <span class="soft">{of}:</span>}{" "}
        {uses.map(({ text, entry }) => (
          <Fragment key={text}>
            {entry.text || entry.link ? (
              <button
                type="button"
                class="term"
                aria-expanded={text === opened}
                onClick={() => setOpened(text === opened ? undefined : text)}
              >
                {text}
              </button>
            ) : (
              <span class="term">{text}</span>
            )}{" "}
          </Fragment>
        ))}
      </p>
      {entry && (
        <p class="meaning">
          <b>{entry.term}.</b> {entry.text}{" "}
          {entry.link && (
            <a href={entry.link} target="_blank" rel="noreferrer nofollow">
              Read more
            </a>
          )}
        </p>
      )}
    </div>
  );
}
