import { onTestFinished } from "vitest";
import { LIMITS } from "#core/limits.ts";
import { IS_QUICK } from "#test/quick.ts";

/** Until the test ends. */
export function setLimit(limit, value) {
  const before = LIMITS[limit];
  LIMITS[limit] = value;
  onTestFinished(() => void Object.assign(LIMITS, { [limit]: before }));
}

/** For a limit that is slow to reach. The stress suite reaches the real one. */
export function lowerLimit(limit, value) {
  if (IS_QUICK) setLimit(limit, value);
}
