import type { VNode } from "preact";
import { listed } from "#core/browser.ts";
import { IS_OFFLINE } from "../../offline/answers.ts";
import { HAS_NEW_RELEASE, INSTALLING } from "../../offline/releases.ts";
import { Button } from "../../widgets/controls.tsx";
import type { Stock } from "../stock.ts";

function readinessText({ shortfall }: Stock): string {
  const lacking = shortfall.value;
  if (INSTALLING.value === "failed")
    return "Muster could not be saved on this device, so it needs the network to open.";
  if (INSTALLING.value === "begun" || !lacking) return "Getting ready to open with no network…";
  if (lacking.lacksRoom) return "There is no room for all the rules, so some armies may need the network.";
  if (lacking.armies.length === 0) return "Ready to open with no network.";
  return `Ready to open with no network, but for the rules or pictures of ${listed(lacking.armies.map((name) => `“${name}”`))}.`;
}

/** What the app says of itself. With `stock`, also whether every army would open offline. */
export function DeviceNotes({ stock }: { readonly stock: Stock | undefined }): VNode {
  return (
    <div role="status">
      {HAS_NEW_RELEASE.value && (
        <p>
          There is a new version of Muster.
          <Button look="button" act={() => location.reload()}>
            Update
          </Button>
        </p>
      )}
      {IS_OFFLINE.value && <p>Offline. Links, PDFs and handing in need the server.</p>}
      {stock && <p>{readinessText(stock)}</p>}
    </div>
  );
}
