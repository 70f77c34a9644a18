import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { builderUrl } from "../../armies/terms.ts";
import { useLoaded } from "../../widgets/loaded.tsx";
import { receive } from "../carrier.ts";
import { secretIn } from "../private-link.ts";
import { readStored } from "../saved.ts";

/** Opens the army of the private link that led here. The secret leaves the address once the army is stored. */
export function Arrival(): VNode | false {
  const [secret, setSecret] = useState(secretIn(location.hash));
  useEffect(() => addEventListener("hashchange", () => setSecret(secretIn(location.hash))), []);
  const [, trouble] = useLoaded(async () => {
    if (secret === undefined) return;
    const id = await receive(secret);
    location.replace(builderUrl(readStored(id)?.saved?.army.ruleset.uid ?? "", { army: id }));
  }, [secret]);
  return (
    secret !== undefined && (
      <section>
        <h2 class="section">A private link</h2>
        {trouble || <p role="status">Fetching its army…</p>}
      </section>
    )
  );
}
