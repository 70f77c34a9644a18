import type { Context } from "hono";
import type { ScriptNames } from "#core/host/armies.ts";
import { quote, REVISION, SIZE } from "#core/host/basics.ts";
import { type FormatName, SWITCH_NAMES, type Switches, switchFault } from "#core/host/markup.ts";
import { Problem } from "../http/problem.ts";
import { numberIn } from "../http/query-number.ts";

/** What a request lays down about the checking of an army. */
export interface ArmyQuery extends ScriptNames {
  readonly size?: number;
  readonly revision?: number | "latest";
  readonly ruleset?: string;
}

export function armyQuery(c: Context): ArmyQuery {
  const { validator, display, revision, ruleset } = c.req.query();
  return {
    validator: validator || undefined,
    display: display || undefined,
    size: numberIn(c, "size", SIZE),
    revision: revision === "latest" ? revision : numberIn(c, "revision", REVISION),
    ruleset: ruleset || undefined,
  };
}

/** A query parameter that is one of a few words. */
export function choiceIn<Choice extends string>(
  c: Context,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const text = c.req.query(name);
  const choice = choices.find((known) => known === text?.toLowerCase());
  if (text && !choice)
    throw new Problem(400, `${name} is ${quote(text)}, but must be one of ${choices.join(", ")}.`);
  return choice;
}

export function flagIn(c: Context, name: string): boolean {
  return choiceIn(c, name, ["true", "false"]) === "true";
}

/** Only those that the request has. */
export function switchesIn(c: Context, format: FormatName): Switches {
  const switches = Object.fromEntries(
    SWITCH_NAMES.flatMap((name) => (c.req.query(name) ? [[name, flagIn(c, name)]] : [])),
  );
  const fault = switchFault(format, switches);
  if (fault) throw new Problem(400, fault);
  return switches;
}
