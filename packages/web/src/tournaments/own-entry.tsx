import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { encodeArmy } from "#core/browser.ts";
import { call, download, type Pass, type Tournament } from "../api.ts";
import { builderUrl } from "../armies/terms.ts";
import { readStored } from "../builder/saved.ts";
import { bytesOf } from "../files/given.ts";
import { timeText } from "../times.ts";
import { Button } from "../widgets/controls.tsx";
import { CopiedLink } from "../widgets/copied-link.tsx";
import { Confirm, useTask } from "../widgets/tasks.tsx";
import { FROM_BUILDER } from "./chosen.ts";
import { HandIn } from "./hand-in.tsx";
import { ListFold, type OfEntry, Reasons, Status, WATCHED } from "./parts.tsx";
import { unsentArmyId, workingCopyId } from "./working-copy.ts";

export function privateLink({ url }: Tournament, { id, token }: Pass): string {
  return `${url}#entry=${id}&token=${token}`;
}

export function OwnEntry({ entry, pass }: OfEntry & { readonly pass: Pass }): VNode {
  const { watch, tournament } = useContext(WATCHED);
  const task = useTask();
  const [asked, ask] = useState<"withdraw" | "forget">();
  const own = { id: tournament.id, entry: entry.id, bearer: pass.token };
  const isOpen = tournament.state === "open";
  const edit = async (): Promise<void> => {
    const army = workingCopyId(entry);
    const open = (opening: Record<string, string>): void =>
      location.assign(builderUrl(tournament.ruleset, { ...opening, tournament: tournament.id }));
    if (readStored(army)?.saved) return open({ army });
    const asTwa = { ...own, query: { format: "twa" } };
    const twa = await bytesOf(await download("GET /v1/tournaments/{id}/entries/{entry}", asTwa));
    open({ twa: encodeArmy(twa), as: army });
  };
  const leave = (): Promise<void> => {
    watch.keep(undefined);
    return watch.refresh();
  };
  const withdraw = async (): Promise<void> => {
    await call("DELETE /v1/tournaments/{id}/entries/{entry}", own);
    await leave();
    watch.lostPass.value = `The entry of ${entry.player} is withdrawn.`;
  };
  const questions = {
    withdraw: {
      text: `The entry of ${entry.player} and its list will be deleted.`,
      yes: watch.isGuest ? "Withdraw that entry" : "Withdraw my entry",
      act: () => task.run(withdraw),
    },
    forget: {
      text: "The entry stays, but you will need your private link to get back to it.",
      yes: "Forget it here",
      act: () => task.run(leave),
    },
  };
  const replacing = isOpen && (
    <section class="card">
      <h2>Replace the list</h2>
      <HandIn pass={{ ...pass, player: entry.player, handedInAt: entry.handedInAt }} />
    </section>
  );
  const isReplacing = FROM_BUILDER.recall() !== undefined;
  // The builder hands in to the entry that the browser remembers.
  const needsMending = entry.status === "invalid" && !entry.accepted;
  const mayBuild = (isOpen || (needsMending && tournament.state === "closed")) && !watch.isGuest;
  const draft = unsentArmyId(tournament.id, entry);
  return (
    <>
      {watch.isGuest && (
        <p class="warning">
          This is the entry of {entry.player}, but this browser remembers another, and goes on doing so.{" "}
          <Button look="link" act={() => task.run(leave)}>
            Open that one
          </Button>
          , and forget it there if this one should take its place.
        </p>
      )}
      {isReplacing && replacing}
      <section class="card">
        <div class="opener" role="status">
          <h2 id="own-entry" tabIndex={-1}>
            The list of {entry.player}
          </h2>
          <Status entry={entry} />
        </div>
        <p class="soft">
          Handed in {entry.byOrganiser && "by the organiser "}on {timeText(entry.handedInAt ?? "")}.
          {entry.factionName && ` ${entry.factionName}.`}
          {entry.points !== undefined &&
            tournament.size > 0 &&
            ` ${entry.points} of ${tournament.size} points.`}
        </p>
        <Reasons entry={entry} />
        {isOpen && needsMending && entry.findings?.some(({ code }) => code === "army.unknown-uid") && (
          <p class="warning">
            It may have been made for another revision. Edit it in the builder, which follows the options that
            have moved, and hand it in again.
          </p>
        )}
        {!isOpen && (
          <p class={needsMending ? "warning" : "soft"}>
            {tournament.state === "closed"
              ? "The deadline has passed, so only the organiser can replace this list."
              : "The lists are revealed, so this one is final."}
            {needsMending &&
              (tournament.state === "closed"
                ? " Mend it in the builder and send them its .twa, or ask them to accept it or to allow more time."
                : " Ask the organiser to accept it.")}
          </p>
        )}
        <ListFold key={`${entry.handedInAt} ${tournament.revision}`} entry={entry} bearer={pass.token} />
        {mayBuild && draft && !isReplacing && (
          <p class="warning">
            You have worked on an army since, which is not handed in.{" "}
            <a href={builderUrl(tournament.ruleset, { army: draft })}>Go on with it</a>
          </p>
        )}
        <p class="actions">
          {mayBuild && (
            <Button
              look={entry.status === "invalid" ? "button" : "button quiet"}
              isOff={task.isBusy}
              act={() => task.run(edit)}
            >
              Edit it in the builder
            </Button>
          )}
          {isOpen && <Button act={() => ask("withdraw")}>Withdraw</Button>}
          {!watch.isGuest && (
            <Button look="link" act={() => ask("forget")}>
              Forget it on this device
            </Button>
          )}
        </p>
        {asked && <Confirm key={asked} {...questions[asked]} cancel={() => ask(undefined)} />}
        {task.alert}
        <CopiedLink
          label={`Your private link, which is not the invitation. Keep it: whoever has it can ${isOpen ? "see and change" : "see"} your list.`}
          url={privateLink(tournament, pass)}
        />
      </section>
      {!isReplacing && replacing}
    </>
  );
}
