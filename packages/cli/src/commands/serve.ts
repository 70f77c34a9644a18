import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { encodeArmy } from "#core/host/armies.ts";
import { subjectOf } from "#core/host/reports.ts";
import { addressOf, builderPath, pathOf } from "#functions/contract/shelves.ts";
import { ApiClient } from "../client/api.ts";
import { sendPath } from "../client/send.ts";
import { EXIT, type ExitStatus } from "../exit.ts";
import { type LocalOptions, type LocalServer, startLocal } from "../local/server.ts";
import { printReport } from "../output.ts";
import { shellWord } from "../terminal.ts";

/** This code runs from dist/, one folder below the examples. */
const EXAMPLES: string = fileURLToPath(new URL("../examples/", import.meta.url));

const EXAMPLE_NOUNS = { ruleset: "ruleset", sheets: "game from spreadsheets", box: "box" } as const;

export interface ServeFlags extends Omit<LocalOptions, "allowLoopback"> {
  readonly examples?: boolean;
  readonly allowPrivateTargets?: boolean;
}

export async function serve({
  examples,
  allowPrivateTargets = false,
  ...options
}: ServeFlags): Promise<ExitStatus> {
  // The SDK warns that its later releases will need a newer Node; the lock on its version is ours to mind.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const server = await startLocal({ ...options, allowLoopback: allowPrivateTargets });
  const { data } = options;
  // Nothing is lost by stopping at any moment, so there is nothing to wait for.
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.once(signal, () => process.exit(EXIT.valid));

  const { first, links } = examples
    ? await loadExamples(server)
    : { first: [], links: ["Build an army:", `  ${server.publicUrl}/build`] };
  const command = process.env.npm_lifecycle_event ? "npx muster" : "muster";
  const keyFile = shellWord(relative(".", join(data, "admin-key")));
  console.log(
    [
      ...first,
      `Muster is serving ${server.publicUrl}${server.publicUrl === server.url ? "" : ` from ${server.url}`}, with its data in ${data}`,
      "",
      ...links,
      "Upload your own ruleset or box:",
      `  ${command} upload FILE --api ${server.url} --key "$(cat ${keyFile})"`,
      "",
    ].join("\n"),
  );
  return EXIT.valid;
}

/** Uploads the examples as anyone would, and gives the lines that link to them. */
async function loadExamples({
  url: api,
  publicUrl: url,
  adminKey,
}: LocalServer): Promise<{ first: string[]; links: string[] }> {
  const client = new ApiClient({ api, key: adminKey });
  const first: string[] = [];
  const lines: string[] = [];
  for (const [folder, noun] of Object.entries(EXAMPLE_NOUNS)) {
    const sent = await sendPath(client, join(EXAMPLES, folder));
    const { report } = "id" in sent ? await client.verdict(sent.id) : sent;
    // An earlier release's example may hold the address, and armies may have been built for it.
    const isHosted = report?.valid || report?.findings.some(({ code }) => code === "upload.revision-taken");
    if (report && !isHosted) printReport(report, process.stderr);
    const subject = report && subjectOf(report);
    if (subject?.kind === "ruleset") first.push(`  ${url}${builderPath(subject.manifest.uid)}`);
    const path = subject && pathOf(addressOf(subject));
    if (path) lines.push(`The example ${noun}, and its manifest:`, `  ${url}${path}`, `  ${url}/v1${path}`);
  }
  const army = encodeArmy(await readFile(join(EXAMPLES, "armies", "valid.twa")));
  return {
    first: ["Build an army for an example game:", ...first, ""],
    links: ["An army, rendered from its URL:", `  ${url}/v1/armies/render?twa=${army}`, ...lines],
  };
}
