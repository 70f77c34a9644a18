// What one address may ask in a minute. Each has room for a hall of 200 players behind one address.
// Plain data that imports nothing, so that the stack can read it too.

export interface Rate {
  readonly perMinute: number;
  /** Regular expressions, in a form that JavaScript and AWS WAF read alike. */
  readonly method?: string;
  readonly path?: string;
  /** Values of the query's `format`, in any letter case. */
  readonly formats?: readonly string[];
}

const ENTRIES: string = "^/v1/tournaments/[^/]+/entries";

/** A request counts against each that it matches. */
export const RATES: Readonly<Record<string, Rate>> = {
  Batch: { method: "^POST$", path: "^/v1/armies/batch$", perMinute: 120 },
  Pdf: { formats: ["pdf", "cards", "png"], perMinute: 400 },
  NewShortLink: { method: "^POST$", path: "^/v1/armies$", perMinute: 600 },
  NewKeptArmy: { method: "^POST$", path: "^/v1/kept-army$", perMinute: 600 },
  KeptArmy: { path: "^/v1/kept-army$", perMinute: 6000 },
  NewUpload: { method: "^POST$", path: "^/v1/uploads$", perMinute: 600 },
  HandIn: { method: "^(POST|PUT)$", path: `${ENTRIES}(/[^/]+)?$`, perMinute: 1000 },
  Entries: { method: "^(GET|HEAD)$", path: `${ENTRIES}$`, perMinute: 6000 },
  All: { perMinute: 30_000 },
};

export const TOO_MANY: string =
  "Too many requests have come from your network. Wait a moment, then try again.";

/** In which the gateway tells a function who is calling, as ADDRESS:PORT. The name is CloudFront's. */
export const CALLER_HEADER: string = "cloudfront-viewer-address";

const PATTERNS: readonly (readonly [named: [string, Rate], method: RegExp, path: RegExp])[] = Object.entries(
  RATES,
).map(([name, rate]) => [[name, rate], new RegExp(rate.method ?? ""), new RegExp(rate.path ?? "")]);

export function ratesOf(method: string, path: string, asked: readonly string[] = []): [string, Rate][] {
  return PATTERNS.filter(
    ([[, { formats }], methods, paths]) =>
      methods.test(method) &&
      paths.test(path) &&
      (!formats || asked.some((format) => formats.includes(format.toLowerCase()))),
  ).map(([named]) => named);
}
