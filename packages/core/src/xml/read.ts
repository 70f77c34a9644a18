import type { Code } from "../findings/catalogue.ts";
import type { Findings } from "../findings/findings.ts";
import { Halt } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import type { Source } from "../text/source.ts";
import { wrappingOf } from "../text/word-processing.ts";
import { bareAmpersands, maskAmpersands } from "./ampersands.ts";
import { decodeXml } from "./decode.ts";
import { runawayCdata } from "./malformed.ts";
import { buildTree, type XmlDocument } from "./tree.ts";

export interface XmlOptions {
  readonly root: string;
  /** What is left of the limit on elements, when several files share it. */
  readonly maxElements?: number;
  /** A bare & is always read as text. With this it is no error, and only the first is reported, under this code. */
  readonly bareAmpersand?: Extract<Code, `${string}.bare-ampersand`>;
}

/** Gives nothing if the file cannot be read to its end; the last finding then says why. */
export function readXml(
  path: string,
  bytes: Uint8Array,
  options: XmlOptions,
  findings: Findings,
): XmlDocument | undefined {
  const source = decodeXml(path, bytes, findings);
  if (!source) return undefined;
  const ampersands = bareAmpersands(source.text);
  try {
    const document = parse(source, ampersands, options);
    reportAmpersands(source, ampersands, options, findings);
    for (const at of runawayCdata(source)) findings.add("xml.open-cdata", {}, at);
    return document;
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    // A DOCTYPE may define the entities, and another kind of file is not ours to mend.
    if (error.fault.code === "xml.malformed") reportAmpersands(source, ampersands, options, findings);
    findings.raise(error.fault);
    return undefined;
  }
}

function parse(source: Source, ampersands: readonly number[], options: XmlOptions): XmlDocument {
  const wrapping = wrappingOf(source.text);
  if (wrapping) throw new Halt("xml.malformed", { cause: wrapping }, source.spot(0));
  const excess = ampersands[LIMITS.bareAmpersands];
  if (excess !== undefined) throw new Halt("xml.too-large", { cause: "ampersands" }, source.spot(excess));
  const text = maskAmpersands(source.text, ampersands);
  const { root, elements } = buildTree(source, text, options.maxElements ?? LIMITS.xmlElements);
  if (root.name === options.root) return { root, elements };
  throw new Halt("xml.wrong-root", { name: root.name, wanted: options.root }, root);
}

function reportAmpersands(
  source: Source,
  offsets: readonly number[],
  { bareAmpersand }: XmlOptions,
  findings: Findings,
): void {
  if (!bareAmpersand)
    for (const offset of offsets) findings.add("xml.malformed", { cause: "ampersand" }, source.spot(offset));
  else if (offsets[0] !== undefined) findings.add(bareAmpersand, {}, source.spot(offsets[0]));
}
