/// <reference path="./.sst/platform/config.d.ts" />

export default $config({
  app({ stage }: { stage: string }) {
    const production = stage === "production";
    return { name: "muster", home: "aws", removal: production ? "retain" : "remove", protect: production };
  },

  async run(): Promise<Record<string, $util.Output<string>>> {
    // SST evaluates this file before its globals exist, so it allows no import at the top.
    const { createStack } = await import("./infra/stack.ts");
    return createStack();
  },
});
