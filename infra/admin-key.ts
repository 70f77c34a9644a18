import { createHash } from "node:crypto";

/** The hash is unsalted and quick, so only a long key keeps it from being guessed. */
const MIN_LENGTH: number = 24;

/** The key itself stays in SST's secret store: whoever can read a function's settings learns only the hash. */
export function adminKeySha256(): $util.Output<string> {
  return new sst.Secret("AdminKey").value.apply((key: string): string => {
    if (key.length < MIN_LENGTH) {
      throw new Error(
        `AdminKey must have at least ${MIN_LENGTH} characters. ` +
          `Set a longer one with \`npx sst secret set AdminKey KEY --stage ${$app.stage}\`.`,
      );
    }
    return createHash("sha256").update(key).digest("hex");
  });
}
