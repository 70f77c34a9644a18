import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { type ArmyNode, hostOf, joinFault, joiningOf, unitLabel } from "#core/browser.ts";
import { type Labelled, Select } from "../../widgets/controls.tsx";
import { joinUnit, type KeyedUnit } from "../army.ts";
import { BUILDER } from "./parts.tsx";

/** Which unit a character joins; or, of any other unit, who has joined it. */
export function Joining({ entry, node }: Readonly<{ entry: KeyedUnit; node: ArmyNode }>): VNode | undefined {
  const { bench } = useContext(BUILDER);
  const [army, tree] = [bench.army.value, bench.tree.value];
  const joined = !hostOf(tree, node) && joiningOf(tree, node);
  const guests = joined ? <p class="about joining">{joined}</p> : undefined;
  if (!node.definition?.joins && entry.joins === undefined) return guests;
  const hosts = army.units.flatMap(({ key }, position): Labelled[] => {
    const host = tree.units[position];
    const isOffered = host?.definition && !joinFault(tree, node, host);
    return host && (isOffered || key === entry.joins) ? [[key, unitLabel(tree.units, host)]] : [];
  });
  return (
    <>
      {guests}
      <div class="fields">
        <Select
          label="Joins"
          value={entry.joins ?? ""}
          choices={[["", hosts.length > 0 ? "No unit" : "No unit: none here suits it"], ...hosts]}
          choose={(host) => bench.edit(joinUnit(army, entry.key, Number(host) || undefined))}
        />
      </div>
    </>
  );
}
