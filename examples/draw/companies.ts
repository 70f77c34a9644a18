import { DUSK, PEAT, REED, RUST, TIDE } from "./palette.ts";

export interface Company {
  readonly initials: string;
  readonly colour: string;
  readonly stations: number;
}

export const COMPANIES = {
  saltCoast: { initials: "SC", colour: TIDE, stations: 4 },
  greatFen: { initials: "GF", colour: REED, stations: 4 },
  heronValley: { initials: "HV", colour: RUST, stations: 3 },
  wadersJunction: { initials: "WJ", colour: DUSK, stations: 3 },
  peatTramway: { initials: "PT", colour: PEAT, stations: 2 },
} as const satisfies Record<string, Company>;
