import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Failure, failureText } from "../failure.ts";
import type { GivenFile } from "../files/given.ts";
import { Button, Input, type Labelled, Select } from "../widgets/controls.tsx";
import { DropZone, seemingText } from "../widgets/drop-zone.tsx";
import { type RetryProps, useInSight } from "../widgets/said.tsx";
import { Question } from "../widgets/tasks.tsx";
import { BatchView } from "./batch-view.tsx";
import type { Checker } from "./checker.ts";
import { choicesIn, type HostedGame, hostedRulesets, revisionsOf } from "./hosted.ts";
import type { Recheck } from "./terms.ts";
import { ArmyView, FileFindings } from "./verdict-view.tsx";

const TYPING_MS: number = 400;

/** Until a ruleset is chosen, the fields offer the revisions and validators of the one that judged what was last checked. */
export function CheckZone({ checker }: { readonly checker: Checker }): VNode {
  const [terms, state] = [checker.terms.value, checker.state.value];
  const hosted = useSignal<[HostedGame[], number[], readonly string[]]>();
  const hasFailed = useSignal(false);
  const judgedBy = useRef<HostedGame>(undefined);
  const answer = state?.is === "checked" ? state.check.answer : undefined;
  if (answer)
    judgedBy.current = answer.verdicts.find(({ army }) => army?.ruleset.uid === answer.uid)?.army?.ruleset;
  const uid = terms.ruleset || (judgedBy.current?.uid ?? "");
  const revision = terms.revision || (judgedBy.current?.uid === uid ? judgedBy.current.revision : "latest");
  useEffect(() => {
    const wanted = new AbortController();
    const load = async (): Promise<void> => {
      const lists = await Promise.all([
        hosted.value?.[0] ?? hostedRulesets(),
        uid ? revisionsOf(uid) : [],
        uid ? choicesIn(uid, revision).then(({ validators }) => validators) : [],
      ]).catch(() => undefined);
      if (!wanted.signal.aborted) [hosted.value, hasFailed.value] = [lists ?? hosted.value, !lists];
    };
    load();
    addEventListener("online", load, wanted);
    return () => wanted.abort();
  }, [uid, revision, answer]);
  const [games = [], revisions = [], validators = []] = hosted.value ?? [];
  // A revision's number or a validator's name means something in one ruleset only, so it fixes that too.
  const choose =
    (term: "revision" | "validator") =>
    (value: string): void =>
      checker.recheck({ [term]: value, ...(!["", "latest"].includes(value) && { ruleset: uid }) });
  return (
    <>
      <div class="fields">
        <Select
          id="ruleset"
          label="Ruleset"
          isWide
          value={terms.ruleset}
          choices={[["", "As each army says"], ...games.map((game): Labelled => [game.uid, game.name])]}
          choose={(ruleset) => checker.recheck({ ruleset, revision: "", validator: "" })}
        />
        <Select
          id="revision"
          label="Revision"
          value={terms.revision}
          choices={[["", "As saved"], ["latest", "Newest"], ...revisions]}
          choose={choose("revision")}
        />
        <Select
          id="validator"
          label="Validator"
          value={terms.validator}
          choices={[["", "Default"], ...validators]}
          choose={choose("validator")}
        />
        <Input
          id="size"
          label="Points limit"
          inputMode="decimal"
          placeholder="As saved"
          value={terms.size}
          enter={(size) => checker.recheck({ size }, { wait: TYPING_MS })}
        />
      </div>
      {hasFailed.value && (
        <p id="choices-failed" class="warning">
          The choices could not be loaded. They are asked for again at the next check.
        </p>
      )}
      <DropZone
        name="army"
        label="Drop armies, a zip or a folder here"
        takesMany
        take={(files) => checker.take(files)}
      />
    </>
  );
}

interface OutcomeProps {
  readonly checker: Checker;
  readonly publish: (files: readonly GivenFile[]) => void;
}

export function CheckOutcome({ checker, publish }: OutcomeProps): VNode | undefined {
  const state = checker.state.value;
  const card = useInSight<HTMLElement>(checker.mayScroll && state);
  const recheck: Recheck = (change) => {
    // The button is about to go, and would take the focus with it.
    card.current?.parentElement?.focus({ preventScroll: true });
    checker.recheck(change, { mayScroll: true });
  };
  if (!state || state.is === "busy") return state && <progress aria-label={state.label} />;
  if (state.is === "misplaced") {
    const handOver = (): void => {
      checker.state.value = undefined;
      publish(state.files);
    };
    return (
      <Question text={seemingText(state.files, "a ruleset or a box, not an army")}>
        <Button look="button" act={handOver}>
          Publish it
        </Button>
        <Button act={() => checker.check(state.files)}>Check it as armies anyway</Button>
      </Question>
    );
  }
  const View = checker.submission?.isBatch ? BatchView : ArmyView;
  return (
    <section class="card alerting" ref={card}>
      {state.is === "checked" ? (
        <View check={state.check} recheck={recheck} />
      ) : (
        <Unchecked error={state.error} retry={checker.submission && (() => recheck({}))} />
      )}
    </section>
  );
}

function Unchecked({ error, retry }: Partial<RetryProps>): VNode {
  const { findings = [], status = 0 } = error instanceof Failure ? error : {};
  return (
    <>
      <div role="alert">
        {findings.length > 0 ? (
          <FileFindings findings={findings} />
        ) : (
          <p class="error">{failureText(error)}</p>
        )}
      </div>
      {retry && (status < 400 || status === 429 || status >= 500) && (
        <p class="actions">
          <Button look="button" act={retry}>
            Try again
          </Button>
        </p>
      )}
    </>
  );
}
