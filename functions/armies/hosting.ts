import type { ArmyReading, JudgedArmy, Terms } from "#core/host/armies.ts";
import { typedText } from "#core/host/basics.ts";
import type { Actions, FormatName, Hosting, Offered, Switches } from "#core/host/markup.ts";
import { FORMAT_NAMES, FORMATS } from "#core/host/markup.ts";
import type { Code, Report } from "#core/host/reports.ts";
import { builderPath, pathOf, SHELVES } from "../contract/shelves.ts";
import type { ArmyQuery } from "./query.ts";

/** CloudFront takes 8,192 bytes, and the links to other formats add a few. */
export const LONGEST_URL: number = 8100;

export interface ArmyRequest {
  readonly reading: ArmyReading;
  readonly query: ArmyQuery;
  readonly format: FormatName;
  /** The army's own page, without a format. */
  readonly url: () => URL;
  /** The army as it goes in a URL. */
  readonly twa: () => string;
  /** For a short link, what it adds to the query. */
  readonly link?: Pick<Terms, "revisionPinned" | "recheck">;
  /** Whether the army itself can change under the same URL. */
  readonly changeable?: boolean;
}

/** The army's own URL with parameters set or removed; nothing if the army is too large for a URL. */
function urlWith(
  own: URL,
  change: Readonly<Record<string, string | number | undefined>>,
): string | undefined {
  const url = new URL(own);
  for (const [name, value] of Object.entries(change))
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  return own.href.length <= LONGEST_URL ? url.href : undefined;
}

function offered(label: string, url: string | undefined): Offered[] {
  return url ? [{ label, url }] : [];
}

function againstNewest(own: URL, newest: number | undefined): Offered[] {
  return newest ? offered(`Check against revision ${newest}`, urlWith(own, { revision: newest })) : [];
}

function withGiven(parameters: Readonly<Record<string, string | number | boolean | undefined>>): string {
  const given = Object.entries(parameters).flatMap(([name, value]): [string, string][] =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return String(new URLSearchParams(given));
}

/** The army is in the fragment, which has no limit on its length and reaches no server. */
function editUrl({ twa, query: { size, validator } }: ArmyRequest, builder: string): string {
  return `${builder}#${withGiven({ twa: twa(), size: size && typedText(size), validator })}`;
}

function actionsOf(
  { army: { ruleset, selection }, display }: JudgedArmy,
  request: ArmyRequest,
  own: URL,
  publicUrl: string,
): Actions {
  const { link, query } = request;
  return {
    homeUrl: `${publicUrl}/`,
    editUrl: editUrl(request, publicUrl + builderPath(ruleset.uid, ruleset.revision)),
    opponentUrl: selection.forOpponent ? undefined : urlWith(own, { for: "opponent" }),
    linkMakerUrl:
      link && !link.recheck
        ? undefined
        : `${publicUrl}/v1/armies?${withGiven({ validator: query.validator })}`,
    ...(display ? { plainUrl: urlWith(own, { display: "builtin" }) } : { scriptUrl: "/assets/army.js" }),
  };
}

export function hostingOf(
  judged: JudgedArmy,
  request: ArmyRequest,
  newest: number | undefined,
  publicUrl: string,
  switches: Switches,
): Hosting {
  const { ruleset } = judged.army;
  const { url, link, format } = request;
  const own = url();
  const href = own.href.length <= LONGEST_URL ? own.href : undefined;
  const inFormat = (name: FormatName): string | undefined =>
    href &&
    `${href}${own.search ? "&" : "?"}${withGiven({ format: name, ...(name !== "json" && name !== "twa" && switches) })}`;
  return {
    url: href,
    previewUrl: inFormat("png"),
    isShortLink: link !== undefined && !link.recheck,
    recheck: link?.recheck,
    rulesetUrl: publicUrl + pathOf({ kind: "ruleset", name: ruleset.uid, version: String(ruleset.revision) }),
    alternatives: FORMAT_NAMES.filter((name) => name !== "html").flatMap((name) =>
      offered(FORMATS[name].label, inFormat(name)),
    ),
    actions: format === "html" ? actionsOf(judged, request, own, publicUrl) : undefined,
    remedies: {
      "army.newer-revision": againstNewest(own, newest)[0],
      "army.rechecked": { label: "Open the link as it was made", url: own.origin + own.pathname },
    },
  };
}

/** What can be done with an army that could not be priced, if anything. */
export function waysOn(
  request: ArmyRequest,
  { findings }: Report,
  newest: number | undefined,
  publicUrl: string,
): Offered[] | undefined {
  const { url, link, reading, query } = request;
  if (!reading.draft) return undefined;
  const uid = query.ruleset ?? reading.draft.ruleset.uid;
  const own = url();
  const byCause: Partial<Record<Code, Offered[]>> = {
    "army.ruleset-unavailable": [
      ...againstNewest(own, newest),
      ...(link ? offered("Download the army as .twa", urlWith(own, { format: "twa" })) : []),
      ...(newest && uid ? offered("Edit a copy", editUrl(request, publicUrl + builderPath(uid))) : []),
      ...(newest ? [] : offered("See the hosted rulesets", `${publicUrl}/${SHELVES.ruleset.collection}`)),
    ],
    "army.wrong-ruleset": offered(
      "Check against the ruleset that it names",
      urlWith(own, { ruleset: undefined, revision: undefined, validator: undefined }),
    ),
    "script.unknown": offered(
      "Check with the default scripts",
      urlWith(own, { validator: undefined, display: undefined }),
    ),
  };
  const codes = new Set(findings.map(({ code }) => code));
  const ways = [...codes].flatMap((code) => byCause[code] ?? []).filter((way) => way.url !== own.href);
  return ways.length > 0 ? ways : undefined;
}
