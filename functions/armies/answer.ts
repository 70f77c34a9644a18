import type { Context } from "hono";
import type { LRUCache } from "lru-cache";
import type { ArmyReading, JudgedArmy } from "#core/host/armies.ts";
import { judge, unreadOf, writeTwa, xmlComment } from "#core/host/armies.ts";
import { clip, isPlaytest, LIMITS } from "#core/host/basics.ts";
import { FORMATS, type FormatName, PAPERS } from "#core/host/markup.ts";
import { nodeRunner, tryRenderArmy } from "#core/host/scripts.ts";
import { refused } from "../http/problem.ts";
import { disposition, fitsLambda, pagePolicy, send } from "../http/responses.ts";
import type { ArmyServices } from "../runtime/services.ts";
import type { ShortLink } from "../stores/links.ts";
import type { ArmyRequest } from "./hosting.ts";
import { hostingOf, waysOn } from "./hosting.ts";
import { opponentRequest, redirectTo } from "./opponent.ts";
import { type ArmyQuery, choiceIn, switchesIn } from "./query.ts";
import { hostedRuleset } from "./resolve.ts";
import { tooLargeToSend } from "./too-large.ts";

const PINNED_SECONDS: number = 300;
/** With the two seconds that the list of revisions is cached, a new revision is seen within five. */
const FLOATING_SECONDS: number = 3;
const SANDBOX: string = "sandbox allow-popups allow-popups-to-escape-sandbox allow-downloads";

export interface RenderServices extends ArmyServices {
  readonly openedLinks: LRUCache<string, ShortLink>;
  readonly pictures: LRUCache<string, Uint8Array>;
}

export async function answerArmy(
  c: Context,
  services: RenderServices,
  request: ArmyRequest,
  isForOpponent: boolean = choiceIn(c, "for", ["opponent"]) !== undefined,
): Promise<Response> {
  const { publicUrl, pictures, rulesets, telemetry } = services;
  const { reading, query, format, link } = request;
  const paper = choiceIn(c, "paper", PAPERS);
  const switches = switchesIn(c, format);
  const hosted = await hostedRuleset(rulesets, reading, query, "loadFor");
  const checked = await judge(reading, hosted, { ...query, ...link }, nodeRunner);
  if (!checked.army) {
    // Without its ruleset, nobody can tell what is secret.
    if (isForOpponent) throw refused(422, checked.report);
    if (link && format === "twa" && !hosted.ruleset) return unjudgedTwa(c, reading, query);
    throw refused(422, checked.report, waysOn(request, checked.report, hosted.newestRevision, publicUrl));
  }
  if (isForOpponent) {
    const theirs = opponentRequest(checked, request, publicUrl);
    return c.req.method === "POST" ? answerArmy(c, services, theirs, false) : redirectTo(c, theirs);
  }

  const rendering = await tryRenderArmy(checked, format, {
    pictureUrl: ({ path }) => `${publicUrl}/${path}`,
    pictureBytes: ({ path }) => pictures.forceFetch(path),
    paper,
    ...switches,
    maxBytes: LIMITS.responseBytes,
    hosting:
      format === "json" || format === "twa"
        ? undefined
        : hostingOf(checked, request, hosted.newestRevision, publicUrl, switches),
  });
  const { content: body, report } = rendering;
  if (body === undefined) throw refused(413, report);
  if (!fitsLambda(body)) throw tooLargeToSend(report.source, format);

  // A script may overrun only because the machine was busy, so that result is not kept.
  const overran = rendering.timedOut || report.findings.some(({ code }) => code === "script.overran");
  if (overran) telemetry.count("ScriptOverran");
  const cacheSeconds = overran
    ? undefined
    : hosted.floats || request.changeable
      ? FLOATING_SECONDS
      : PINNED_SECONDS;
  return send(c, body, FORMATS[format].mediaType, {
    cacheSeconds,
    headers: {
      ...headersOf(checked, format, publicUrl),
      ...(isPlaytest(checked.army.ruleset.revision) && { "x-robots-tag": "noindex" }),
    },
  });
}

/** A link outlives its revision, and its army is the player's own. */
function unjudgedTwa(
  c: Context,
  reading: ArmyReading,
  { ruleset: uid = "", revision, size }: ArmyQuery,
): Response {
  const { draft } = reading;
  if (!draft) throw new Error("A link's army cannot be read.");
  const header = {
    name: draft.name,
    size: size ?? draft.size,
    ruleset: { uid, revision: typeof revision === "number" ? revision : draft.ruleset.revision },
  };
  const body = `${writeTwa(draft, header, unreadOf(reading))}${xmlComment("Not checked: its revision is not hosted")}\n`;
  return send(c, body, FORMATS.twa.mediaType, {
    headers: { "content-disposition": fileDisposition(draft.name ?? "army", "twa") },
  });
}

function headersOf(
  { army, display }: JudgedArmy,
  format: FormatName,
  publicUrl: string,
): Record<string, string> {
  if (format === "html")
    return display
      ? pagePolicy(publicUrl, SANDBOX)
      : pagePolicy(publicUrl, "script-src 'self'", `connect-src 'self' ${publicUrl}`);
  return { "content-disposition": fileDisposition(army.name, format) };
}

function fileDisposition(name: string, format: FormatName): string {
  return disposition(
    format === "twa" ? "attachment" : "inline",
    `${clip(name, 80)}.${FORMATS[format].extension}`,
  );
}
