const MiB: number = 1024 * 1024;

/** Every limit. docs/limits.md states them for users. */
export const LIMITS = {
  uploadBytes: 100 * MiB,
  unpackedBytes: 256 * MiB,
  archiveEntries: 10_000,
  pathLength: 1_024,
  wrappings: 3,

  rulesetXmlBytes: 64 * MiB,
  xmlElements: 2_500_000,
  xmlAttributes: 1_000,
  bareAmpersands: 100_000,
  /** The most that the limit on elements allows, unless groups hold nothing or only groups. */
  rulesetParts: 1_250_000,
  nesting: 100,
  uidLength: 200,
  sheetFiles: 100,
  sheetCells: 2_000_000,
  factions: 1_000,
  allies: 100,
  factionBases: 10,
  rules: 10_000,
  changes: 20_000,
  gameFileBytes: 32 * MiB,
  gameAppliedBytes: 64 * MiB,
  namingSteps: 20_000_000,
  tests: 500,
  testMilliseconds: 15_000,
  scriptBytes: 4 * MiB,
  largestNumber: 1e9,

  picturePixels: 64_000_000,
  pixelsInAll: 1_000_000_000,
  controlFileBytes: 65_535,
  boxNameLength: 25,
  sourcePieces: 1_000,
  svgBytes: 8 * MiB,
  undeclaredCells: 2_000,
  undeclaredGrids: 16,
  sheetBands: 1_000,
  sheetSide: 65_535,
  trialTrays: 64,
  trialPixels: 200_000_000,

  armyBytes: 1 * MiB,
  armyUnits: 2_000,
  armyItems: 200_000,
  armyCharacters: 64_000_000,
  ruleSteps: 2_000_000,
  /** As many as a report's numbers can hold. */
  pointsDigits: 15,
  batchArmies: 500,

  scriptMilliseconds: 1_000,
  scriptMemoryBytes: 64 * MiB,
  scriptOutputBytes: 2 * MiB,
  scriptArmyBytes: 256 * MiB,
  trialMilliseconds: 45_000,

  renderedBytes: 64 * MiB,
  pdfWords: 320_000,
  /** For a display script's PDF alone. */
  pdfMilliseconds: 11_000,
  /** In pixels. */
  pngHeight: 2400,

  /** Markup can be made to parse and to match in quadratic time. */
  displayMilliseconds: 4_000,

  findingsPerCode: 100,
  argumentLength: 200,
  argumentItems: 20,
  changesInReport: 1_000,
  changesInDiff: 100_000,

  requestBytes: 4 * MiB,
  jsonBodyBytes: 16_384,
  /** Room for the names of a full tournament. */
  termsBytes: 200_000,
  /** Lambda's own limit is 6 MiB, which must also hold the headers. */
  responseBytes: 6_000_000,
  /** API Gateway gives up at 30 seconds. */
  batchMilliseconds: 20_000,
  fetchMilliseconds: 8_000,
  shortLinkBytes: 256 * 1024,
  keptArmyBytes: 256 * 1024,
  keptSteps: 100,
  keptStepsCharacters: 64_000,
  armiesWithSteps: 8,
  backupBytes: 32 * MiB,
  backupArmies: 5_000,
  impactLinks: 100,
  impactDays: 90,
  impactLinksCounted: 5_000,
  impactMilliseconds: 15_000,
  pageCells: 10_000,
  /** A character takes at most six bytes of a response, and what is paged needs the rest. */
  pageCharacters: 700_000,
  indexEntries: 60,
  catalogueNames: 2_000,
  searchLength: 200,
  listedChoices: 1_000,
  excerptUnits: 30,
  /** Larger rulesets reach the builder only in excerpts. */
  wholeRulesetBytes: 8 * MiB,
  playedLinks: 20,
  /** They share a browser's storage with the player's own armies. */
  playedLinkCharacters: 500_000,
  /** What a browser keeps of rules and pictures, to open with no network. */
  offlineBytes: 100 * MiB,
  offlineAnswers: 4_000,
  offlinePictures: 200,
  offlineReleases: 4,
  tournamentEntries: 512,
  entriesOfAnAddress: 300,
  nameLength: 100,
  bookletMilliseconds: 8000,
  bookletWords: 450_000,
  webhooksPerPublisher: 20,
  followsPerWebhook: 20,
  webhookMilliseconds: 15_000,
} as const;
