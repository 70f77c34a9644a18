const MiB: number = 1024 * 1024;

/** Every limit on input. docs/limits.md states them for users. */
export const LIMITS = {
  uploadBytes: 100 * MiB,
  unpackedBytes: 256 * MiB,
  archiveEntries: 10_000,

  rulesetXmlBytes: 64 * MiB,
  xmlElements: 2_500_000,
  nesting: 100,
  uidLength: 200,
  scriptBytes: 4 * MiB,
  largestNumber: 1e9,

  picturePixels: 64_000_000,
  pixelsInAll: 1_000_000_000,
  controlFileBytes: 65_535,
  boxNameLength: 25,

  armyBytes: 1 * MiB,
  armyUnits: 2_000,
  armyItems: 200_000,
  batchArmies: 500,

  scriptMilliseconds: 1_000,
  scriptMemoryBytes: 64 * MiB,
  scriptOutputBytes: 2 * MiB,

  findingsPerCode: 100,

  requestBytes: 4 * MiB,
  /** Lambda's own limit is 6 MiB, which must also hold the headers. */
  responseBytes: 6_000_000,
  shortLinkBytes: 256 * 1024,
  webhooksPerPublisher: 20,
} as const;
