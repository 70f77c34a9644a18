import { dirname, resolve } from "node:path";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

/** Suites that need more than Node and the lock file. Each has a folder in test/ and an npm script. */
const SUITES: readonly string[] = ["corpus", "infra", "aws", "disk", "browser", "package"];

/** The files of `npm test` share their modules, since loading them anew for each would take half of its time. */
function project(name: string, include: string[], exclude: string[] = []): TestProjectInlineConfiguration {
  return { extends: true, test: { name, include, exclude, isolate: name !== "default" } };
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
      project(
        "default",
        ["{packages,functions,test}/**/*.test.ts"],
        SUITES.map((suite) => `test/${suite}/**`),
      ),
      ...SUITES.map((suite) => project(suite, [`test/${suite}/**/*.test.ts`])),
    ],
  },
});
