// What comes from a backup or from the server is held to these before it is stored.

import * as z from "zod/mini";
import { LIMITS } from "#core/browser.ts";
import type { Pass } from "../api.ts";
import { unlessRefused } from "../memory.ts";
import type { BuiltArmy, BuiltItem } from "./army.ts";
import { type PrivateLink, SECRET } from "./private-link.ts";
import type { Saved } from "./saved.ts";

const text = z.string();
const amount = z.number().check(z.gte(0));
const maybeText = z.optional(text);

/** Fit for a key of storage, and for a path. */
export const ID: z.ZodMiniType<string> = text.check(z.regex(/^[\w-]{1,100}$/));

// An army keeps the keys that are not named here, since a device with a later release may have written it.
const item: z.ZodMiniType<BuiltItem> = z.looseObject({
  uid: text,
  name: text,
  count: z.number(),
  nickname: maybeText,
  notes: maybeText,
  group: maybeText,
  within: z.optional(z.array(text)),
  options: z.array(z.lazy(() => item)),
});

export const ARMY: z.ZodMiniType<BuiltArmy> = z.looseObject({
  name: text,
  size: z.number(),
  validator: text,
  ruleset: z.looseObject({
    uid: text.check(z.minLength(1), z.maxLength(LIMITS.uidLength)),
    revision: amount,
    name: text,
  }),
  faction: z.optional(z.looseObject({ id: text, name: text })),
  units: z
    .array(z.looseObject({ key: amount, item, joins: z.optional(amount) }))
    .check(z.refine((units) => new Set(units.map(({ key }) => key)).size === units.length)),
  tournament: z.optional(
    z.looseObject({
      id: ID,
      name: text,
      closesAt: maybeText,
      validator: maybeText,
      factions: z.optional(z.array(text)),
      isRevealed: z.optional(z.literal(true)),
    }),
  ),
});

export const SAVED: z.ZodMiniType<Saved> = z.object({
  version: z.literal(1),
  // The latest that a Date can hold.
  savedAt: amount.check(z.lte(8.64e15)),
  army: ARMY,
  points: z.optional(z.number()),
});

export const PASS: z.ZodMiniType<Pass> = z.object({ id: ID, token: ID });

/** Without `madeFor`, which only the device that made a link may claim. */
export const LINK: z.ZodMiniType<PrivateLink> = z.object({
  secret: text.check(z.regex(SECRET)),
  version: amount.check(z.gte(1)),
  army: maybeText,
  sending: maybeText,
  pass: maybeText,
});

/** Nothing if the value does not fit, or is nested too deeply to tell. */
export function fitted<Value>(shape: z.ZodMiniType<Value>, value: unknown): Value | undefined {
  return unlessRefused(() => shape.safeParse(value).data);
}
