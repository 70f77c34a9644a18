// The schemas of reports and rulesets. They bring in zod.

export { gameSchema, ruleSchema } from "../armycalc/ruleset/game-schema.ts";
export {
  choiceSchema,
  rulesetSchema,
  unitSchema,
} from "../armycalc/ruleset/schema.ts";
export { type Described, findingSchema, summarySchema } from "../findings/schema.ts";
export { LIMITS } from "../limits.ts";
export { KIND_NAMES } from "../report/kind-names.ts";
export {
  armySchema,
  boxManifestSchema,
  changesSchema,
  itemSchema,
  reportJsonSchema,
  reportSchema,
  rulesetManifestSchema,
} from "../report/schema.ts";
