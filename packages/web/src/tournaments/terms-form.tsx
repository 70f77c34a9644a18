import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { LIMITS, revisionLabel, typedText } from "#core/browser.ts";
import type { ShownEntry, Tournament } from "../api.ts";
import { Failure } from "../failure.ts";
import { fieldValue, ZONE } from "../times.ts";
import { Button, Field, Input, Select, TextArea } from "../widgets/controls.tsx";
import { Confirm, Form, Submit, useTask } from "../widgets/tasks.tsx";
import { FactionTicks } from "./faction-ticks.tsx";
import { type GameChoices, useGameChoices } from "./game-choices.ts";
import { differencesText, type TypedTerms, termsIn, warningOver } from "./typed-terms.ts";

interface TermsProps {
  readonly current?: Tournament;
  readonly entries?: readonly ShownEntry[];
  readonly save: (terms: TypedTerms) => Promise<unknown>;
}

interface FilledForm {
  readonly values: FormData;
  readonly terms: TypedTerms;
}

/** For a new tournament, or with `current` for a change to one. */
export function TermsForm({ current, entries = [], save }: TermsProps): VNode {
  const [old, setOld] = useState(current);
  const { wanted, choices, trouble, choose } = useGameChoices(old);
  const [doubted, setDoubted] = useState<FilledForm & { warning: string }>();
  /** A save over stale terms is refused once. The next goes over the terms as they are then shown. */
  const overVersion = useRef(current?.version);
  const wasRefused = useRef(false);
  if (wasRefused.current) overVersion.current = current?.version;
  const tried = useRef<readonly FormData[]>([]);
  const saving = async ({ terms, values }: FilledForm): Promise<void> => {
    tried.current = [...tried.current, values];
    await save(terms).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      wasRefused.current ||= error.status === 409;
      if (error.status !== undefined) throw error;
      throw new Failure(`Not confirmed. ${error.message} It may have been saved all the same.`);
    });
  };
  const restart = (): void => {
    overVersion.current = current?.version;
    tried.current = [];
    setOld(current);
    choose({});
  };
  const submit = async (values: FormData): Promise<void> => {
    const terms = { ...termsIn(values, old, current, tried.current), version: overVersion.current };
    const warning = current && warningOver(terms, current, entries);
    setDoubted(warning ? { terms, values, warning } : undefined);
    if (!warning) await saving({ terms, values });
  };
  const task = useTask();
  if (!choices) return trouble || <progress aria-label="Loading the rulesets" />;
  const uid = wanted.uid ?? choices.uid;
  const isLoaded = uid === choices.uid;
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
    <Form key={old?.version} submit={(values) => isLoaded && task.run(() => submit(values))}>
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
            choices={choices.games.map((game) => [game.uid, game.name])}
            choose={(uid) => choose({ uid })}
          />
        )}
        {isLoaded ? (
          <GameFields
            key={uid}
            choices={choices}
            old={old}
            revision={wanted.revision ?? choices.revision}
            chooseRevision={(revision) => choose({ uid, revision })}
          />
        ) : (
          <div class="wide">{trouble || <progress aria-label="Loading the ruleset" />}</div>
        )}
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
      {isLoaded && trouble}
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
          act={() => task.run(() => saving(doubted))}
          cancel={() => setDoubted(undefined)}
        />
      )}
      {isLoaded && (
        <p class="actions">
          <Submit task={task}>{old ? "Save the changes" : "Make the tournament"}</Submit>
        </p>
      )}
    </Form>
  );
}

interface GameFieldsProps {
  readonly choices: GameChoices;
  readonly old: Tournament | undefined;
  readonly revision: number;
  readonly chooseRevision: (revision: number) => void;
}

/** What means something in one ruleset only. What is typed here outlives a change of revision. */
function GameFields({ choices, old, revision, chooseRevision }: GameFieldsProps): VNode {
  const { revisions, validators, factions, usualSize } = choices;
  const size = old?.size ?? usualSize;
  const others = [...new Set([...validators.slice(1), ...(old?.validator ? [old.validator] : [])])];
  return (
    <>
      <Select
        label="Revision"
        name="revision"
        value={revision}
        choices={revisions.map((each) => [String(each), revisionLabel(each)])}
        choose={(each) => chooseRevision(Number(each))}
      />
      {usualSize === 0 && !old?.size ? (
        <input type="hidden" name="size" value="0" />
      ) : (
        <Input
          label="Points limit"
          name="size"
          inputMode="decimal"
          required
          defaultValue={size === undefined ? "" : typedText(size)}
        />
      )}
      {others.length > 0 && (
        <Field label="Validator" id="validator">
          <select id="validator" name="validator">
            <option value="">The ruleset's default</option>
            {others.map((name) => (
              <option key={name} value={name} selected={name === old?.validator || undefined}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      )}
      <FactionTicks factions={factions} old={old} />
    </>
  );
}
