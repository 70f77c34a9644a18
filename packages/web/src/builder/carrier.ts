// Carries armies between this browser and the server, through their private links.

import { type Signal, signal } from "@preact/signals";
import { grouped, LIMITS } from "#core/browser.ts";
import { call, type Pass } from "../api.ts";
import { Failure, failureText } from "../failure.ts";
import type { BuiltArmy } from "./army.ts";
import { digestOf } from "./digest.ts";
import { passFor, writePass } from "./passes.ts";
import { askOnceToPersist } from "./persistence.ts";
import {
  hasReachedServer,
  holderOf,
  linkOf,
  newSecret,
  type PrivateLink,
  SECRET,
  unsentPass,
} from "./private-link.ts";
import {
  announceStored,
  deleteStored,
  FULL,
  idsWith,
  newId,
  partMemory,
  readStored,
  savedNow,
  writePart,
  writeStored,
} from "./saved.ts";
import { ARMY, fitted, PASS } from "./shapes.ts";

const AGAIN_MS: number = 30_000;
/** Each takes one step, and another device may write between two. */
const MOST_ROUNDS: number = 6;

interface Carried {
  readonly army: BuiltArmy;
  /** The time of the player's change, by which a tournament's page tells whether it is handed in. */
  readonly savedAt: number;
  readonly entry?: Pass;
  readonly version: number;
}

/** For each army whose changes could not be sent or taken, why not. */
export const TROUBLES: Signal<ReadonlyMap<string, string>> = signal(new Map());

let queue: Promise<unknown> = Promise.resolve();

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

function checked(reply: Partial<Record<keyof Carried, unknown>> | null): Carried {
  const [army, entry, version] = [fitted(ARMY, reply?.army), fitted(PASS, reply?.entry), reply?.version];
  if (!army || typeof version !== "number")
    throw new Failure("The army on the server is damaged, or is from a later Muster, so it was not taken.");
  return { army, savedAt: Math.min(Number(reply?.savedAt) || Date.now(), Date.now()), entry, version };
}

function store(id: string, { army, savedAt }: Carried): boolean {
  return writeStored(id, JSON.stringify({ ...savedNow(army), savedAt }));
}

function must(isWritten: boolean): void {
  if (!isWritten) throw new Failure(FULL);
}

function setTrouble(id: string, trouble: string | undefined): void {
  const troubles = new Map(TROUBLES.value);
  if (trouble === troubles.get(id)) return;
  if (trouble) troubles.set(id, trouble);
  else troubles.delete(id);
  TROUBLES.value = troubles;
}

/** Gives the digest of the last token sent or taken. Another entry that this browser holds is never replaced. */
function takePass({ army: { tournament }, entry }: Carried, last: string | undefined): string | undefined {
  if (!tournament || !entry || digestOf(entry) === last) return last;
  const own = passFor(tournament.id);
  if (own && (own.id !== entry.id || (own.token !== entry.token && digestOf(own) !== last))) return last;
  must(writePass(tournament.id, entry));
  return digestOf(entry);
}

/** Stores the server's army in place of this browser's, which is first kept beside it unless the server has had it. */
function take(id: string, own: BuiltArmy, link: PrivateLink, remote: Carried): void {
  // A server that was put back from an export has an older army, not a newer one.
  if (digestOf(own) !== link.army || link.sending || remote.version <= link.version) {
    const name = `${own.name} (this device's version)`;
    must(writeStored(newId(), JSON.stringify(savedNow({ ...own, name }))));
    writePart(
      "news",
      id,
      `Two devices changed this army, and both versions are kept. This is the one on the server. The other is in My armies as “${name}”.`,
    );
  }
  must(store(id, remote));
}

/** One step towards the same army on both sides. True once there is no more to do. */
async function round(id: string): Promise<boolean> {
  const [before, first] = [linkOf(id), readStored(id)?.saved];
  if (!before || !first) return true;
  const bearer = before.secret;
  const remote = checked(
    await (before.version === 0
      ? call("POST /v1/kept-army", {
          bearer,
          body: { army: first.army, savedAt: first.savedAt, entry: unsentPass(id, first.army, before) },
        })
      : call("GET /v1/kept-army", { bearer })),
  );
  // The player, or another tab, may have gone on meanwhile.
  const own = readStored(id)?.saved;
  if (!own || digestOf(linkOf(id)) !== digestOf(before)) return false;
  const [mine, theirs] = [digestOf(own.army), digestOf(remote.army)];
  const isOursToReplace =
    theirs === before.army || theirs === before.sending || (remote.version === 1 && before.version === 0);
  if (mine !== theirs && !isOursToReplace) take(id, own.army, before, remote);
  const pass = takePass(remote, before.pass);
  const link = { ...before, version: remote.version, army: theirs, sending: undefined, pass };
  const { army, savedAt } = isOursToReplace ? own : remote;
  const isDone = hasReachedServer(id, army, link);
  const sending = { ...link, sending: digestOf(army) };
  must(writePart("link", id, isDone ? link : sending));
  if (isDone) return true;

  const unsent = unsentPass(id, army, link);
  const entry = unsent ?? (army.tournament?.id === remote.army.tournament?.id ? remote.entry : undefined);
  const { version } = checked(
    await call("PUT /v1/kept-army", { bearer, body: { army, savedAt, entry, version: remote.version } }),
  );
  if (digestOf(linkOf(id)) !== digestOf(sending)) return false;
  must(
    writePart("link", id, {
      ...link,
      version,
      army: sending.sending,
      pass: unsent ? digestOf(unsent) : pass,
    }),
  );
  return !isUnsent(id);
}

