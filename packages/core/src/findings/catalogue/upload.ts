import { type CodeEntry, error, notice, warning } from "./entry.ts";

/** Findings that only a host can make, since they depend on what is already published. */
export const UPLOAD_ENTRIES = {
  "upload.unknown-publisher": error(
    "The object was put in an inbox folder that belongs to no publisher.",
    "Put it under inbox/PUBLISHER/, with a name that the admin has added.",
  ),
  "upload.key-withdrawn": error(
    "The file came through a form that was signed for a key which has since been replaced or revoked.",
    "Upload it again, with the current key.",
  ),
  "upload.form-used": error(
    "A second file was posted to a form, which takes only one.",
    "Ask for a new form, and post the file to that.",
  ),
  "upload.name-alike": error(
    "Another publisher hosts a name that differs from this one only by letter case or spaces.",
    "Choose a name that cannot be taken for it.",
  ),
  "upload.unaddressable": error(
    "The box's bname or version cannot stand in a URL, so the box could be neither fetched nor unpublished.",
    "Choose another, without / ? # \\ or a % before two hexadecimal digits.",
  ),
  "upload.gone": error("The object was deleted before it could be read.", "Upload it again."),
  "upload.not-owner": error(
    "Another publisher owns this ruleset's uid, or this box's bname and version.",
    "Choose another, or ask the admin to transfer it.",
  ),
  "upload.revision-taken": error(
    "This revision is already published with other files in it. What is published never changes.",
    "Raise the revision (for a box, the version) and upload again.",
  ),
  "upload.revision-spent": error(
    "This revision was published and then unpublished. Its number cannot be used again.",
    "Raise the revision (for a box, the version) and upload again.",
  ),
  "upload.revision-reserved": error(
    "The revision is a number that only a host gives, to a playtest. The file may be a playtest's download.",
    "Give it a revision of up to 15 digits, or upload it as a playtest.",
  ),
  "upload.box-playtest": error(
    "A game box was uploaded as a playtest, which only a ruleset can be.",
    "Upload it without that. A dry run shows its report and publishes nothing.",
  ),
  "report.strict": error(
    "The check is strict, by the upload's request or by muster.json, and there are warnings.",
    "Mend the warnings. If they are meant, check or upload it without strict.",
  ),
  "upload.new-game": notice(
    "A spreadsheet is past revision 1, but none of its revisions is hosted. A game's id follows its name unless it is given.",
    "If the game was renamed, give its old id as the setting Id.",
  ),
  "upload.not-newest": warning(
    "A higher revision is published, and that is the one that players get.",
    "Give this one a higher number, or unpublish the other if its number was a slip.",
  ),
  "upload.duplicate": notice(
    "This revision is already published with the same files in it.",
    "Nothing needs to change.",
  ),
  "upload.restored": notice(
    "Something that the host had stored of this revision was lost or altered, and was made again from this upload.",
    "Nothing needs to change.",
  ),
  "upload.download-lost": warning(
    "The host has lost the file of this revision. Armies name it by its MD5, so another packing cannot take its place.",
    "Upload the very file that was published.",
  ),
  "upload.not-compared": notice(
    "An earlier revision could not be loaded, so this one was not compared with it.",
    "Upload the earlier revision again to restore it, and compare the two with muster diff.",
  ),
  "upload.failed": error(
    "Muster could not process the upload after several tries. The fault is not the file's.",
    "Upload it again, or ask the admin to retry it.",
  ),
} satisfies Record<string, CodeEntry>;
