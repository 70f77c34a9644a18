// What an offer says, against the army that taking it gives, on random games with rules and changes.

import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate, offersOf, unitOffer } from "#core/browser.ts";
import { shareOf } from "#test/quick.ts";
import { checkSheets } from "#test/sheets.ts";
import { gamesWithArmies, jsonOf, sheetsOf } from "./reference-games.ts";

/** Those that would displace nothing. */
const freshOffers = (offers) =>
  offers.flatMap((offer) => {
    if (offer.kind === "option") return offer.taken.length === 0 && offer.fits ? offer : [];
    return offer.countLeft === 0 ? [] : freshOffers(offer.offers);
  });

/** Each offer to an army, with the units that taking it gives. */
function takings(army) {
  const { units } = army.selection;
  const options = army.units.flatMap((node, at) =>
    freshOffers(offersOf(army, node)).map((offer) => [
      offer,
      units.with(at, { ...units[at], options: [...(units[at].options ?? []), offer.start] }),
    ]),
  );
  const added = army.ruleset.units.map((unit) => unitOffer(army, unit));
  return [...options, ...added.map((offer) => [offer, [...units, offer.start]])];
}

test("an offer's points and knock-on are what the total grows by, and a closed one does break a rule", async () => {
  const seen = { knockOns: 0, closed: 0 };
  await fc.assert(
    fc.asyncProperty(gamesWithArmies(4), async ({ game, armies }) => {
      const sheets = sheetsOf(game);
      const { ruleset } = (await checkSheets(sheets, { trial: false })).contents;
      for (const json of armies.map(jsonOf)) {
        const army = evaluate(JSON.parse(json), ruleset);
        if (ruleset.factions && !army.faction) continue;
        for (const [offer, units] of takings(army)) {
          const after = evaluate({ ...army.selection, faction: army.faction?.id, units }, ruleset);
          const shown = [...Object.values(sheets), json, JSON.stringify(units)].join("\n");
          expect(offer.points + offer.knockOn, shown).toBeCloseTo(after.points - army.points, 6);
          const codes = after.findings.list().map(({ code }) => code);
          if (offer.closed) expect(codes, shown).toContain("army.broken-rule");
          seen.knockOns += Number(offer.knockOn !== 0);
          seen.closed += Number(offer.closed !== undefined);
        }
      }
    }),
    { seed: 18, numRuns: shareOf(80), endOnFailure: true },
  );
  expect(Math.min(seen.knockOns, seen.closed)).toBeGreaterThan(0);
});
