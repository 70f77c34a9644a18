// Plain data without SST's globals, so that tests and benchmarks can bundle each function as it is deployed.

export type FunctionName = "api" | "render" | "ingest" | "deliver" | "dead-letter";

export interface FunctionConfig {
  /** The file that exports `handler`, from the repository's root. */
  readonly entry: string;
  readonly memoryMb: number;
  readonly timeoutSeconds: number;
  /** Packages that read their own binaries, wasm or fonts from disk, and so are installed and not bundled. */
  readonly install: readonly string[];
  /** `from` starts at the repository's root, `to` at the bundle's. */
  readonly copyFiles: readonly { readonly from: string; readonly to: string }[];
}

export const FUNCTIONS: Readonly<Record<FunctionName, FunctionConfig>> = {
  api: {
    entry: "functions/api.ts",
    memoryMb: 1024,
    // API Gateway gives up at 30 seconds. Stopping first leaves the timeout in the function's log.
    timeoutSeconds: 29,
    install: [],
    copyFiles: [{ from: "dist/home.js", to: "home.js" }],
  },
  render: {
    entry: "functions/render.ts",
    // The size at which Lambda grants one whole vCPU, which is all that a Lua run can use.
    memoryMb: 1769,
    timeoutSeconds: 29,
    install: ["wasmoon", "pdfmake", "dejavu-fonts-ttf"],
    copyFiles: [],
  },
  ingest: {
    entry: "functions/ingest.ts",
    // docs/performance.md has the measurements behind this and the other sizes.
    memoryMb: 2048,
    timeoutSeconds: 120,
    install: ["sharp", "wasmoon"],
    copyFiles: [],
  },
  deliver: {
    entry: "functions/deliver.ts",
    memoryMb: 256,
    timeoutSeconds: 30,
    install: [],
    copyFiles: [],
  },
  "dead-letter": {
    entry: "functions/dead-letter.ts",
    memoryMb: 256,
    timeoutSeconds: 30,
    install: [],
    copyFiles: [],
  },
};
