// One army in My armies.

import type { VNode } from "preact";
import { capitalised, isPlaytest, plural, revisionText, verdictText } from "#core/browser.ts";
import { builderUrl } from "../../armies/terms.ts";
import { saveFile } from "../../files/save.ts";
import { RowTool } from "../../widgets/controls.tsx";
import type { BuiltArmy } from "../army.ts";
import type { Saved, StoredArmyText } from "../saved.ts";
import { isWithdrawn, newerRevision } from "../survey.ts";
import type { KeptVerdict } from "../verdicts.ts";
import { LinkNews, reachText } from "./private-link.tsx";
import { downloadTwa } from "./share.tsx";

const WHEN: Intl.DateTimeFormat = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

interface ArmyRowProps {
  readonly stored: StoredArmyText;
  readonly verdict: KeptVerdict | undefined;
  /** Absent if it has no private link. */
  readonly hasReached: boolean | undefined;
  /** Of its link. */
  readonly news: string | undefined;
  /** Its game's revisions. */
  readonly hosted: readonly number[] | undefined;
  readonly copy: (saved: Saved) => void;
  readonly remove: (stored: StoredArmyText) => void;
}

export function nameOf({ saved }: StoredArmyText): string {
  return saved ? saved.army.name || "Unnamed army" : "An army that cannot be read";
}

function factsOf({ army, savedAt }: Saved, points: number | undefined): string {
  const total = army.size || points ? `${points ?? "?"} / ${army.size} points · ` : "";
  return `${total}${plural(army.units.length, "unit")} · ${WHEN.format(savedAt || 0)}`;
}

function revisionNews(army: BuiltArmy, hosted: readonly number[] | undefined): string | undefined {
  const newer = newerRevision(army, hosted);
  if (isWithdrawn(army, hosted) && !army.tournament)
    return `Its revision is no longer hosted.${newer ? ` The newest is ${newer}.` : ""}`;
  if (!newer) return undefined;
  return isPlaytest(army.ruleset.revision)
    ? `The game is at revision ${newer}.`
    : `Revision ${newer} is newer.`;
}

export function ArmyRow({ stored, verdict, hasReached, news, hosted, copy, remove }: ArmyRowProps): VNode {
  const { id, saved, text } = stored;
  const name = nameOf(stored);
  const download = (): void => (saved ? downloadTwa(saved.army) : saveFile("army", "txt", text));
  const revision = saved && revisionNews(saved.army, hosted);
  const forOpponent = saved?.army.forOpponent;
  const isValid = verdict?.status === "valid";
  const [word, look] =
    verdict && verdict.status !== "outdated"
      ? [verdictText(isValid, { forOpponent }), isValid ? "good" : forOpponent ? "soft" : "error"]
      : ["Not checked", "soft"];
  return (
    <li class="card row">
      {saved ? (
        <a class="opener" href={builderUrl(saved.army.ruleset.uid, { army: id })}>
          <span class="what">
            <b>{name}</b>
            <small>
              {saved.army.faction && `${saved.army.faction.name} · `}
              {saved.army.ruleset.name}, {revisionText(saved.army.ruleset.revision)}
            </small>
            <small>{factsOf(saved, verdict?.points ?? saved.points)}</small>
            {verdict?.note && <small>{capitalised(verdict.note)}.</small>}
            {verdict?.status === "outdated" && (
              <small class="warning">Its tournament's terms have changed.</small>
            )}
            {revision && <small class="warning">{revision}</small>}
            {hasReached !== undefined && (
              <small class={hasReached ? undefined : "warning"}>Private link. {reachText(hasReached)}</small>
            )}
          </span>
          <span class={`row-verdict ${look}`}>{word}</span>
        </a>
      ) : (
        <b>{name}</b>
      )}
      <ul class="findings">
        <LinkNews id={id} news={news} />
      </ul>
      <p class="row-tools">
        {saved && (
          <a
            class="tool"
            aria-label={`Play ${name}`}
            href={builderUrl(saved.army.ruleset.uid, { army: id, view: "play" })}
          >
            Play
          </a>
        )}
        {saved && <RowTool text="Copy" of={name} act={() => copy(saved)} />}
        <RowTool text="Download" of={name} act={download} />
        <RowTool text="Delete" of={name} act={() => remove(stored)} />
      </p>
    </li>
  );
}
