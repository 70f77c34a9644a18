import type { FileTree, TreeFile } from "../../archive/file-tree.ts";
import { byPath } from "../../archive/paths.ts";
import { followReference } from "../../archive/reference.ts";
import type { Findings } from "../../findings/findings.ts";
import type { Place } from "../../findings/place.ts";
import { nearest } from "../../text/nearest.ts";
import type { XmlElement } from "../../xml/element.ts";
import { readXml, type XmlOptions } from "../../xml/read.ts";
import type { XmlDocument } from "../../xml/tree.ts";

/** A ruleset's files, with a note of which ones are referred to, and by what spelling. */
export class RulesetFiles {
  readonly tree: FileTree;
  readonly #findings: Findings;
  readonly #made: ReadonlyMap<string, XmlElement> | undefined;
  readonly #spellings: Map<string, string> = new Map();

  constructor(tree: FileTree, findings: Findings, made?: ReadonlyMap<string, XmlElement>) {
    this.#made = made;
    this.tree = tree;
    this.#findings = findings;
  }

  /** The file that a path names; if there is none, a finding with the code `absent`. */
  open(
    written: string,
    at: Place,
    absent: `ruleset.${"units-file" | "picture" | "script"}-missing`,
    isValidator?: boolean,
  ): TreeFile | undefined {
    const file = followReference(this.tree, written, at, this.#findings);
    if (file === "absent")
      this.#findings.add(
        absent,
        () => ({ path: written, meant: this.#likelyMeant(written), isValidator }),
        at,
      );
    if (typeof file === "string") return undefined;
    if (!this.isUsed(file.path) || file.wanted === file.path) this.#spellings.set(file.path, file.wanted);
    return file;
  }

  /** What Muster made was held to the limits as it was made, and need not be parsed. */
  readXml({ path, bytes }: TreeFile, options: XmlOptions): XmlDocument | undefined {
    const root = this.#made?.get(path);
    return root ? { root, elements: 0 } : readXml(path, bytes, options, this.#findings);
  }

  /** For a file that is referred to otherwise than by its path. */
  use(path: string): void {
    if (!this.isUsed(path)) this.#spellings.set(path, path);
  }

  isUsed(path: string): boolean {
    return this.#spellings.has(path);
  }

  /** Named in the letter case by which the ruleset refers to them. */
  mended(onlyUsed: boolean): [string, Uint8Array][] {
    return [...this.tree.files]
      .filter(([path]) => !onlyUsed || this.isUsed(path))
      .map(([path, bytes]): [string, Uint8Array] => [this.#spellings.get(path) ?? path, bytes])
      .sort(byPath);
  }

  #likelyMeant(written: string): string | undefined {
    const stem = (path: string): string => path.replace(/^.*[/\\]|\.[^./]*$/g, "").toLowerCase();
    const { paths } = this.tree;
    const wanted = stem(written);
    return paths.find((path) => stem(path) === wanted) ?? nearest(written, paths);
  }
}
