// Compiles a sheet's rules to a validator.

import { append } from "../../indexed.ts";
import { LIMITS } from "../../limits.ts";
import { luaString } from "../../lua/literal.ts";
import { PastAllowance } from "../../sheet/allowance.ts";
import { nameKey } from "../../text/names.ts";
import { mebibytes } from "../../text/wording.ts";
import type { Occurrence, Occurrences } from "./occurrences.ts";
import words from "./rules.lua";
import type { Rule } from "./rules.ts";
import type { Subject } from "./subjects.ts";

export function compileRules(rules: readonly Rule[], occurrences: Occurrences): string {
  let source = words;
  for (const rule of rules) {
    source += `${callOf(rule, occurrences)}\n`;
    if (source.length > LIMITS.scriptBytes)
      throw new PastAllowance(
        `The rules come to more than the limit of ${mebibytes(LIMITS.scriptBytes)} of Lua.`,
      );
  }
  return source;
}

/** Namesakes count as one, whatever their ids. */
export function eachOf({ kind, members }: Subject): Subject[] {
  const byName = new Map<string, Occurrence[]>();
  for (const member of members) append(byName, nameKey(member.part.name), member);
  return [...byName.values()].map((namesakes) => ({
    kind: kind === "option" ? kind : "unit",
    name: namesakes[0]?.part.name ?? "",
    members: namesakes,
  }));
}

function callOf(rule: Rule, occurrences: Occurrences): string {
  const luaOf = ({ kind, name, members }: Subject): string => {
    if (kind === "army") return "army()";
    const keys = kind === "category" ? [name] : occurrences.keysFor(members);
    return `${kind}(${luaString(name)}, { ${keys.map(luaString).join(", ")} })`;
  };
  const said = rule.message ? `, ${luaString(rule.message)}` : "";
  switch (rule.kind) {
    case "requires":
    case "excludes":
      return `${rule.kind}(${luaOf(rule.what)}, ${luaOf(rule.other)}, ${rule.inSameUnit ? "IN_THE_SAME_UNIT" : "IN_THE_ARMY"}${said})`;
    default: {
      const amount = `${rule.measure}(${rule.number}${rule.per ? `, ${rule.per}` : ""})`;
      return rule.isEach
        ? `eachAtMost({ ${eachOf(rule.what).map(luaOf).join(", ")} }, ${amount}${said})`
        : `${rule.kind}(${luaOf(rule.what)}, ${amount}${said})`;
    }
  }
}
