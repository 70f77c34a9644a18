import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { withQuery } from "../../armies/terms.ts";
import { type Tournament, tournamentPath } from "../../armies/tournaments.ts";
import { requestJson } from "../../request.ts";
import { timeText } from "../../times.ts";
import { Button } from "../../widgets.tsx";
import { type Army, selectionFor } from "../army.ts";
import { termsText } from "../opening.ts";

/** Which tournament an army is for, and the way to hand it in. */
export function ForTournament({
  army,
  savedAs,
}: {
  readonly army: Army;
  readonly savedAs: string;
}): VNode | undefined {
  const [fresh, isAsking] = [useSignal<Tournament>(), useSignal(false)];
  if (!army.tournament) return undefined;
  const { id, name, validator } = army.tournament;
  const closesAt = fresh.value?.closesAt ?? army.tournament.closesAt;
  const isRevealed = army.tournament.isRevealed || fresh.value?.state === "revealed";
  const isClosed = fresh.value ? fresh.value.state !== "open" : Date.parse(closesAt ?? "") < Date.now();
  const handIn = async (): Promise<void> => {
    isAsking.value = true;
    // Without an answer, the tournament's page says what is wrong.
    const terms = await requestJson<Tournament>(tournamentPath(id)).catch(() => undefined);
    isAsking.value = false;
    const isNews =
      terms &&
      (terms.state !== "open" ||
        (fresh.value?.state !== "open" &&
          (terms.size !== army.size ||
            terms.revision !== army.ruleset.revision ||
            terms.validator !== validator)));
    if (isNews) fresh.value = terms;
    else
      location.assign(
        `/t/${id}${withQuery("", { army: JSON.stringify(selectionFor(army)), saved: savedAs }).replace("?", "#")}`,
      );
  };
  return (
    <>
      <p class="for-tournament">
        <span>
          For <a href={`/t/${id}`}>{name}</a>
          {army.validator && `, by the validator “${army.validator}”`}.{" "}
          {isRevealed
            ? "Its lists have been revealed, and are final."
            : isClosed
              ? `Handing in ended on ${timeText(closesAt ?? "")}, unless the organiser has since allowed more time.`
              : `Changes here count only once you hand them in${closesAt ? `, by ${timeText(closesAt)}` : ""}.`}
        </span>
        {!isRevealed && (
          <Button look={isClosed ? "button quiet" : "button"} isOff={isAsking.value} act={handIn}>
            {isAsking.value ? "One moment…" : "Hand in"}
          </Button>
        )}
      </p>
      {fresh.value && fresh.value.state !== "open" && (
        <p class="error" role="alert">
          This army was not handed in, since handing in has ended.
          {!isRevealed && " The organiser can still take it: send them its .twa, from Share."}
        </p>
      )}
      {fresh.value?.state === "open" && (
        <p class="warning" role="alert">
          The organiser has changed the terms to {termsText(fresh.value)}.{" "}
          <Button look="link" act={() => location.reload()}>
            Check the army under them
          </Button>{" "}
          first, or hand it in as it is.
        </p>
      )}
    </>
  );
}
