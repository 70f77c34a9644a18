import { type Input, openArchive } from "./archive/open.ts";
import { baseName } from "./archive/paths.ts";
import { archiveFormat } from "./archive/sniff.ts";
import { asBattleScribe } from "./armycalc/battlescribe.ts";
import type { Unknown } from "./armycalc/sheets/check.ts";
import type { Details } from "./armycalc/sheets/info-xml.ts";
import { Findings } from "./findings/findings.ts";
import { identify, isMarked } from "./identify.ts";
import { type Contents, KINDS } from "./kinds.ts";
import { LIMITS } from "./limits.ts";
import type { Kind } from "./report/kind-names.ts";
import { makeReport, type Report } from "./report/report.ts";

export interface CheckOptions {
  /** Whether to try a ruleset's scripts on sample armies, and to run its tests. Checking an army spares both. */
  readonly trial?: boolean;
  /** For a spreadsheet, what is laid over its own settings. */
  readonly details?: Details;
  /** What a spreadsheet with no name of its own is named after, if not the end of `source`. */
  readonly fileName?: string;
}

export interface Checked {
  readonly report: Report;
  /** Absent if the file could not be read far enough. */
  readonly contents?: Contents;
}

/** Checks a ruleset or a game box, whichever the content shows it to be. `source` labels the report. */
export async function checkFile(source: string, input: Input, options: CheckOptions = {}): Promise<Checked> {
  const findings = new Findings();
  const foreign = input instanceof Uint8Array && asBattleScribe(input);
  if (foreign) {
    findings.add("archive.not-an-archive", { cause: "battleScribe", noun: foreign });
    return { report: makeReport("unknown", source, findings) };
  }
  const { trial = true, details, fileName = baseName(source.replaceAll("\\", "/")) } = options;
  const concluded = (kind: Kind, contents: Contents | undefined): Checked => {
    if (!contents) findings.stopHere();
    const report = makeReport(kind, source, findings, contents && { manifest: contents.manifest });
    return { report, contents };
  };
  const asSheets = async (unknown: Unknown): Promise<Checked | undefined> => {
    const { checkSheets } = await import("./armycalc/sheets/check.ts");
    const own = new Findings();
    const sheets = await checkSheets(unknown, { ...details, fileName, withTrial: trial }, own);
    // A ruleset is tried first, so that its workbook is read only once.
    if (sheets && !sheets.contents && unknown.tree) {
      const box = await (await import("./board18/sources/assemble.ts")).assembleBox(unknown.tree, findings);
      if (box) return concluded("box", box.contents);
    }
    findings.absorb(own);
    return sheets && concluded("ruleset", sheets.contents);
  };
  const bare =
    input instanceof Uint8Array &&
    input.length <= LIMITS.uploadBytes &&
    !archiveFormat(input) &&
    (await asSheets({ bytes: input }));
  if (bare) return bare;
  const archive = await openArchive(input, findings);
  const sheets = archive && !isMarked(archive.tree) && (await asSheets(archive));
  if (sheets) return sheets;
  const identity = archive && identify(archive.tree, findings);
  if (!archive || !identity) return { report: makeReport("unknown", source, findings) };
  return concluded(identity.kind, await KINDS[identity.kind].check(archive, identity.path, findings, trial));
}

/** A reproducible .twr, or the zip that BOARD18's loader takes. */
export async function pack({ kind, files }: Contents): Promise<Uint8Array> {
  return KINDS[kind].pack(files);
}
