// Small inputs, inside the limits, that multiply one limit by another. Tests hold their outcomes, and the
// benchmark measures their cost.

import { zip } from "./archives.ts";
import { boxFiles } from "./boxes.ts";
import { svgAsPng } from "./pictures.ts";
import { costs, fields, option, takeUnit, twa, unit } from "./rulesets.ts";

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

const stats = (count) =>
  fields(Object.fromEntries(Array.from({ length: count }, (_, index) => [`F${index}`, 3])));
const columns = (count) =>
  `<displayFields>${many(count, (index) => `<field><name>F${index}</name><default>-</default></field>`)}</displayFields>`;
const compulsory = (count, inner = "") =>
  many(count, (index) => option(`o${index}`, costs(1) + inner, 'minCount="1"'));
const spears = (inner) => unit("spears", costs(1) + inner);

/** Settings for `rulesetFiles`. Each ruleset has the unit "spears". */
export const EXTREME = {
  wargear: () => ({
    info: columns(8),
    units: spears(
      stats(8) + compulsory(20, `<description>Rerolls one miss in each fight.</description>${stats(8)}`),
    ),
  }),
  longDescription: () => ({ units: spears(`<description>${"A long rule. ".repeat(400)}</description>`) }),
  longName: () => ({ units: `<unit><uid>spears</uid><name>${"Long ".repeat(200_000)}</name></unit>` }),
  compulsory: () => ({ units: spears(compulsory(90)) }),
  talkative: () => ({ validator: 'twNotice(("x"):rep(1500000))' }),
  idleValidator: () => ({ units: spears(compulsory(49)), validator: "local x = 1" }),
  busyValidator: () => ({
    units: spears(compulsory(99, stats(8))),
    validator:
      "local n = 0 for _, u in twArmy:units() do for _, b in u.bonuses() do n = n + b.extra.F0 end end twNotice(n)",
  }),
  manyFields: () => ({ units: spears(compulsory(20, stats(1000))), validator: "local x = 1" }),
  manyColumns: () => ({ info: columns(1000), units: spears(stats(1000)) }),
  untakenOptions: (count = 300_000) => ({ units: spears(many(count, (index) => option(`o${index}`))) }),
  deepGroups: (count = 200_000) => ({
    units: spears(
      many(90, (depth) => `<bonuses uid="g${depth}">`) +
        many(count, (index) => option(`o${index}`)) +
        "</bonuses>".repeat(90),
    ),
  }),
  nestedText: (size = 26_000_000) => ({
    units: spears(`<description>${"a<b>".repeat(95)}${"x".repeat(size)}${"</b>".repeat(95)}</description>`),
  }),
  emptyGroups: (each = 24_000) => ({
    units: spears("") + many(100, (index) => unit(`u${index}`, "<bonuses/>".repeat(each))),
  }),
  mostGroups: () => ({
    units:
      spears("") +
      many(100, (index) =>
        unit(
          `u${index}`,
          many(12_400, (at) => `<bonuses uid="g${at}"/>`),
        ),
      ),
  }),
  largeUnits: () => ({
    info: columns(12),
    units: many(100, (index) =>
      unit(
        `u${index}`,
        many(200, (at) => option(`o${at}`, `<description>${"Rule. ".repeat(20)}</description>${stats(12)}`)),
      ),
    ),
  }),
};

export const hordeOf = (count, settings = {}) =>
  twa({ size: 1_000_000, units: takeUnit("spears").repeat(count), ...settings });

/** No two of its units are alike, so a PDF merges none. */
export const namedHordeOf = (count, settings = {}) =>
  hordeOf(count, {
    units: Array.from({ length: count }, (_, at) =>
      takeUnit("spears", undefined, `<nickname>${at}</nickname>`),
    ).join(""),
    ...settings,
  });

export const batchOf = (count, army) =>
  zip(Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.twa`, army])));

/** Trays whose one cell is the whole of a large sheet, each a pixel further on. */
export async function bigCellsBox(trays = 230, side = 2000) {
  const sheet = await svgAsPng(
    side + trays,
    side,
    `<circle cx="${side / 2}" cy="${side / 2}" r="${side / 3}" fill="teal"/>`,
  );
  const edit = (box) => {
    const measures = {
      yStart: 0,
      xSize: side,
      xStep: side,
      ySize: side,
      yStep: side,
      tile: [{ dups: 1, rots: 1 }],
    };
    box.tray.splice(
      0,
      1,
      ...Array.from({ length: trays }, (_, xStart) => ({ ...box.tray[0], ...measures, xStart })),
    );
  };
  return zip(
    boxFiles(edit, { pictures: { "Tiles.png": sheet }, encode: (text) => JSON.stringify(JSON.parse(text)) }),
  );
}
