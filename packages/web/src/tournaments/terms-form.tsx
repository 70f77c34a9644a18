import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { LIMITS, revisionLabel, typedText } from "#core/browser.ts";
import type { ShownEntry, Tournament } from "../api.ts";
import {
  choicesIn,
  type HostedGame,
  hostedRulesets,
  linkedPlaytest,
  type RevisionChoices,
  revisionsOf,
} from "../armies/hosted.ts";
import { Failure } from "../failure.ts";
import { fieldValue, ZONE } from "../times.ts";
import { Button, Field, Input, Select, TextArea } from "../widgets/controls.tsx";
import { Retry } from "../widgets/said.tsx";
import { Confirm, Form, Submit, useTask } from "../widgets/tasks.tsx";
import { FactionTicks } from "./faction-ticks.tsx";
import { differencesText, type TypedTerms, termsIn, warningOver } from "./typed-terms.ts";

interface Choices extends RevisionChoices {
  readonly games: readonly HostedGame[];
  readonly uid: string;
  readonly revisions: readonly number[];
  readonly revision: number;
}

async function choicesFor(
  old: Tournament | undefined,
  wantedUid?: string,
  wantedRevision?: number,
): Promise<Choices> {
  const playtest = old ? undefined : await linkedPlaytest();
  const listed = old ? [] : await hostedRulesets();
  const games = playtest ? [playtest, ...listed.filter(({ uid }) => uid !== playtest.uid)] : listed;
  const uid = old?.ruleset ?? wantedUid ?? games[0]?.uid;
  if (!uid) throw new Failure("No ruleset is published here yet. Publish one on the home page first.");
  const unlisted = playtest?.uid === uid ? [playtest.revision] : [];
  const revisions = [...new Set([...unlisted, ...(await revisionsOf(uid)), ...(old ? [old.revision] : [])])];
  const revision = wantedRevision ?? old?.revision ?? revisions[0] ?? 1;
  return { games, uid, revisions, revision, ...(await choicesIn(uid, revision)) };
}

interface TermsProps {
  readonly current?: Tournament;
  readonly entries?: readonly ShownEntry[];
  readonly save: (terms: TypedTerms) => Promise<unknown>;
}

/** For a new tournament, or with `current` for a change to one. */
export function TermsForm({ current, entries = [], save }: TermsProps): VNode {
  const [old, setOld] = useState(current);
  const [doubted, setDoubted] = useState<{ terms: TypedTerms; warning: string }>();
  /** A save over stale terms is refused once. The next goes over the terms as they are then shown. */
  const overVersion = useRef(current?.version);
  const wasRefused = useRef(false);
  if (wasRefused.current) overVersion.current = current?.version;
  const saving = (terms: TypedTerms): Promise<unknown> =>
    save(terms).catch((error) => {
      wasRefused.current ||= error instanceof Failure && error.status === 409;
      throw error;
    });
  const restart = (): void => {
    overVersion.current = current?.version;
    setOld(current);
  };
  const submit = async (values: FormData): Promise<void> => {
    const terms = { ...termsIn(values, old, current), version: overVersion.current };
    const warning = current && warningOver(terms, current, entries);
    setDoubted(warning ? { terms, warning } : undefined);
    if (!warning) await saving(terms);
  };
  const task = useTask();
  const [{ choices, failure }, setLoaded] = useState<{ choices?: Choices; failure?: unknown }>({});
  const choose = (uid?: string, revision?: number): Promise<void> =>
    choicesFor(old, uid, revision).then(
      (choices) => setLoaded({ choices }),
      (failure) => setLoaded(({ choices }) => ({ choices, failure })),
    );
  useEffect(() => void choose(), [old]);
  const trouble = failure !== undefined && <Retry error={failure} retry={() => choose()} />;
  if (!choices) return trouble || <progress aria-label="Loading the rulesets" />;
  const { games, uid, revisions, revision, validators, factions, usualSize } = choices;
  const size = old?.size ?? usualSize;
  const others = [...new Set([...validators.slice(1), ...(old?.validator ? [old.validator] : [])])];
  const time = (name: "closesAt" | "revealAt", label: string): VNode => (
    <Input
      label={label}
      isWide
      name={name}
      type="datetime-local"
      max="9999-01-01T00:00"
      required={name === "closesAt"}
      defaultValue={fieldValue(old?.[name])}
    />
  );
  return (
    <Form key={old?.version} submit={(values) => task.run(() => submit(values))}>
      <div class="fields" onInput={() => setDoubted(undefined)}>
        <Input
          label="Name"
          isWide
          name="name"
          required
          maxLength={LIMITS.nameLength}
          defaultValue={old?.name}
        />
        {!old && (
          <Select
            label="Ruleset"
            name="ruleset"
            value={uid}
            choices={games.map((game) => [game.uid, game.name])}
            choose={choose}
          />
        )}
        <Select
          label="Revision"
          name="revision"
          value={revision}
          choices={revisions.map((each) => [String(each), revisionLabel(each)])}
          choose={(each) => choose(uid, Number(each))}
        />
        {usualSize === 0 && !old?.size ? (
          <input type="hidden" name="size" value="0" />
        ) : (
          <Input
            label="Points limit"
            name="size"
            inputMode="decimal"
            required
            key={uid}
            defaultValue={size === undefined ? "" : typedText(size)}
          />
        )}
        {others.length > 0 && (
          <Field label="Validator" id="validator">
            <select id="validator" name="validator" key={uid}>
              <option value="">The ruleset's default</option>
              {others.map((name) => (
                <option key={name} value={name} selected={name === old?.validator || undefined}>
                  {name}
                </option>
              ))}
            </select>
          </Field>
        )}
        <FactionTicks key={uid} factions={factions} old={old} />
        {current?.state !== "revealed" && (
          <>
            {time("closesAt", `Deadline, in your zone (${ZONE})`)}
            {time("revealAt", "Reveal, in the same zone. Leave it empty to reveal by hand.")}
          </>
        )}
        <TextArea
          label="Players that you expect, one on each line. Only you see this, and it may be empty."
          name="players"
          rows={3}
          defaultValue={old?.players?.join("\n")}
        />
      </div>
      {old && (
        <p class="soft">
          A new revision, limit, validator or choice of factions has every list judged again, and ends your
          acceptances.
        </p>
      )}
      {trouble}
      {task.alert}
      {current && old && current.version !== old.version && (
        <p class="warning">
          Changed elsewhere since you opened this form: {differencesText(old, current) || "no term"}. Saving
          changes only what you typed here.{" "}
          <Button look="link" act={restart}>
            Or clear that, and start again
          </Button>
        </p>
      )}
      {doubted && (
        <Confirm
          text={doubted.warning}
          yes="Change the terms anyway"
          act={() => task.run(() => saving(doubted.terms))}
          cancel={() => setDoubted(undefined)}
        />
      )}
      <p class="actions">
        <Submit task={task}>{old ? "Save the changes" : "Make the tournament"}</Submit>
      </p>
    </Form>
  );
}
