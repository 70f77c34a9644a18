import type { ArmyReading, Found } from "#core/host/armies.ts";
import type { Rulesets } from "../stores/rulesets.ts";
import type { ArmyQuery } from "./query.ts";

export type Hosted = Found & {
  /** Whether a later upload could change which revision this is. */
  readonly floats?: boolean;
  readonly newestRevision?: number;
};

/** The hosted revision that an army is to be judged by, or else why there is none. `loadFor` gives only what the army needs. */
export async function hostedRuleset(
  rulesets: Rulesets,
  { draft }: ArmyReading,
  query: ArmyQuery,
  loading: "load" | "loadFor" = "load",
): Promise<Hosted> {
  const uid = draft && (query.ruleset ?? draft.ruleset.uid);
  if (!uid) return { lack: { cause: "unnamed" } };
  const wanted = query.revision === "latest" ? undefined : (query.revision ?? draft.ruleset.revision);
  const revisionPinned = query.revision !== undefined;
  const playtest = await rulesets.playtest(uid, wanted);
  if (playtest) return { ruleset: await rulesets[loading](playtest, draft), revisionPinned };
  const revisions = await rulesets.revisions(uid, wanted);
  const [newest] = revisions;
  if (!newest) return { lack: { cause: "ruleset", uid } };
  const exact = revisions.find(({ version }) => version === String(wanted));
  const [{ revision }, newestRevision] = [query, Number(newest.version)];
  if (!exact && typeof revision === "number") {
    const wasUnpublished = await rulesets.wasUnpublished(uid, revision);
    return {
      lack: { cause: "revision", uid, revision, newest: newestRevision, wasUnpublished },
      newestRevision,
    };
  }
  return {
    ruleset: await rulesets[loading](exact ?? newest, draft),
    revisionPinned,
    newestRevision,
    floats: !exact,
  };
}
