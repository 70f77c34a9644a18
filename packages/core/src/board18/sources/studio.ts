// Opens the pictures of a folder of sources, and knows which were used.

import type { FileTree, TreeFile } from "../../archive/file-tree.ts";
import { baseName } from "../../archive/paths.ts";
import { followReference } from "../../archive/reference.ts";
import type { Findings } from "../../findings/findings.ts";
import type { Place } from "../../findings/place.ts";
import { Darkroom, type Negative } from "../../media/darkroom.ts";
import { pictureFormat, unreadFormat } from "../../media/sniff.ts";
import { nearest } from "../../text/nearest.ts";
import { BOX_PICTURES } from "../pictures.ts";
import { rasterised } from "./svg.ts";

const stem = (path: string): string => path.replace(/\.\w+$/, "");
const isSvg = (bytes: Uint8Array): boolean => unreadFormat(bytes) === "SVG";

export class Studio {
  readonly darkroom: Darkroom;
  readonly findings: Findings;
  readonly used: Set<string> = new Set();
  readonly #tree: FileTree;
  readonly #pictures: readonly string[];

  constructor(tree: FileTree, findings: Findings) {
    this.darkroom = new Darkroom(findings, BOX_PICTURES);
    this.findings = findings;
    this.#tree = tree;
    this.#pictures = [...tree.files].flatMap(([path, bytes]) =>
      pictureFormat(bytes) || isSvg(bytes) ? path : [],
    );
  }

  /** By its path, or by its name alone, with or without its extension, if only one has that. */
  #find(name: string, at: Place): TreeFile | undefined {
    const exact = followReference(this.#tree, name, at, this.findings);
    if (exact !== "absent") return exact === "refused" ? undefined : exact;
    const paths = this.#pictures.filter((path) =>
      [stem(path), baseName(path), stem(baseName(path))].some(
        (each) => each.toLowerCase() === name.toLowerCase(),
      ),
    );
    if (paths.length === 1) return this.#tree.find(paths[0] ?? "");
    if (paths.length > 1) return this.findings.refuse("box.bad-row", { cause: "namesakes", name, paths }, at);
    this.findings.add(
      "box.picture-missing",
      () => ({ path: name, unused: [], meant: this.#nearest(name) }),
      at,
    );
    return undefined;
  }

  #nearest(name: string): string | undefined {
    const byStem = new Map(this.#pictures.map((path) => [stem(baseName(path)), path]));
    return byStem.get(nearest(stem(baseName(name)), byStem.keys()) ?? "");
  }

  /** An SVG is drawn with its longer side `side` pixels long, or else at its own size. */
  async open(name: string, at: Place, side?: number): Promise<Negative | undefined> {
    const found = this.#find(name, at);
    if (found) this.used.add(found.path);
    const file = found && isSvg(found.bytes) ? await rasterised(found, side, at, this.findings) : found;
    return file && this.darkroom.inspect(file, at);
  }
}
