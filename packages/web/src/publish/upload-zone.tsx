import { type Signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { plural } from "#core/browser.ts";
import type { GivenFile } from "../files/given.ts";
import { Button, Input, Tick } from "../widgets/controls.tsx";
import { DropZone, seemingText } from "../widgets/drop-zone.tsx";
import { useLoaded } from "../widgets/loaded.tsx";
import { Alert, useInSight } from "../widgets/said.tsx";
import { Question } from "../widgets/tasks.tsx";
import { conclusionOf } from "./conclusion.ts";
import type { Sent, Uploader, UploadRowState } from "./uploader.ts";

const LOOKS = { pending: "notice", published: "good", checked: "good", rejected: "error", failed: "error" };

interface UploadProps {
  readonly uploader: Uploader;
  /** Absent on a page that checks no armies. */
  readonly check: ((files: readonly GivenFile[]) => void) | undefined;
}

export function UploadZone({ uploader, check }: UploadProps): VNode {
  const rows = uploader.rows.value;
  const list = useInSight<HTMLUListElement>(rows.some((row) => row.peek().is === "sending") && rows);
  return (
    <>
      <div class="fields">
        <Input
          id="key"
          label="Your publisher key"
          type="password"
          aria-describedby="key-note"
          value={uploader.key.value}
          enter={(key) => {
            uploader.key.value = key;
          }}
          onKeyDown={({ key }) => key === "Enter" && uploader.retryAll()}
        >
          <small id="key-note">Kept in this tab until you close it.</small>
        </Input>
      </div>
      <p class="ticks">
        <Tick state={uploader.dryRun}>Dry run: only show what would change</Tick>
        <Tick state={uploader.playtest}>Playtest: unlisted, for those who get its link</Tick>
        <Tick state={uploader.strict}>Strict: reject on a warning</Tick>
      </p>
      <DropZone
        name="upload"
        label="Drop files or a folder here"
        takesMany
        take={(files) => uploader.take(files)}
      />
      <div id="upload-outcome" aria-live="polite">
        <Doubted uploader={uploader} check={check} />
        <ul class="uploads" ref={list}>
          {rows.map((row) => (
            <UploadRow key={row} row={row} />
          ))}
        </ul>
      </div>
    </>
  );
}

function Doubted({ uploader, check }: UploadProps): VNode | undefined {
  const doubt = uploader.doubt.value;
  if (!doubt || doubt.is === "unread") return doubt && <Alert error={doubt.error} />;
  if (doubt.is === "ambiguous")
    return (
      <Question text={`${doubt.question} Nothing is sent until you say.`}>
        {doubt.readings.map(({ label, parcels }) => (
          <Button key={label} act={() => uploader.sendAll(parcels)}>
            {label}
          </Button>
        ))}
      </Question>
    );
  const handOver = (): void => {
    uploader.doubt.value = undefined;
    check?.(doubt.files);
  };
  return (
    <Question text={seemingText(doubt.files, "one or more armies, not a ruleset or a box")}>
      {check ? (
        <Button look="button" act={handOver}>
          Check it
        </Button>
      ) : (
        <a href="/">Check it on the home page</a>
      )}
      <Button act={() => uploader.publish(doubt.files)}>Upload it anyway</Button>
    </Question>
  );
}

function UploadRow({ row: { value: row } }: { readonly row: Signal<UploadRowState> }): VNode {
  const own = useInSight<HTMLLIElement>(row.is === "failed" && row);
  if (row.is === "sent") return <SentRow {...row} />;
  return (
    <li ref={own}>
      <span>{row.name}</span>
      {row.is === "sending" ? (
        <progress aria-label={`Sending ${row.name}`} value={row.progress.value} />
      ) : (
        <>
          <Alert error={row.error} />
          <p class="actions">
            <Button look="button" act={row.retry}>
              Try again
            </Button>
          </p>
        </>
      )}
    </li>
  );
}

function SentRow({ id, name, unsent = [] }: Sent): VNode {
  const trouble = useSignal("");
  const [upload] = useLoaded(() => conclusionOf(id, trouble));
  const { status = "pending", report, playtestUrl } = upload ?? {};
  const notNewest = report?.findings.find(({ code }) => code === "upload.not-newest");
  return (
    <li>
      <a href={`/uploads/${id}`}>{name}</a>{" "}
      <span class={`tag ${LOOKS[status]}`}>{status === "checked" ? "would be published" : status}</span>
      {playtestUrl && (
        <>
          {" as "}
          <a href={playtestUrl}>a playtest</a>
        </>
      )}
      {!notNewest &&
        report?.valid &&
        report.findings.length > 0 &&
        ` with ${plural(report.findings.length, "finding")}`}
      {trouble.value && <p class="error">{trouble.value}</p>}
      {unsent.length > 0 && <p class="warning">Not sent: {unsent.join(", ")}.</p>}
      {notNewest && <p class="warning">{notNewest.message}</p>}
    </li>
  );
}