function isUnsent(id: string): boolean {
  const [link, army] = [linkOf(id), readStored(id)?.saved?.army];
  return link !== undefined && army !== undefined && !hasReachedServer(id, army, link);
}

async function settle(id: string): Promise<void> {
  for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
    const isDone = await round(id).catch((error) => {
      if (!(error instanceof Failure && error.status === 409)) throw error;
    });
    if (isDone) return;
  }
}

function tooLarge(error: unknown): Failure | undefined {
  return error instanceof Failure && error.status === 413
    ? new Failure(`The army is past the ${grouped(LIMITS.keptArmyBytes)} bytes that a private link holds.`)
    : undefined;
}

/** Sends what has changed here, and takes what has changed there. Nothing happens to an army with no link. */
export async function carry(id: string): Promise<void> {
  if (!linkOf(id)) return;
  try {
    await inTurn(() => settle(id));
    setTrouble(id, undefined);
  } catch (error) {
    const status = error instanceof Failure ? error.status : undefined;
    // After a 404 the link is kept, since a server that is being moved may have the army again.
    if (status === 410 && linkOf(id)) {
      partMemory("link", id).keep(undefined);
      writePart(
        "news",
        id,
        `${failureText(error)} Its private link has ended, and it stays in this browser.`,
      );
    }
    // It may have left the server, so the screen must stop saying that it is there.
    const link = status === 404 && linkOf(id);
    if (link) writePart("link", id, { ...link, sending: link.sending ?? link.army });
    const isNetwork = status === undefined && error instanceof Failure && error.cause !== undefined;
    setTrouble(
      id,
      linkOf(id) && (isUnsent(id) || !isNetwork) ? failureText(tooLarge(error) ?? error) : undefined,
    );
  }
  announceStored();
}

/** While the page is open. With `open`, other armies are only sent, and not asked after. */
export function keepCarrying(open?: string): void {
  let isBusy = false;
  const carryAll = async (asksAfterAll: boolean): Promise<void> => {
    if (isBusy || document.hidden) return;
    isBusy = true;
    if (open) await carry(open);
    for (const id of idsWith("link")) if (id !== open && (asksAfterAll || isUnsent(id))) await carry(id);
    isBusy = false;
  };
  for (const event of ["online", "visibilitychange"]) addEventListener(event, () => carryAll(!open));
  setInterval(() => carryAll(false), AGAIN_MS);
  carryAll(!open);
}

/** The secret is stored first, so that an answer which is lost leaves no army that the player cannot delete. */
export async function startSharing(id: string, { tournament }: BuiltArmy): Promise<void> {
  if (!linkOf(id)) must(writePart("link", id, { secret: newSecret(), version: 0, madeFor: tournament?.id }));
  await carry(id);
}

export function stopSharing({ secret }: PrivateLink): Promise<void> {
  return inTurn(async () => {
    await call("DELETE /v1/kept-army", { bearer: secret });
    const id = holderOf(secret);
    if (!id) return;
    partMemory("link", id).keep(undefined);
    setTrouble(id, undefined);
    announceStored();
  });
}

/** Stores the army of a private link, unless this browser has it, and gives its id. */
export async function receive(secret: string): Promise<string> {
  if (!SECRET.test(secret))
    throw new Failure("That private link is not whole. Copy it again, or scan its QR code.");
  const held = (): string | undefined => {
    const id = holderOf(secret);
    return id && readStored(id)?.saved && id;
  };
  const known = held();
  if (known) return known;
  const remote = checked(await call("GET /v1/kept-army", { bearer: secret }));
  const id = held() ?? newId();
  if (readStored(id)) return id;
  const link = {
    secret,
    version: remote.version,
    army: digestOf(remote.army),
    pass: takePass(remote, undefined),
  };
  const isWritten = store(id, remote) && writePart("link", id, link);
  if (!isWritten) deleteStored(id);
  must(isWritten);
  writePart("news", id, "This is not a copy: your changes reach every device that has its private link.");
  askOnceToPersist();
  return id;
}
