// Plain data without SST's globals, so that tests and benchmarks can bundle each function as it is deployed.

export type FunctionName = "api" | "render" | "ingest" | "judge" | "deliver" | "dead-letter";

/** `from` starts at the repository's root, after `npm run build`; `to` starts at the bundle's. */
export interface CopiedFile {
  readonly from: string;
  readonly to: string;
}

export interface FunctionConfig {
  /** The file that exports `handler`, from the repository's root. */
  readonly entry: string;
  readonly memoryMb: number;
  readonly timeoutSeconds: number;
  /**
   * Packages that read their own binaries, wasm or fonts from disk, and so are shipped whole and not bundled.
   * Lambda turns off `require()` of ES modules, so a package that relies on it cannot be one of them.
   */
  readonly packages: readonly string[];
  readonly copyFiles: readonly CopiedFile[];
}

const FONTS: readonly string[] = [
  "dejavu-fonts-ttf",
  "@fontsource-variable/noto-sans-jp",
  "@fontsource-variable/noto-sans-kr",
  "@fontsource-variable/noto-sans-sc",
];
/** pdfmake is bundled, and one of its dependencies looks for this table beside the code. */
const PDF_TABLE: CopiedFile = { from: "node_modules/unicode-properties/data.trie", to: "data.trie" };

export const FUNCTIONS: Readonly<Record<FunctionName, FunctionConfig>> = {
  api: {
    entry: "functions/api.ts",
    // A whole vCPU, to print a full tournament within the gateway's time.
    memoryMb: 1769,
    // API Gateway gives up at 30 seconds. Stopping first leaves the timeout in the function's log.
    timeoutSeconds: 29,
    packages: ["sharp", ...FONTS],
    copyFiles: [{ from: "dist/web", to: "web" }, PDF_TABLE],
  },
  render: {
    entry: "functions/render.ts",
    // The size at which Lambda grants one whole vCPU, which is all that a Lua run can use.
    memoryMb: 1769,
    timeoutSeconds: 29,
    packages: ["sharp", "wasmoon", ...FONTS],
    copyFiles: [PDF_TABLE],
  },
  ingest: {
    entry: "functions/ingest.ts",
    // Room for a ruleset at the limit beside the revision that it is compared with. `npm run bench:sizing` measures each size.
    memoryMb: 2048,
    timeoutSeconds: 120,
    // The font letters the SVGs among a box's sources.
    packages: ["sharp", "wasmoon", "dejavu-fonts-ttf"],
    copyFiles: [],
  },
  judge: {
    entry: "functions/judge.ts",
    // As render, so that a script has the same time in both.
    memoryMb: 1769,
    timeoutSeconds: 30,
    packages: ["wasmoon"],
    copyFiles: [],
  },
  deliver: {
    entry: "functions/deliver.ts",
    memoryMb: 256,
    // Twice what a receiver is given.
    timeoutSeconds: 30,
    packages: [],
    copyFiles: [],
  },
  "dead-letter": {
    entry: "functions/dead-letter.ts",
    memoryMb: 256,
    timeoutSeconds: 30,
    packages: [],
    copyFiles: [],
  },
};

/** The core and the pages keep their Lua and their CSS in files of their own. */
export const LOADERS = { ".lua": "text", ".css": "text" } as const;
