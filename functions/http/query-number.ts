import type { Context } from "hono";
import { faultText, type NumberKind, readTyped } from "#core/host/basics.ts";
import { Problem } from "./problem.ts";

/** A query parameter that is a number. Nothing if it is absent or empty. */
export function numberIn(c: Context, name: string, kind: NumberKind): number | undefined {
  const text = c.req.query(name);
  if (!text) return undefined;
  const { value, fault } = readTyped(text, kind);
  if (fault) throw new Problem(400, faultText(name, fault));
  return value;
}
