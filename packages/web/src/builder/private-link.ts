// What this browser knows of an army's private link.

import type { Pass } from "../api.ts";
import type { BuiltArmy } from "./army.ts";
import { digestOf } from "./digest.ts";
import { armyOfEntry, passFor } from "./passes.ts";
import { idsWith, partMemory } from "./saved.ts";

export const SECRET: RegExp = /^army_[\da-f]{32}$/;

export interface PrivateLink {
  readonly secret: string;
  /** The server's, as last seen. 0 until the server is known to have the army. */
  readonly version: number;
  /** The digest of the army at that version. */
  readonly army?: string;
  /** That of one which was sent since, with no answer. */
  readonly sending?: string;
  /** That of the last token that this device sent or took. */
  readonly pass?: string;
  /** The army's tournament, on the device that made the link. */
  readonly madeFor?: string;
}

export function linkOf(id: string): PrivateLink | undefined {
  return partMemory<PrivateLink>("link", id).recall();
}

/** The id of the army that has this link here. */
export function holderOf(secret: string): string | undefined {
  return idsWith("link").find((id) => linkOf(id)?.secret === secret);
}

export function newSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return `army_${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function addressOfLink({ secret }: PrivateLink): string {
  return `${location.origin}/build#kept=${secret}`;
}

export function secretIn(hash: string): string | undefined {
  return new URLSearchParams(hash.slice(1)).get("kept") ?? undefined;
}

/** The token that has yet to go with the army. Opening another player's link must not give them one's own. */
export function unsentPass(id: string, { tournament }: BuiltArmy, link: PrivateLink): Pass | undefined {
  const pass = tournament && passFor(tournament.id);
  const belongs = pass && (link.madeFor === tournament.id || armyOfEntry(pass) === id);
  return belongs && digestOf(pass) !== link.pass ? pass : undefined;
}

export function hasReachedServer(id: string, army: BuiltArmy, link: PrivateLink): boolean {
  return !link.sending && link.army === digestOf(army) && !unsentPass(id, army, link);
}
