import { onTestFinished } from "vitest";
import { LIMITS } from "#core/limits.ts";

/** Until the test ends. */
export function setLimit(limit, value) {
  const before = LIMITS[limit];
  LIMITS[limit] = value;
  onTestFinished(() => void Object.assign(LIMITS, { [limit]: before }));
}
