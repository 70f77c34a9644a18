import {
  type Army,
  type ArmyNode,
  type CheckedArmy,
  capitalised,
  type Finding,
  judgeEvaluated,
  revisionText,
  type ScriptRunner,
  unitOf,
} from "#core/browser.ts";
import { addressOf, type BuiltArmy, type ItemAddress } from "./army.ts";

/** A finding, with the units or options that it is about. */
export interface Remark {
  readonly finding: Finding;
  readonly addresses: readonly ItemAddress[];
}

export interface Judgement {
  readonly army: BuiltArmy;
  readonly checked: CheckedArmy;
  readonly remarks: readonly Remark[];
  /** The validator could not be run here, so nothing is known of what it would say. */
  readonly lacksLua: boolean;
}

export function remarksOn(
  army: BuiltArmy,
  { subjects, findings }: Army,
  found: readonly Finding[] = findings.list(),
): Remark[] {
  return found.map((finding) => {
    const nodes = subjects.get(finding) ?? [];
    return {
      finding: inBuilder(finding, nodes[0], army),
      addresses: nodes.map((node) => addressOf(army, node)),
    };
  });
}

/** Advice on mending a file is of no use to someone with the controls in front of them. */
function inBuilder(finding: Finding, node: ArmyNode | undefined, { ruleset }: BuiltArmy): Finding {
  const { code, message } = finding;
  if (code.startsWith("script.") || code === "army.too-large" || code === "army.broken-rule") return finding;
  if (code !== "army.unknown-uid" || !node) return { ...finding, hint: undefined };
  // The army remembers a name where the ruleset knows only that it lacks a uid.
  const isNamed = !node.definition && node.name !== node.uid;
  return {
    ...finding,
    message: isNamed
      ? `${capitalised(revisionText(ruleset.revision, "the"))} has no ${node.name}${node.parent ? ` for ${unitOf(node).name}` : ""}.`
      : message,
    hint: node.parent || node.definition ? "Edit the unit, and drop that option." : "Remove the unit.",
  };
}

/** Runs the validator on an army's tree. */
export async function judged(army: BuiltArmy, tree: Army, runner: ScriptRunner): Promise<Judgement> {
  const terms = { validator: army.validator, factions: army.tournament?.factions };
  const ran = await judgeEvaluated(tree, terms, runner).catch(console.warn);
  const checked = ran ?? (await judgeEvaluated(tree, terms, null));
  // That Lua is lacking is no fault of the army's, and the page has its own words for it.
  const findings = checked.report.findings.filter(({ code }) => code !== "script.not-run");
  return { army, checked, remarks: remarksOn(army, checked.army ?? tree, findings), lacksLua: !ran };
}
