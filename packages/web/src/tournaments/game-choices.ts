// The ruleset and revision in an organiser's form, and what can be chosen with them.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Tournament } from "../api.ts";
import {
  choicesIn,
  type HostedGame,
  hostedRulesets,
  linkedPlaytest,
  type RevisionChoices,
  revisionsOf,
} from "../armies/hosted.ts";
import { Failure } from "../failure.ts";
import { useLoaded } from "../widgets/loaded.tsx";

interface WantedGame {
  readonly uid?: string;
  readonly revision?: number;
}

export interface GameChoices extends RevisionChoices {
  readonly games: readonly HostedGame[];
  readonly uid: string;
  readonly revisions: readonly number[];
  readonly revision: number;
}

interface GameChoosing {
  /** As soon as it is chosen. */
  readonly wanted: WantedGame;
  /** Those that last arrived, which may be another ruleset's. */
  readonly choices: GameChoices | undefined;
  readonly trouble: VNode | false;
  readonly choose: (wanted: WantedGame) => void;
}

async function choicesFor(old: Tournament | undefined, wanted: WantedGame): Promise<GameChoices> {
  const playtest = old ? undefined : await linkedPlaytest();
  const listed = old ? [] : await hostedRulesets();
  const games = playtest ? [playtest, ...listed.filter(({ uid }) => uid !== playtest.uid)] : listed;
  const uid = old?.ruleset ?? wanted.uid ?? games[0]?.uid;
  if (!uid) throw new Failure("No ruleset is published here yet. Publish one on the home page first.");
  const unlisted = playtest?.uid === uid ? [playtest.revision] : [];
  const revisions = [...new Set([...unlisted, ...(await revisionsOf(uid)), ...(old ? [old.revision] : [])])];
  const revision = wanted.revision ?? old?.revision ?? revisions[0] ?? 1;
  return { games, uid, revisions, revision, ...(await choicesIn(uid, revision)) };
}

export function useGameChoices(old: Tournament | undefined): GameChoosing {
  const [wanted, choose] = useState<WantedGame>({});
  const [arrived, trouble] = useLoaded(() => choicesFor(old, wanted), [old, wanted]);
  const last = useRef(arrived);
  last.current = arrived ?? last.current;
  return { wanted, choices: last.current, trouble, choose };
}
