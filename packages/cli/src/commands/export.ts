import { unmarshall } from "@aws-sdk/util-dynamodb";
import { plural, sha256 } from "#core/host/basics.ts";
import { isKind, type Report, type Subject, subjectOf } from "#core/host/reports.ts";
import { picturesOf } from "#functions/contract/shelves.ts";
import { matchesKey } from "#functions/stores/assets.ts";
import type { Revision } from "#functions/stores/catalogue.ts";
import { familyOf } from "#functions/stores/items.ts";
import type { Item } from "#functions/stores/table.ts";
import type { Upload } from "#functions/stores/uploads.ts";
import { ApiClient, type Connection } from "../client/api.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { type ExportPart, ITEMS, writeExport } from "../moving/export-file.ts";
import { progress } from "../moving/progress.ts";
import { complain, print } from "../terminal.ts";

const AT_ONCE: number = 4;

/** A blob that an item or another blob names. */
interface Wanted {
  readonly key: string;
  /** What would miss it. Nothing would, if it may have been purged. */
  readonly neededBy?: string;
  /** How to find the manifest in it, whose pictures are wanted too. */
  readonly pictures?: (json: never) => Wanted[];
}

function wantedBy(item: Item): Wanted[] {
  const [family, record] = [familyOf(item), unmarshall(item)];
  const picturesIn = (subject: Subject | undefined, neededBy?: string): Wanted[] =>
    subject ? picturesOf(subject).map((key) => ({ key, neededBy })) : [];
  if (family === "upload") {
    const { id, report, picturesUntil } = record as Upload;
    const pictures = (json: Report): Wanted[] => (picturesUntil ? [] : picturesIn(subjectOf(json)));
    return report ? [{ key: report.key, neededBy: `the upload ${id}`, pictures }] : [];
  }
  if (!isKind(family)) return [];
  const {
    name,
    version,
    unpublishedAt,
    assets: { manifest, download, ...others },
  } = record as Revision;
  const neededBy = `the ${family} ${name} ${version}`;
  const whilePublished = unpublishedAt ? undefined : neededBy;
  return [
    {
      key: manifest.key,
      neededBy,
      pictures: (json) => picturesIn({ kind: family, manifest: json }, whilePublished),
    },
    { key: download.key, neededBy: whilePublished },
    ...Object.values(others).map(({ key }) => ({ key, neededBy })),
  ];
}

export async function exportServer(
  file: string,
  flags: Connection & { readonly force?: true },
): Promise<ExitStatus> {
  const [client, tell] = [new ApiClient(flags), progress()];
  const wanted: Wanted[] = [];
  const isFound = new Map<string, boolean>();
  const lists = { held: new Set<unknown>(), named: [] as unknown[] };
  let items = 0;

  const fetched = async ({ key, pictures }: Wanted): Promise<ExportPart[]> => {
    if (isFound.has(key)) return [];
    isFound.set(key, false);
    const bytes = await client.find(`/v1/store/blobs?key=${key}`);
    if (!bytes) return [];
    if (!matchesKey(key, bytes)) throw new UsageError(`${key} was altered on its way here. Try again.`);
    isFound.set(key, true);
    wanted.push(...(pictures?.(JSON.parse(Buffer.from(bytes).toString()) as never) ?? []));
    return [[key, bytes]];
  };
  // Items come first: a blob is always stored before the item that names it.
  async function* parts(): AsyncGenerator<ExportPart> {
    for await (const page of client.pages<Item>("/v1/store/items")) {
      const bytes = Buffer.from(JSON.stringify(page));
      yield [`${ITEMS}${sha256(bytes)}.json`, bytes];
      wanted.push(...page.flatMap(wantedBy));
      for (const { pk, sk, list } of page) {
        if (pk?.S?.startsWith("lists#")) lists.held.add(sk?.S);
        else if (list) lists.named.push(list.S);
      }
      items += page.length;
      tell(`${plural(items, "item")} read`);
    }
    if (lists.named.some((list) => !lists.held.has(list)))
      throw new UsageError(
        "A player's list changed during the export, which would have lacked it. Run it again.",
      );
    for (let done = 0; done < wanted.length; ) {
      const some = wanted.slice(done, done + AT_ONCE);
      yield* (await Promise.all(some.map(fetched))).flat();
      done += some.length;
      tell(`${done} of ${plural(wanted.length, "blob")} so far known read`);
    }
  }
  await writeExport(file, parts(), flags.force === true);

  const lost = wanted.filter(({ key, neededBy }) => neededBy && !isFound.get(key));
  for (const { key, neededBy } of lost)
    complain(`The server has lost ${key}, of ${neededBy}. Importing an earlier export restores it.`);
  const blobs = [...isFound.values()].filter(Boolean).length;
  print(
    `Wrote ${file}, with ${plural(items, "item")} and ${plural(blobs, "blob")}. It holds secrets and sealed lists, so keep it private.\n`,
  );
  return lost.length > 0 ? EXIT.notValid : EXIT.valid;
}
