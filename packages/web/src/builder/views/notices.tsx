import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { isPlaytest } from "#core/browser.ts";
import { Button } from "../../widgets/controls.tsx";
import { BUILDER } from "./parts.tsx";
import { LinkNotices } from "./private-link.tsx";
import { downloadTwa } from "./share.tsx";

/** What the player must not miss, above every view. */
export function Notices(): VNode {
  const { bench, keeper, notices, newest, isWithdrawn, places } = useContext(BUILDER);
  const army = bench.army.value;
  const { view } = places.current.value;
  const dismiss = (notice: string): void => {
    notices.value = notices.value.filter((other) => other !== notice);
  };
  const way = (label: string, act: () => void): VNode => (
    <Button look="link" act={act}>
      {label}
    </Button>
  );
  return (
    <div class="notices" aria-live="polite">
      <ul class="findings">
        {keeper.state.value === "refused" && (
          <li class="error" id="unsaved">
            <span class="said">
              <strong>Not saved.</strong> This browser's storage is full or forbidden, so the army will be
              gone when you close this tab.
            </span>{" "}
            {way("Download it", () => downloadTwa(army))} {way("Try again", () => keeper.save())}
          </li>
        )}
        {keeper.state.value === "deleted" && (
          <li class="warning">
            <span class="said">
              This army was deleted from My armies. It is saved again if you change it.
            </span>{" "}
            {way("Save it again", () => keeper.save())}
          </li>
        )}
        <LinkNotices id={keeper.id} />
        {notices.value.map((notice) => (
          <li class="warning" key={notice}>
            <span class="said">{notice}</span> {way("Dismiss", () => dismiss(notice))}
          </li>
        ))}
        {(isWithdrawn.value ? view !== "revision" : newest.value && view === "army") && (
          <li class={isWithdrawn.value ? "warning" : "notice"}>
            <span class="said">
              {isWithdrawn.value
                ? `Revision ${army.ruleset.revision} is no longer hosted, so it can have no link or PDF.${army.tournament ? " Its tournament goes on by it." : ""}`
                : isPlaytest(army.ruleset.revision)
                  ? `This army is for a playtest. The published game is at revision ${newest.value}.`
                  : `Revision ${newest.value} is newer than this army's ${army.ruleset.revision}.`}
            </span>{" "}
            {newest.value && (
              <Button look="link" act={() => places.go({ view: "revision" })}>
                {isWithdrawn.value ? `See it under revision ${newest.value}` : "See what it would change"}
              </Button>
            )}
          </li>
        )}
      </ul>
    </div>
  );
}
