import type { Context } from "hono";
import {
  ARMY_TOO_LARGE,
  type ArmyReading,
  decodeArmy,
  encodeArmy,
  readArmy,
  unreadArmy,
} from "#core/host/armies.ts";
import { LIMITS } from "#core/host/basics.ts";
import { type Args, type Fault, faultOf, wordsFor } from "#core/host/reports.ts";
import { readBody } from "../http/body.ts";
import { Problem } from "../http/problem.ts";
import type { Policy } from "../outbound/guard.ts";

export const ARMY_SOURCE: string = "army.twa";

export interface GivenArmy {
  readonly reading: ArmyReading;
  /** The army as it goes in a URL. Worked out only if a link is wanted. */
  readonly twa: () => string;
  /** Where it was fetched from, if it was. */
  readonly src?: string;
}

function refusal(status: 413 | 422, fault: Fault): Problem {
  const findings = unreadArmy(ARMY_SOURCE, fault).findings.list();
  return new Problem(status, wordsFor(fault).message, findings);
}

function unreadable(args: Args<"army.unreadable">): Problem {
  return refusal(422, faultOf("army.unreadable", args));
}

export async function postedBytes(c: Context): Promise<Uint8Array> {
  const bytes = await readBody(c, LIMITS.armyBytes);
  if (!bytes) throw refusal(413, ARMY_TOO_LARGE);
  return bytes;
}

function armyIn(bytes: Uint8Array): GivenArmy {
  let encoded: string | undefined;
  return { reading: readArmy(ARMY_SOURCE, bytes), twa: () => (encoded ??= encodeArmy(bytes)) };
}

/** The army in a POST's body, or in a GET's `twa` or `src`. */
export async function givenArmy(c: Context, policy: Policy): Promise<GivenArmy> {
  if (c.req.method === "POST") return armyIn(await postedBytes(c));
  const { twa, src } = c.req.query();
  if (twa && !src) return { reading: decodeArmy(ARMY_SOURCE, twa), twa: () => twa };
  if (src && !twa) return { ...armyIn(await fetchArmy(src, policy)), src };
  throw new Problem(400, "Give the army in exactly one of twa and src.");
}

async function fetchArmy(url: string, policy: Policy): Promise<Uint8Array> {
  const { guardedRequest, OutboundError } = await import("../outbound/guard.ts");
  const { status, body } = await guardedRequest(policy, {
    url,
    milliseconds: LIMITS.fetchMilliseconds,
    maxBytes: LIMITS.armyBytes,
  }).catch((error) => {
    throw error instanceof OutboundError ? unreadable({ cause: "unfetched", reason: error.message }) : error;
  });
  if (status !== 200) throw unreadable({ cause: "status", status });
  if (body === "too-long") throw refusal(413, ARMY_TOO_LARGE);
  if (body === "cut-short") throw unreadable({ cause: "cutShort" });
  return body;
}
