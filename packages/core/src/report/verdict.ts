import { quote } from "../text/wording.ts";
import type { ArmyReport } from "./report.ts";

/** Which validator judged an army, and whether it did. */
export type Validation = Pick<
  ArmyReport,
  "validator" | "validatorChosen" | "validatorRan" | "validatorFailed" | "forOpponent"
>;

export function verdictText(valid: boolean, { forOpponent }: Validation): string {
  if (forOpponent) return "For the opponent";
  return valid ? "Valid" : "Not valid";
}

/** What must stand beside a verdict wherever that is given: "" if the default validator reached it. */
export function verdictNote({
  validator = "",
  validatorChosen,
  validatorRan,
  validatorFailed,
  forOpponent,
}: Validation): string {
  if (forOpponent) return "not checked, and without notes, secret options and their points";
  const which = validatorChosen ? `the validator ${quote(validator)}` : "the validator";
  if (validatorRan === false) return `${which} did not run`;
  if (validatorFailed) return `${which} did not finish`;
  return validatorChosen ? `by ${which}` : "";
}

/** "Valid", or "Not valid (the validator did not run)". */
export function verdictLine(valid: boolean, validation: Validation): string {
  const note = verdictNote(validation);
  return note ? `${verdictText(valid, validation)} (${note})` : verdictText(valid, validation);
}
