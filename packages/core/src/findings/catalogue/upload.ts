import { type Entry, error, notice } from "./entry.ts";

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
  "upload.unaddressable": error(
    "The box's bname or version cannot stand in a URL, so the box could be neither fetched nor unpublished.",
    "Choose another.",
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
  "upload.duplicate": notice(
    "This revision is already published with the same files in it. Nothing changed.",
    "Nothing needs to change.",
  ),
  "upload.failed": error(
    "Muster could not process the upload after several tries. The fault is not the file's.",
    "Upload it again, or ask the admin to retry it.",
  ),
} satisfies Record<string, Entry>;
