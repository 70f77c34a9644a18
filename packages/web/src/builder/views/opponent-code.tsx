import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { encodeArmy, listForOpponent } from "#core/browser.ts";
import { builderUrl } from "../../armies/terms.ts";
import { QrCode } from "../../widgets/qr-code.tsx";
import { BUILDER } from "./parts.tsx";

/** A phone's screen cannot show a longer one so that a camera reads it. */
const LONGEST_URL: number = 1800;

/** The list is in the code itself, so making it needs no server. */
export function OpponentCode(): VNode {
  const tree = useContext(BUILDER).bench.tree.value;
  const { uid, revision } = tree.ruleset;
  const twa = encodeArmy(new TextEncoder().encode(JSON.stringify(listForOpponent(tree))));
  const url = location.origin + builderUrl(uid, { twa, view: "play" }, revision);
  return url.length > LONGEST_URL ? (
    <p class="warning">
      This army is too long for a code. Tick “For the opponent” below, and make a short link.
    </p>
  ) : (
    <>
      <QrCode text={url} label="QR code of the list for the opponent" />
      <p class="soft">
        It opens <a href={url}>this army on their play screen</a>, without your notes and secret options. It
        opens with no signal on a phone that is ready for this revision of the game.
      </p>
    </>
  );
}
