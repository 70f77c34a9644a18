import type { VNode } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { armyAsMarkup } from "#core/browser.ts";
import { BUILDER } from "./parts.tsx";

/** On paper, the builder is the army's own page. */
export function PrintedSheet(): VNode {
  const { bench } = useContext(BUILDER);
  const sheet = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const show = (markup: string): void => {
      // The core's templates have escaped it.
      if (sheet.current) sheet.current.innerHTML = markup;
    };
    addEventListener("beforeprint", () => {
      const checked = bench.judgement.value?.checked;
      show(
        checked?.army
          ? armyAsMarkup(checked, ({ path }) => `/${path}`)
          : "The army has no verdict yet. Print it again when it has one.",
      );
    });
    addEventListener("afterprint", () => show(""));
  }, []);
  return <div class="sheet" ref={sheet} />;
}
