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
  const changed = useSignal<Tournament>();
  if (!army.tournament) return undefined;
  const { id, name, closesAt, validator } = army.tournament;
  const isClosed = closesAt !== undefined && Date.parse(closesAt) < Date.now();
  const handIn = async (): Promise<void> => {
    // Without an answer, the tournament's page says what is wrong.
    const terms = await requestJson<Tournament>(tournamentPath(id)).catch(() => undefined);
    if (
      terms &&
      !changed.value &&
      (terms.size !== army.size || terms.revision !== army.ruleset.revision || terms.validator !== validator)
    )
      changed.value = terms;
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
          {isClosed
            ? `Handing in ended on ${timeText(closesAt)}, unless the organiser has since allowed more time.`
            : `Changes here count only once you hand them in${closesAt ? `, by ${timeText(closesAt)}` : ""}.`}
        </span>
        <Button look={isClosed ? "button quiet" : "button"} act={handIn}>
          Hand in
        </Button>
      </p>
      {changed.value && (
        <p class="warning" role="alert">
          The organiser has changed the terms to {termsText(changed.value)}.{" "}
          <Button look="link" act={() => location.reload()}>
            Check the army under them
          </Button>{" "}
          first, or hand it in as it is.
        </p>
      )}
    </>
  );
}
