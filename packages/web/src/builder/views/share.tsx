import { useComputed, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import {
  armyAsText,
  capitalised,
  FORMATS,
  listForOpponent,
  SWITCH_NAMES,
  SWITCHES,
  writeArmy,
} from "#core/browser.ts";
import { call, download } from "../../api.ts";
import { copyText, PASTED } from "../../clipboard.ts";
import { Failure } from "../../failure.ts";
import { saveFile } from "../../files/save.ts";
import { Button, Tick } from "../../widgets/controls.tsx";
import { Alert, useInSight } from "../../widgets/said.tsx";
import { armyFrom, type BuiltArmy, jsonOf, selectionFor } from "../army.ts";
import { OpponentCode } from "./opponent-code.tsx";
import { BUILDER, ViewHeading } from "./parts.tsx";
import { PrivateLinkControl } from "./private-link.tsx";

export function downloadTwa(army: BuiltArmy): void {
  const twa = writeArmy(selectionFor(army), army.ruleset);
  // An army past a limit cannot be written as a .twa, and must still not be lost.
  saveFile(army.name, twa ? "twa" : "json", twa ?? jsonOf(army));
}

function posted(army: BuiltArmy): Uint8Array {
  return new TextEncoder().encode(writeArmy(selectionFor(army), army.ruleset) ?? jsonOf(army));
}

/** All that it shows is of the army as it is, and goes when that changes. */
export function ShareView(): VNode {
  const builder = useContext(BUILDER);
  const { bench } = builder;
  const isForOpponent = useSignal(false);
  const theirs = useComputed(() =>
    isForOpponent.value
      ? bench.beside(armyFrom(listForOpponent(bench.tree.value), bench.ruleset.value))
      : undefined,
  );
  const shared = theirs.value ?? bench;
  const army = shared.army.value;
  const checked = shared.judgement.value?.checked;
  const judged = checked?.army && checked;
  const made = useSignal<{ army: BuiltArmy; url: string }>();
  const outcome = useSignal<{ army: BuiltArmy; said?: string; text?: string; error?: unknown }>();
  const leftOut = {
    pictures: useSignal(false),
    descriptions: useSignal(false),
    points: useSignal(false),
    glossary: useSignal(false),
  };
  const isBusy = useSignal(false);
  const link = made.value?.army === army ? made.value.url : undefined;
  const { said, text, error } = outcome.value?.army === army ? outcome.value : {};
  const terms = { validator: army.validator, revision: army.ruleset.revision };

  const attempt = async (
    doing: string,
    work: () => Promise<{ said: string; text?: string }>,
  ): Promise<void> => {
    isBusy.value = true;
    outcome.value = { army, said: doing };
    outcome.value = { army, ...(await work().catch((error) => ({ error }))) };
    isBusy.value = false;
    // The cause may be that its revision was unpublished.
    if (outcome.value.error) builder.askForRevisions();
  };
  const copy = (text: string | undefined): Promise<void> =>
    attempt("", async () => {
      if (!text) throw new Failure("The army is too large to be written as text.");
      return { said: await copyText(text), text };
    });
  const makeLink = (): Promise<void> =>
    attempt("Making the link…", async () => {
      made.value = { army, url: (await call("POST /v1/armies", { query: terms, body: posted(army) })).url };
      return { said: "The link is made. It shows the army as it is now, and does not follow later changes." };
    });
  const downloadAs = (format: "pdf" | "cards" | "png", paper?: string): Promise<void> =>
    attempt("Making the file…", async () => {
      const switches = Object.fromEntries(
        SWITCH_NAMES.flatMap((name) => (leftOut[name].value ? [[name, "false"]] : [])),
      );
      const query = { ...terms, ...switches, format, paper };
      const file = await download("POST /v1/armies/render", { query, body: posted(army) });
      saveFile(army.name, FORMATS[format].extension, file);
      return { said: `The ${format === "png" ? "picture" : "PDF"} is in your downloads.` };
    });
  const downloadFile = (): void => {
    downloadTwa(army);
    const caveat =
      army.validator &&
      ` A .twa does not name its validator, so tell its reader to choose “${army.validator}”.`;
    outcome.value = { army, said: `The file is in your downloads.${caveat}` };
  };
  const status = useInSight<HTMLDivElement>(outcome.value ?? false);

  return (
    <>
      <ViewHeading view="share">Share</ViewHeading>
      {army.tournament && !army.tournament.isRevealed && (
        <p class="warning">
          This army is for {army.tournament.name}. Whoever you share it with sees it before the reveal. To
          enter it, use “Hand in”, above the list of units.
        </p>
      )}
      <h3 class="section">Across the table</h3>
      <OpponentCode />
      <h3 class="section">A link</h3>
      {!bench.army.value.forOpponent && (
        <p class="ticks">
          <Tick state={isForOpponent}>
            For the opponent: leave my notes and secret options out of the link, files and text below
          </Tick>
        </p>
      )}
      <p class="actions">
        <Button look="button" isOff={isBusy.value} act={link ? () => copy(link) : makeLink}>
          {link ? "Copy the link" : "Make a short link"}
        </Button>
        {link && <a href={link}>{link}</a>}
      </p>
      <h3 class="section">A file, or paper</h3>
      <p class="actions">
        {(["pdf", "cards"] as const).flatMap((format) =>
          ["A4", "Letter"].map((paper) => (
            <Button key={format + paper} isOff={isBusy.value} act={() => downloadAs(format, paper)}>
              {FORMATS[format].label}, {paper}
            </Button>
          )),
        )}
        <Button isOff={isBusy.value} act={() => downloadAs("png")}>
          Picture
        </Button>
        {!theirs.value && (
          <Button isOff={!judged} act={() => print()}>
            Print
          </Button>
        )}
        <Button act={downloadFile}>Download .twa</Button>
      </p>
      <details>
        <summary>Leave out of the PDF, the cards and the picture</summary>
        <p class="ticks">
          {SWITCH_NAMES.map((name) => (
            <Tick key={name} state={leftOut[name]}>
              {capitalised(SWITCHES[name])}
            </Tick>
          ))}
        </p>
      </details>
      <h3 class="section">Copy for chat or a forum</h3>
      <p class="actions">
        {PASTED.map((format) => (
          <Button
            key={format}
            label={`Copy as ${FORMATS[format].label}`}
            isOff={!judged}
            act={() => judged && copy(armyAsText(judged, format, link))}
          >
            {FORMATS[format].label}
          </Button>
        ))}
      </p>
      <div class="fields outcome-of" ref={status}>
        <p role="status">{said}</p>
        {error !== undefined && <Alert error={error} />}
        {text && <textarea readOnly rows={8} aria-label="The text to copy" value={text} />}
      </div>
      <PrivateLinkControl />
    </>
  );
}
