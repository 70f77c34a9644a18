import { LIMITS } from "#core/host/basics.ts";
import { FORMAT_NAMES, FORMATS, SWITCHES } from "#core/host/markup.ts";
import type { Body, RouteSpec } from "../contract/route-spec.ts";

// The routes of the render function. They stand apart from their handlers so that the api function, which
// runs no Lua, can still describe them.

const CHECKING: Record<string, string> = {
  validator: "The name of a validator. The ruleset's default, unless given.",
  size: "A points limit, over the army's own.",
  revision: "A revision of the ruleset, or `latest`, over the one that the army names.",
  ruleset: "The uid of the ruleset. An army for another is an error.",
};
export const SWITCHING: Record<string, string> = Object.fromEntries(
  Object.entries(SWITCHES).map(([name, what]) => [name, `true or false: whether to show ${what}.`]),
);
const SHOWING: Record<string, string> = {
  format: `One of ${FORMAT_NAMES.join(", ")}. html, unless given.`,
  display: "The name of a display script, or `builtin`. For html and pdf.",
  paper: "a4 or letter. For pdf and cards.",
  ...SWITCHING,
  for: "`opponent` leaves out notes and secret options. A GET is then redirected to that list's own URL.",
};
const SOURCES: Record<string, string> = {
  twa: "The army, as base64url of raw deflate.",
  src: "The https URL of an army that is hosted elsewhere. Redirects are not followed.",
};

export const ARMY_BODY: readonly Body[] = [{ mediaType: "application/octet-stream" }, { schema: "Army" }];
export const LINK_QUERY: Record<string, string> = {
  ...CHECKING,
  display: "The name of a display script for the link's page.",
};

const ARMY_FAILURES: Record<number, string> = {
  413: "The army, or what it would be rendered as, is past a limit.",
  422: "The army cannot be read, or its ruleset or script is not hosted. `findings` says which.",
};
const GARBLED: Record<number, string> = {
  415: "On AWS, a text content type garbled the body. Send it as `application/octet-stream`.",
};
export const POSTED_ARMY_FAILURES: Record<number, string> = { ...ARMY_FAILURES, ...GARBLED };

const RENDERED: readonly Body[] = FORMAT_NAMES.map((name) =>
  name === "json" ? { schema: "Report" } : { mediaType: FORMATS[name].mediaType },
);
const VERDICTS: string =
  "An army that breaks rules is a 200 with `valid: false`. One that cannot be read, or whose ruleset is not hosted, is a 422 with the findings.";

export const ARMY_SPECS = {
  validate: {
    method: "POST",
    path: "/v1/armies/validate",
    tag: "Armies",
    summary: "Price and check an army",
    fails: POSTED_ARMY_FAILURES,
    description: VERDICTS,
    query: CHECKING,
    accepts: ARMY_BODY,
    returns: [{ schema: "Report" }],
  },
  validateByUrl: {
    method: "GET",
    path: "/v1/armies/validate",
    tag: "Armies",
    summary: "Price and check the army in the URL",
    fails: ARMY_FAILURES,
    exampleQuery: "twa=$TWA",
    query: { ...SOURCES, ...CHECKING },
    returns: [{ schema: "Report" }],
  },
  render: {
    method: "POST",
    path: "/v1/armies/render",
    tag: "Armies",
    summary: "Render an army",
    fails: POSTED_ARMY_FAILURES,
    exampleQuery: "format=text",
    description: VERDICTS,
    query: { ...SHOWING, ...CHECKING },
    accepts: ARMY_BODY,
    returns: RENDERED,
  },
  renderByUrl: {
    method: "GET",
    path: "/v1/armies/render",
    tag: "Armies",
    summary: "Render the army in the URL",
    fails: ARMY_FAILURES,
    exampleQuery: "format=text&twa=$TWA",
    query: { ...SOURCES, ...SHOWING, ...CHECKING },
    returns: RENDERED,
  },
  shortLink: {
    method: "GET",
    path: "/a/{id}",
    tag: "Armies",
    summary: "Render the army of a short link",
    fails: { ...ARMY_FAILURES, 410: "The admin has taken it down." },
    description:
      "The link fixes the revision, the validator and the size. Giving another makes it a recheck, which is marked as one.",
    query: {
      ...SHOWING,
      validator: "A validator, over the link's.",
      size: "A points limit, over the link's.",
      revision: "A revision, or `latest`, over the link's.",
    },
    returns: RENDERED,
  },
  batch: {
    method: "POST",
    path: "/v1/armies/batch",
    tag: "Armies",
    summary: `Check a zip of up to ${LIMITS.batchArmies} armies`,
    fails: { ...GARBLED, 413: "The zip has too many bytes or files.", 422: "The zip cannot be read." },
    exampleQuery: "ruleset=saltmarsh-skirmish&revision=latest&format=csv",
    description:
      "One report for each file. Without `ruleset` and `revision`, each army is judged by those that it names, and if they differ, each report has the warning `army.mixed-batch`. If whole reports would be too large, each keeps only its first findings, and no units.",
    query: { format: "json or csv.", ...CHECKING },
    accepts: [{ mediaType: "application/zip" }],
    returns: [{ schema: "Batch" }, { mediaType: "text/csv" }],
  },
} as const satisfies Record<string, RouteSpec>;
