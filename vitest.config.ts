import { dirname, resolve } from "node:path";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

/** Suites that need more than Node and the lock file. Each has a folder in test/ and an npm script. */
const SUITES: readonly string[] = ["corpus", "infra", "aws", "disk", "browser", "package"];

const ALL: string[] = ["{packages,functions,test}/**/*.test.ts"];

function folderOf(suite: string): string {
  return `test/${suite}/**`;
}

function project(
  name: string,
  settings: TestProjectInlineConfiguration["test"],
): TestProjectInlineConfiguration {
  return { extends: true, test: { ...settings, name } };
}

export default defineConfig({
  // As the bundlers do, load Lua and CSS as text.
  plugins: [
    {
      name: "text-files",
      enforce: "pre",
      resolveId: (id, importer) =>
        /\.(lua|css)$/.test(id) && importer ? `${resolve(dirname(importer), id)}?raw` : undefined,
    },
  ],
  test: {
    globalSetup: "test/support/fresh-build.ts",
    css: true,
    maxWorkers: "100%",
    env: {
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
    },
    expect: { poll: { timeout: 20_000 } },
    testTimeout: 480_000,
    hookTimeout: 300_000,
    projects: [
      // Its files share their modules, since loading them anew for each would take most of its time.
      project("default", {
        include: ALL,
        exclude: ["stress", ...SUITES].map(folderOf),
        isolate: false,
        // Tests are too short to repay V8's inlining, or its frequent collection of a small heap.
        execArgv: ["--no-turbo-inlining", "--min-semi-space-size=32", "--max-semi-space-size=64"],
        env: { MUSTER_QUICK: "true" },
      }),
      // Its own files, and those of `npm test` without their short cuts.
      project("stress", { include: ALL, exclude: SUITES.map(folderOf), isolate: false }),
      ...SUITES.map((suite) => project(suite, { include: [`test/${suite}/**/*.test.ts`] })),
    ],
  },
});
