import type { Report } from "#core/host/reports.ts";
import { changesAsText, impactAsText } from "../changes.ts";
import { ApiClient, type Connection, type UploadTerms } from "../client/api.ts";
import { sendPath } from "../client/send.ts";
import { EXIT, type ExitStatus } from "../exit.ts";
import { printReport, withNotices } from "../output.ts";
import { print, printJson } from "../terminal.ts";

export interface UploadFlags extends Connection, UploadTerms {
  readonly wait: boolean;
  readonly format: "text" | "json";
}

export async function upload(paths: string[], flags: UploadFlags): Promise<ExitStatus> {
  const client = new ApiClient(flags);
  const { strict, dryRun, playtest } = flags;
  let status: ExitStatus = EXIT.valid;
  for (const path of paths) {
    const sent = await sendPath(client, path, { strict, dryRun, playtest });
    const state =
      "id" in sent
        ? await client.verdict(sent.id, flags.wait ? undefined : -1)
        : { ...sent, status: "rejected", reportUrl: "it was not sent" };
    if (flags.format === "json") {
      printJson("id" in sent ? state : { status: state.status, report: state.report });
    } else {
      if (state.report) printReport(withNotices(state.report, ("id" in sent && sent.unused) || []));
      if (state.report && dryRun) printConsequences(state.report);
      print(`${state.status}${dryRun ? ", in a dry run that published nothing" : ""}: ${state.reportUrl}\n`);
      if ("playtestUrl" in state)
        print(`It is a playtest, which only this link reaches: ${state.playtestUrl}\n`);
    }
    if (!["published", "checked"].includes(state.status) && (flags.wait || state.status !== "pending"))
      status = EXIT.notValid;
  }
  return status;
}

function printConsequences({ kind, changes, impact }: Report): void {
  if (changes) process.stdout.write(`\n${changesAsText(changes, kind === "box" ? "games" : "armies")}`);
  if (impact) print(impactAsText(impact));
}
