// A checked ruleset under another revision, for a host that gives the number.

import { writeTarGz } from "../archive/tar.ts";
import { Findings } from "../findings/findings.ts";
import { md5, sha256 } from "../hash.ts";
import type { Unpacked } from "../report/unpacked.ts";
import { utf8Bytes } from "../text/bytes.ts";
import { readXml } from "../xml/read.ts";
import { INFO_FILE, type RulesetContents } from "./check-ruleset.ts";
import { rulesetManifest } from "./ruleset/manifest.ts";

const ELEMENT_CONTENT: RegExp = />.*?(?=<\/[^>]*revision\s*>)/s;
const OTHER_ENCODING: RegExp = /^(<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8)[^"']*/i;

/** It is written in UTF-8, whatever it was in. */
function renumberedInfo(bytes: Uint8Array, revision: number): Uint8Array {
  const root = readXml(INFO_FILE, bytes, { root: "ruleset" }, new Findings())?.root;
  const element = root?.children.find(({ name }) => name === "revision");
  if (!element) throw new Error("A valid ruleset has no revision.");
  const { offset, source } = element;
  const rest = source.text.slice(offset).replace(ELEMENT_CONTENT, `>${revision}`);
  return utf8Bytes((source.text.slice(0, offset) + rest).replace(OTHER_ENCODING, "$1UTF-8"));
}

/** They must be those of a valid ruleset. */
export function renumberedFiles(files: Unpacked["files"], revision: number): Unpacked["files"] {
  return files.map(([path, bytes]) => [path, path === INFO_FILE ? renumberedInfo(bytes, revision) : bytes]);
}

/** It must be valid. Its scripts and tests are not run again. */
export async function renumbered(contents: RulesetContents, revision: number): Promise<RulesetContents> {
  if (revision === contents.ruleset.revision) return contents;
  const files = renumberedFiles(contents.files, revision);
  const original = await writeTarGz(files);
  const { uploadedMd5: _ofOtherRevision, ...given } = contents.ruleset;
  const ruleset = { ...given, revision, md5: md5(original) };
  const manifest = rulesetManifest(ruleset, sha256(original));
  return { ...contents, ruleset, manifest, files, allFiles: files, original };
}
