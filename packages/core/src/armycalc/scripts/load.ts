import { cleanPath } from "../../archive/clean-path.ts";
import type { TreeFile } from "../../archive/file-tree.ts";
import { Findings } from "../../findings/findings.ts";
import { readText } from "../../findings/read-text.ts";
import { LIMITS } from "../../limits.ts";
import { withoutUnknownEscapes } from "../../lua/escapes.ts";
import { compileScript } from "../../lua/node-runner.ts";
import { valueSpot } from "../../xml/element.ts";
import type { RulesetFiles } from "../ruleset/files.ts";
import type { Module, Script } from "../ruleset/model.ts";
import type { DeclaredScript } from "../ruleset/read-info.ts";
import { byModuleKey, moduleKey, SPEAKS_OF_REQUIRE } from "./modules.ts";

const NAMED_REQUIRE: RegExp = /\brequire\s{0,20}\(?\s{0,20}["']([^"'\n]{1,1024})["']/g;
const COMPUTED_REQUIRE: RegExp =
  /\brequire\s{0,20}(?:[,[]|\((?!\s{0,20}["'][^"'\n]{1,1024}["']\s{0,20}\)))|=\s{0,20}require\b(?!\s{0,20}["'(])/;

/** Reads and compiles scripts, each file once however often it is declared. */
export class ScriptLoader {
  readonly #files: RulesetFiles;
  readonly #findings: Findings;
  readonly #sources: Map<string, string | null> = new Map();
  #bytes = 0;

  constructor(files: RulesetFiles, findings: Findings) {
    this.#files = files;
    this.#findings = findings;
  }

  async load(declared: readonly DeclaredScript[], areValidators?: boolean): Promise<Script[]> {
    const scripts: Script[] = [];
    for (const { name, isDefault, path } of declared) {
      const file = this.#files.open(path.text, valueSpot(path), "ruleset.script-missing", areValidators);
      const source = file && this.#fits(file) ? await this.#sourceOf(file) : null;
      scripts.push({ name, path: cleanPath(path.text) ?? path.text, isDefault, source });
    }
    return scripts;
  }

  /** The files that these scripts could require. One that is required by name is checked as a script is. */
  async modules(scripts: readonly Script[]): Promise<Module[]> {
    const requiring = scripts.filter(({ source }) => source && SPEAKS_OF_REQUIRE.test(source));
    if (requiring.length === 0) return [];
    const files = [...this.#files.tree.files].flatMap(([path, bytes]) =>
      /\.lua$/i.test(path) ? { path, bytes } : [],
    );
    let isComputed = false;
    for (const script of requiring) {
      const known = byModuleKey(files, script.path);
      const sources = new Set([script.source]);
      for (const source of sources) {
        isComputed ||= COMPUTED_REQUIRE.test(source ?? "");
        for (const [, name = ""] of source?.matchAll(NAMED_REQUIRE) ?? []) {
          const file = known.get(moduleKey(name));
          if (file) this.#files.use(file.path);
          if (file && (this.#sources.has(file.path) || this.#fits(file)))
            sources.add(await this.#sourceOf(file));
        }
      }
    }
    const modules: Module[] = [];
    for (const file of files) {
      if (isComputed) this.#files.use(file.path);
      // Any other may be a draft that nothing runs, so its faults are not the ruleset's.
      const isWanted =
        this.#sources.has(file.path) ||
        (isComputed && this.#bytes + file.bytes.length <= LIMITS.scriptBytes && this.#fits(file));
      const source = isWanted && (await this.#sourceOf(file, new Findings()));
      if (typeof source === "string") modules.push({ path: file.path, source });
    }
    return modules;
  }

  #fits({ path, bytes }: TreeFile): boolean {
    const fitted = this.#bytes <= LIMITS.scriptBytes;
    this.#bytes += bytes.length;
    if (fitted && this.#bytes > LIMITS.scriptBytes)
      this.#findings.add("ruleset.script-too-large", { path }, { file: path });
    return this.#bytes <= LIMITS.scriptBytes;
  }

  async #sourceOf(file: TreeFile, findings: Findings = this.#findings): Promise<string | null> {
    if (!this.#sources.has(file.path)) this.#sources.set(file.path, await this.#compile(file, findings));
    return this.#sources.get(file.path) ?? null;
  }

  async #compile({ path, bytes }: TreeFile, findings: Findings): Promise<string | null> {
    const source = readText(path, bytes, findings, "ruleset.script-encoding");
    if (!source) return null;
    // Lua's own file loader passes over a first line that opens with #.
    let text = source.text.replace(/^#.*/, "");
    let failure = await compileScript(text);
    const asLua51 = failure ? withoutUnknownEscapes(text) : text;
    if (asLua51 !== text) {
      text = asLua51;
      failure = await compileScript(text);
    }
    if (failure) {
      const at = failure.line ? source.lineSpot(failure.line) : { file: path };
      findings.add("ruleset.script-syntax", { reason: failure.text.replace(/^failed: /, "") }, at);
      return null;
    }
    return text;
  }
}
