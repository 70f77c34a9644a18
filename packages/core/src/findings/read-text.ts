import { decodeText } from "../text/decode.ts";
import { Source } from "../text/source.ts";
import type { Findings } from "./findings.ts";

/** A file's text, or else a finding under `code`, whose fix is the cure for this sort of file. */
export function readText(
  path: string,
  bytes: Uint8Array,
  findings: Findings,
  code:
    | "text.undeclared-encoding"
    | "sheet.encoding"
    | "ruleset.script-encoding" = "text.undeclared-encoding",
): Source | undefined {
  const decoded = decodeText(path, bytes);
  return decoded instanceof Source ? decoded : findings.refuse(code, decoded.args, decoded.at);
}
