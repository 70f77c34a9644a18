import { revisionText } from "../../text/revisions.ts";
import { capitalised, listed, plural, quote } from "../../text/wording.ts";
import { inSheets, type Voice, type Wordings } from "./phrases.ts";

/** A revision of a ruleset or a version of a box, as `noun` says. */
type Uploaded = {
  readonly noun: string;
  readonly name: string;
  readonly version: string;
};

const BLOBS = {
  manifest: "manifest",
  download: "download",
  ruleset: "compiled ruleset",
  files: "list of files",
} as const;

const subject = ({ noun, name, version }: Uploaded): string =>
  `The ${noun === "revision" ? revisionText(Number(version)) : `${noun} ${version}`} of ${quote(name)}`;
const notInUrl = (a: Uploaded, why: string): string => `${subject(a)} cannot stand in a URL: ${why}.`;

export const UPLOAD_WORDS = {
  "upload.unknown-publisher": (a: { publisher: string }) =>
    `There is no publisher called ${quote(a.publisher)}.`,
  "upload.key-withdrawn": () => "The key that began this upload was withdrawn before the file came.",
  "upload.form-used": (a: { upload: string }) => `The form was already used, for the upload ${a.upload}.`,
  "upload.name-alike": (a: Uploaded & { namesake: string }) =>
    `${subject(a)} differs only by letter case or spaces from ${quote(a.namesake)}, which another publisher hosts.`,
  "upload.unaddressable": {
    latest: (a: Uploaded) => notInUrl(a, '"latest" means the newest version there'),
    dots: (a: Uploaded) => notInUrl(a, 'browsers drop "." and ".."'),
    character: (a: Uploaded & { character: string }) =>
      notInUrl(a, `it holds ${JSON.stringify(a.character)}`),
  },
  "upload.gone": () => "The object was deleted before it could be read.",
  "upload.not-owner": {
    name: (a: { noun: string; name: string }) =>
      `The ${a.noun} ${quote(a.name)} is owned by another publisher.`,
    version: (a: Uploaded) => `${subject(a)} is owned by another publisher.`,
  },
  "upload.revision-taken": (a: Uploaded, voice: Voice) => [
    `${subject(a)} is already published, with other files.`,
    inSheets(
      voice,
      "Give a higher Revision among the game's settings, or in a row above the header of its units, and upload again. With auto as its Revision, each upload takes the next number.",
    ),
  ],
  "upload.revision-spent": (a: Uploaded) => `${subject(a)} was unpublished, and its number is spent.`,
  "upload.revision-reserved": (a: { version: string }) =>
    `The revision ${a.version} has 16 digits, and such numbers are kept for playtests.`,
  "upload.box-playtest": () => "This is a game box, and only a ruleset can be a playtest.",
  "upload.new-game": (a: { name: string; version: string }) =>
    `No revision of ${quote(a.name)} is hosted, so this is a new game, though its revision is ${a.version}.`,
  "upload.not-newest": (a: { version: string; newest: string }) =>
    `Revision ${a.newest} is published too, so players still get that one, and not revision ${a.version}.`,
  "upload.duplicate": (a: Uploaded) => `${subject(a)} is already published, with the same files.`,
  "upload.restored": (a: { blobs: readonly (keyof typeof BLOBS)[] }) =>
    `Its stored ${listed(a.blobs, (name) => BLOBS[name])} had been lost or altered, and ${a.blobs.length === 1 ? "is" : "are"} restored.`,
  "upload.download-lost": (a: { md5?: string }) =>
    `Its download is lost, and this upload is not that very file, whose MD5 is ${a.md5}.`,
  "upload.not-compared": (a: { noun: string; version: string; skipped: "changes" | "armies" }) =>
    `${capitalised(a.noun)} ${a.version} could not be loaded, so ${a.skipped === "changes" ? "no comparison was made" : "the armies linked to it were not tried"}.`,
  "upload.failed": () => "Muster failed to process this upload, through no fault of the file.",
  "report.strict": (a: { warnings: number; by: "upload" | "muster.json" }) =>
    `There ${a.warnings === 1 ? "is" : "are"} ${plural(a.warnings, "warning")}, and ${a.by === "upload" ? "the upload" : a.by} asks for a strict check.`,
  "report.capped": (a: { code: string; omitted: number }) =>
    `The list omits ${plural(a.omitted, "more finding")} of ${a.code}.`,
} satisfies Wordings;
