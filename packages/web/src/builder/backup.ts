// One file with all that this browser keeps: its armies, their private links, and its entries' tokens.

import * as z from "zod/mini";
import { grouped, LIMITS, mebibytes } from "#core/browser.ts";
import { queryText } from "../api.ts";
import { Failure } from "../failure.ts";
import { unlessRefused } from "../memory.ts";
import { digestOf } from "./digest.ts";
import { passFor, writePass } from "./passes.ts";
import { holderOf, linkOf } from "./private-link.ts";
import { allStored, idsWith, newId, readStored, writePart, writeStored } from "./saved.ts";
import { fitted, ID, LINK, PASS, SAVED } from "./shapes.ts";

const FORMAT: string = "muster-backup";
const VERSION: number = 1;

const HEAD = z.object({ format: z.literal(FORMAT), version: z.number() });
const BODY = z.object({ armies: z.array(z.unknown()), entries: z.array(z.unknown()) });
const ARMY_IN_FILE = z.object({ id: ID, saved: SAVED, link: z.optional(z.unknown()) });
const ENTRY_IN_FILE = z.object({ tournament: ID, pass: PASS });

/** How many of a file's armies and entries met each end. */
export interface Restored {
  readonly counts: Record<"added" | "beside" | "same" | "entries" | "damaged" | "noRoom", number>;
  /** The addresses of the entries whose tournament this browser holds another token for. */
  readonly otherEntries: string[];
}

export function backupText(): string {
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    note: "Keep this file private. Whoever has it can change your tournament entries, and the armies that have private links.",
    // What cannot be read here goes as it is, since a later Muster may read it.
    armies: (allStored() ?? []).map(({ id, text, saved }) => ({
      id,
      saved: saved ?? text,
      link: linkOf(id),
    })),
    entries: idsWith("entry").map((tournament) => ({ tournament, pass: passFor(tournament) })),
  });
}

async function contentsOf(file: Blob): Promise<z.infer<typeof BODY>> {
  const refusal = (why: string): Failure => new Failure(`${why} Nothing was restored.`);
  if (file.size > LIMITS.backupBytes)
    throw refusal(`That file is larger than the ${mebibytes(LIMITS.backupBytes)} that a backup can be.`);
  const text = await file.text();
  const value: unknown = unlessRefused(() => JSON.parse(text));
  const [head, body] = [fitted(HEAD, value), fitted(BODY, value)];
  if (!text.slice(0, 200).includes(FORMAT) && !head)
    throw refusal("That file is not a backup of My armies. To open one army, use “Open a file or a link”.");
  if (head && head.version > VERSION) throw refusal("That backup is from a later Muster than this one.");
  if (head?.version !== VERSION || !body) throw refusal("That backup is damaged, or was cut short.");
  if (Math.max(body.armies.length, body.entries.length) > LIMITS.backupArmies)
    throw refusal(`That backup has more than ${grouped(LIMITS.backupArmies)} armies or entries.`);
  return body;
}

/** It overwrites nothing, so it can be repeated. */
export async function restoreFrom(file: Blob): Promise<Restored> {
  const { armies, entries } = await contentsOf(file);
  const counts = { added: 0, beside: 0, same: 0, entries: 0, damaged: 0, noRoom: 0 };
  const otherEntries: string[] = [];
  // The tokens go first: they are small, and cannot be made again.
  for (const given of entries) {
    const entry = fitted(ENTRY_IN_FILE, given);
    const own = entry && passFor(entry.tournament);
    if (!entry) counts.damaged++;
    else if (!own) counts[writePass(entry.tournament, entry.pass) ? "entries" : "noRoom"]++;
    else if (own.token !== entry.pass.token)
      otherEntries.push(
        `/t/${entry.tournament}#${queryText({ entry: entry.pass.id, token: entry.pass.token })}`,
      );
  }
  const held = new Map(allStored()?.map(({ id, saved }) => [digestOf(saved?.army), id]));
  const restore = (given: unknown): keyof typeof counts => {
    const army = fitted(ARMY_IN_FILE, given);
    if (!army) return "damaged";
    const [digest, isTaken] = [digestOf(army.saved.army), readStored(army.id) !== undefined];
    const twin = isTaken ? held.get(digest) : undefined;
    const [id, link] = [twin ?? (isTaken ? newId() : army.id), fitted(LINK, army.link)];
    if (!twin && !writeStored(id, JSON.stringify(army.saved))) return "noRoom";
    held.set(digest, id);
    if (link && !linkOf(id) && !holderOf(link.secret) && !writePart("link", id, link)) return "noRoom";
    if (twin) return "same";
    return isTaken ? "beside" : "added";
  };
  for (const given of armies) counts[restore(given)]++;
  return { counts, otherEntries };
}
