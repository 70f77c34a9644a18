/** A key of the assets bucket. Each ends in a hash of its content. */
export const BLOB_KEY: RegExp =
  /^((rulesets|manifests|manifests\/files|downloads|reports|spill)\/[\da-f]{64}|media\/[\da-f]{32}\.[a-z]{3,4})$/;

/** The folders of the assets bucket that are emptied, and after how long. */
export const EXPIRY_DAYS = { spill: 1, trials: 7 } as const;
export const DAY_MS: number = 86_400_000;
