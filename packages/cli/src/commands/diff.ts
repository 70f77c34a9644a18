import { LIMITS } from "#core/host/basics.ts";
import type { Contents } from "#core/host/files.ts";
import { compare, KINDS, renamingOf } from "#core/host/files.ts";
import type { Changes } from "#core/host/reports.ts";
import { renamingText, VOICES } from "#core/host/reports.ts";
import { changesAsText } from "../changes.ts";
import { EXIT, type ExitStatus, UsageError } from "../exit.ts";
import { checkPath } from "../input.ts";
import { printReport } from "../output.ts";
import { complain, shown } from "../terminal.ts";

export async function diff(
  oldPath: string,
  newPath: string,
  { format }: { readonly format: "text" | "json" },
): Promise<ExitStatus> {
  const [before, after] = [
    await checkPath(oldPath, { trial: false }),
    await checkPath(newPath, { trial: false }),
  ];
  // A ruleset with errors may have been read only in part, and would seem to have lost its units.
  const unusable = [before, after].filter(
    ({ report, contents }) => !contents || !(report.valid || KINDS[contents.kind].comparesWithErrors),
  );
  for (const { report } of unusable) printReport(report, process.stderr);
  if (unusable.length > 0 || !before.contents || !after.contents) return EXIT.notValid;

  for (const { report } of [before, after]) {
    if (!report.valid)
      complain(`${report.source} has errors, so the comparison may mislead. muster check shows them.`);
  }
  const changes = changesBetween(before.contents, after.contents);
  const voice = VOICES[after.contents.medium ?? "xml"];
  process.stdout.write(
    format === "json"
      ? shown(`${JSON.stringify(changes)}\n`, "json")
      : changesAsText(
          changes,
          KINDS[after.contents.kind].words.saved,
          (change, renaming = renamingOf(change, changes)) => renaming && renamingText(renaming, voice),
        ),
  );
  return EXIT.valid;
}

function changesBetween(before: Contents, after: Contents): Changes {
  if (before.kind !== after.kind)
    throw new UsageError(
      `A ${KINDS[before.kind].words.noun} cannot be compared with a ${KINDS[after.kind].words.noun}.`,
    );
  if (before.ruleset?.uid !== after.ruleset?.uid)
    complain("The two rulesets have different uids, so no saved army carries over.");
  return compare(before, after, LIMITS.changesInDiff);
}
