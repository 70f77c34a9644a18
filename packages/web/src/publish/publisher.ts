import { plural } from "#core/browser.ts";
import { failureAlert } from "../action.ts";
import { actions, button, byId, element, reveal } from "../dom.ts";
import type { GivenFile } from "../files/given.ts";
import { purposeOf } from "../files/recognise.ts";
import { wrongZone } from "../files/wrong-zone.ts";
import { historyMemory, type Memory, PUBLISHER_KEY, visitMemory } from "../memory.ts";
import { conclusionOf } from "./conclusion.ts";
import type { Parcel } from "./parcels.ts";
import { readingsOf } from "./readings.ts";
import { send } from "./send.ts";

interface Sent {
  readonly id: string;
  readonly name: string;
  readonly unsent?: readonly string[];
}

const SENT: Memory<readonly Sent[]> = historyMemory("uploads");

/** The zone for publishing. Uploads go one at a time, in the order given, and each has its own row. */
export class Publisher {
  readonly #key: HTMLInputElement = byId("key");
  readonly #remark: HTMLElement = element("div", {});
  readonly #rows: HTMLElement = element("ul", { class: "uploads" });
  readonly #check: ((files: readonly GivenFile[]) => void) | undefined;
  #queue: Promise<void> = Promise.resolve();
  #waiting: number = 0;

  /** `check` is absent on a page that checks no armies. */
  constructor(check?: (files: readonly GivenFile[]) => void) {
    this.#check = check;
    this.#key.value ||= PUBLISHER_KEY.recall() ?? "";
    this.#key.addEventListener("input", () => PUBLISHER_KEY.keep(this.#key.value.trim()));
    this.#key.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter") return;
      for (const retry of this.#rows.querySelectorAll<HTMLElement>("[data-failed] button")) retry.click();
    });
    for (const tick of ["dry-run", "strict"].map(byId<HTMLInputElement>)) {
      const kept = visitMemory<{ isTicked: boolean }>(`${tick.id} ${location.pathname}`);
      tick.checked = kept.recall()?.isTicked ?? tick.checked;
      tick.addEventListener("change", () => kept.keep({ isTicked: tick.checked }));
    }
    byId("upload-outcome").append(this.#remark, this.#rows);
    for (const sent of SENT.recall() ?? []) follow(this.#rows.appendChild(element("li", {})), sent);
  }

  /** For what is given in this zone, which may be meant for the other. */
  take(given: Promise<readonly GivenFile[]>): void {
    this.#remarking(async () => {
      const files = await given;
      if ((await purposeOf(files)) !== "check") return this.publish(files);
      const handOver = (): void => {
        this.#remark.replaceChildren();
        this.#check?.(files);
      };
      const choices = [
        this.#check ? button("Check it", handOver) : element("a", { href: "/" }, "Check it on the home page"),
        button("Upload it anyway", () => this.publish(files), "button quiet"),
      ];
      reveal(this.#remark, wrongZone(files, "one or more armies, not a ruleset or a box", ...choices));
    });
  }

  publish(files: readonly GivenFile[]): void {
    this.#remarking(async () => {
      const { question, readings } = await readingsOf(files);
      if (!question) return this.#sendAll(readings[0]?.parcels ?? []);
      const answers = readings.map(({ label, parcels }) =>
        button(label, () => this.#sendAll(parcels), "button quiet"),
      );
      const asking = element(
        "p",
        { class: "warning", role: "alert" },
        `${question} Nothing is sent until you say.`,
      );
      reveal(this.#remark, element("div", { class: "card" }, asking, actions(...answers)));
    });
  }

  #sendAll(parcels: readonly Parcel[]): void {
    this.#remark.replaceChildren();
    const names = new Set(parcels.map(({ name }) => name));
    for (const row of this.#rows.querySelectorAll<HTMLElement>("[data-failed]"))
      if (names.has(row.dataset.failed ?? "")) row.remove();
    for (const parcel of parcels)
      this.#enqueue(parcel, this.#rows.appendChild(element("li", {})), parcels.length === 1);
    this.#rows.scrollIntoView({ block: "nearest" });
  }

  #remarking(work: () => Promise<void>): void {
    this.#remark.replaceChildren();
    work().catch((error) => reveal(this.#remark, failureAlert(error)));
  }

  #enqueue(parcel: Parcel, row: HTMLElement, isAlone: boolean): void {
    const { name, unsent } = parcel;
    const progress = element("progress", { "aria-label": `Sending ${name}` });
    row.replaceChildren(name, progress);
    delete row.dataset.failed;
    const terms = {
      strict: byId<HTMLInputElement>("strict").checked,
      dryRun: byId<HTMLInputElement>("dry-run").checked,
    };
    const hadCompany = this.#waiting++ > 0 || !isAlone || unsent.length > 0;
    this.#queue = this.#queue.then(async () => {
      try {
        const sent = { id: await send(parcel, this.#key.value.trim(), terms, progress), name, unsent };
        SENT.keep([...(SENT.recall() ?? []), sent]);
        follow(row, sent);
        // Leaving the page would cut off any other upload, and hide its row.
        if (!hadCompany && this.#waiting === 1) location.assign(`/uploads/${sent.id}`);
      } catch (error) {
        row.dataset.failed = name;
        const retry = button("Try again", () => this.#enqueue(parcel, row, isAlone));
        reveal(row, element("span", {}, name), failureAlert(error), actions(retry));
      }
      this.#waiting--;
    });
  }
}

async function follow(row: HTMLElement, { id, name, unsent = [] }: Sent): Promise<void> {
  const tag = element("span", { class: "tag notice" }, "pending");
  const note = element("span", { class: "error alert" });
  row.replaceChildren(element("a", { href: `/uploads/${id}` }, name), " ", tag, note);
  if (unsent.length > 0) row.append(element("p", { class: "warning" }, `Not sent: ${unsent.join(", ")}.`));
  const { status, report } = await conclusionOf(id, note);
  const notNewest = report?.findings.find(({ code }) => code === "upload.not-newest");
  if (notNewest) row.append(element("p", { class: "warning" }, notNewest.message));
  else if (report?.valid && report.findings.length > 0)
    tag.after(` with ${plural(report.findings.length, "finding")}`);
  tag.textContent = status === "checked" ? "would be published" : status;
  tag.className = `tag ${status === "published" || status === "checked" ? "good" : "error"}`;
}
