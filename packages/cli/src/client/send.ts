import { basename, resolve } from "node:path";
import { clip } from "#core/host/basics.ts";
import { pack, writeZip } from "#core/host/files.ts";
import type { Finding, Report } from "#core/host/reports.ts";
import { checkInput, readInput, wouldLoseFiles } from "../input.ts";
import { unusedIn } from "../output.ts";
import type { ApiClient, UploadTerms } from "./api.ts";

/** Uploads a file as it is, or a folder once packed. What cannot even be sent gets its report here. */
export async function sendPath(
  client: ApiClient,
  path: string,
  terms?: UploadTerms,
): Promise<{ readonly id: string; readonly unused?: readonly Finding[] } | { readonly report: Report }> {
  const input = await readInput(path);
  if (input instanceof Uint8Array)
    return { id: await client.upload(clip(basename(path), 255), input, terms) };
  const { report, contents } = await checkInput(path, input, { trial: false });
  if (!contents || wouldLoseFiles(report)) return { report };
  // Packing mends what it can, and would hide the cause of what it cannot.
  if (!contents.ruleset && !report.valid)
    return {
      id: await client.upload(
        `${clip(basename(resolve(path)), 250)}.zip`,
        writeZip(contents.allFiles),
        terms,
      ),
    };
  // The server converts sheets itself, so that its report can name their cells.
  const sheets = contents.ruleset && contents.sheets;
  return {
    id: sheets
      ? await client.upload(`${clip(basename(resolve(path)), 250)}.zip`, writeZip(sheets.files), terms)
      : await client.upload(contents.fileName, await pack(contents), terms),
    unused: sheets ? [] : unusedIn(report),
  };
}
