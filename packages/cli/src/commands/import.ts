import { LIMITS, plural, sha256 } from "#core/host/basics.ts";
import type { ApiBody } from "#functions/contract/bodies.ts";
import type { Item } from "#functions/stores/table.ts";
import { ApiClient, type Connection } from "../client/api.ts";
import { EXIT, type ExitStatus, touching } from "../exit.ts";
import { labelOf, partOf, restsOn, sharedWorks, TURNS, turnOf } from "../moving/disputes.ts";
import { ITEMS, readExport } from "../moving/export-file.ts";
import { progress } from "../moving/progress.ts";
import { complain, print } from "../terminal.ts";

type ImportOutcome = ApiBody<"ItemOutcomes">["outcomes"][number] | "withheld";

const BLOBS_AT_ONCE: number = 4;
const MOST_ITEMS: number = 50;
const MOST_NAMED: number = 50;

/** True if the server lacked it, and not because it was purged there. */
async function sendBlob(client: ApiClient, key: string, bytes: Uint8Array): Promise<boolean> {
  const state = await client.call<ApiBody<"BlobState">>("GET", `/v1/store/blobs/state?key=${key}`);
  if (state.isStored || state.isPurged) return false;
  const earlier: string[] = [];
  let rest = bytes;
  for (; rest.length > LIMITS.requestBytes; rest = rest.subarray(LIMITS.requestBytes)) {
    const part = rest.subarray(0, LIMITS.requestBytes);
    earlier.push(sha256(part));
    await client.request("PUT", `/v1/store/blobs?key=spill/${earlier.at(-1)}`, part);
  }
  await client.request(
    "PUT",
    `/v1/store/blobs?key=${key}${earlier.length > 0 ? `&after=${earlier}` : ""}`,
    rest,
  );
  return true;
}

async function sendBlobs(client: ApiClient, file: string, total: number): Promise<number> {
  const tell = progress();
  let [held, done, added]: [[string, Uint8Array][], number, number] = [[], 0, 0];
  const flush = async (): Promise<void> => {
    added += (await Promise.all(held.map(([key, bytes]) => sendBlob(client, key, bytes)))).filter(
      Boolean,
    ).length;
    done += held.length;
    held = [];
    tell(`${done} of ${plural(total, "blob")} sent`);
  };
  for await (const [key, bytes] of readExport(file)) {
    if (key.startsWith(ITEMS)) continue;
    held.push([key, bytes]);
    // Two large blobs could share a part, which the server deletes once it is used.
    if (held.length === BLOBS_AT_ONCE || bytes.length > LIMITS.requestBytes) await flush();
  }
  await flush();
  return added;
}

function* batchesOf(items: readonly Item[]): Generator<Item[]> {
  let [batch, bytes]: [Item[], number] = [[], 0];
  for (const item of items) {
    batch.push(item);
    bytes += Buffer.byteLength(JSON.stringify(item));
    if (batch.length < MOST_ITEMS && bytes < LIMITS.requestBytes / 4) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function sendItems(client: ApiClient, items: readonly Item[]): Promise<Map<Item, ImportOutcome>> {
  const [outcomes, tell] = [new Map<Item, ImportOutcome>(), progress()];
  const [disputed, withheld] = [new Set<string>(), new Set<string | undefined>()];
  let shared: Set<string> | undefined;
  for (const turn of TURNS) {
    if ([...disputed].some((label) => label.startsWith("owner#")))
      shared ??= sharedWorks(items, await client.list<Item>("/v1/store/items"));
    for (const label of shared ?? []) disputed.delete(label);
    const due = items.filter((item) => turnOf(item) === turn);
    for (const item of due) {
      if (!withheld.has(partOf(item)) && !restsOn(item).some((label) => disputed.has(label))) continue;
      outcomes.set(item, "withheld");
      for (const labels of [disputed, withheld]) labels.add(labelOf(item));
    }
    for (const batch of batchesOf(due.filter((item) => !outcomes.has(item)))) {
      const reply = await client.call<ApiBody<"ItemOutcomes">>("POST", "/v1/store/items", { items: batch });
      for (const [index, item] of batch.entries()) {
        outcomes.set(item, reply.outcomes[index] ?? "different");
        if (outcomes.get(item) === "different") disputed.add(labelOf(item));
      }
      tell(`${outcomes.size} of ${plural(items.length, "item")} sent`);
    }
  }
  return outcomes;
}

export function importServer(file: string, flags: Connection): Promise<ExitStatus> {
  const client = new ApiClient(flags);
  return touching(`read ${file}`, async () => {
    // The whole file is checked before anything is sent.
    const pages: Item[][] = [];
    let blobs = 0;
    for await (const [name, bytes] of readExport(file))
      if (name.startsWith(ITEMS)) pages.push(JSON.parse(Buffer.from(bytes).toString()));
      else blobs++;
    const newBlobs = await sendBlobs(client, file, blobs);
    const outcomes = [...(await sendItems(client, pages.flat()))];
    const those = (wanted: ImportOutcome): Item[] =>
      outcomes.flatMap(([item, outcome]) => (outcome === wanted ? [item] : []));
    const different = [...those("different"), ...those("changed")];
    for (const item of different.slice(0, MOST_NAMED))
      complain(
        `The server has other data for ${labelOf(item)
          .replaceAll("#", " ")
          .replace(/ (all|army|terms|status)$/, "")}, and keeps its own.`,
      );
    print(
      `Added ${plural(those("added").length, "item")} and ${plural(newBlobs, "blob")}. Already there, or purged: ${plural(those("same").length, "item")} and ${plural(blobs - newBlobs, "blob")}.${different.length > 0 ? ` Left out, since the server has other data: ${plural(different.length, "item")}, and ${those("withheld").length} more that rest on them.` : ""}\n`,
    );
    return different.length > 0 ? EXIT.notValid : EXIT.valid;
  });
}
