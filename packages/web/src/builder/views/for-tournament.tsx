import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { call, noneIfAbsent, queryText, type Tournament } from "../../api.ts";
import { failureText } from "../../failure.ts";
import { timeText } from "../../times.ts";
import { Button } from "../../widgets/controls.tsx";
import { Warning } from "../../widgets/said.tsx";
import { jsonOf } from "../army.ts";
import { termsText } from "../opening.ts";
import { BUILDER } from "./parts.tsx";

/** Which tournament an army is for, and the way to hand it in. */
export function ForTournament(): VNode | undefined {
  const { bench, keeper } = useContext(BUILDER);
  const army = bench.army.value;
  const [fresh, isAsking] = [useSignal<Tournament>(), useSignal(false)];
  const trouble = useSignal("");
  if (!army.tournament) return undefined;
  const { id, name, validator, factions } = army.tournament;
  const closesAt = fresh.value?.closesAt ?? army.tournament.closesAt;
  const isRevealed = army.tournament.isRevealed || fresh.value?.state === "revealed";
  const isClosed = fresh.value ? fresh.value.state !== "open" : Date.parse(closesAt ?? "") < Date.now();
  const handIn = async (): Promise<void> => {
    isAsking.value = true;
    trouble.value = "";
    // If it is gone, the tournament's page says so.
    const terms = await call("GET /v1/tournaments/{id}", { id })
      .catch(noneIfAbsent)
      .catch((error): undefined => {
        trouble.value = failureText(error);
      });
    isAsking.value = false;
    if (trouble.value) return;
    const isChanged =
      terms?.size !== army.size ||
      terms.revision !== army.ruleset.revision ||
      terms.validator !== validator ||
      String(terms.factions) !== String(factions);
    const isWarned = fresh.value?.state === "open";
    if (terms && (terms.state !== "open" || (isChanged && !isWarned))) {
      fresh.value = terms;
      return;
    }
    // New terms may have changed it since it was saved.
    if (keeper.state.value === "saved") keeper.save();
    location.assign(`/t/${id}#${queryText({ army: jsonOf(army), saved: keeper.id })}`);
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
      {trouble.value && <Warning look="error">This army was not handed in. {trouble.value}</Warning>}
      {fresh.value && fresh.value.state !== "open" && (
        <Warning look="error">
          This army was not handed in, since handing in has ended.
          {!isRevealed && " The organiser can still take it: send them its .twa, from Share."}
        </Warning>
      )}
      {fresh.value?.state === "open" && (
        <Warning look="warning">
          The organiser has changed the terms to {termsText(fresh.value)}.{" "}
          <Button look="link" act={() => location.reload()}>
            Check the army under them
          </Button>{" "}
          first, or hand it in as it is.
        </Warning>
      )}
    </>
  );
}
