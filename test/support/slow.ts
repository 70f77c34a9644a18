import { test } from "vitest";
import { IS_QUICK } from "./quick.ts";

const unlisted = Object.assign(() => undefined, { each: () => () => undefined });

/** For a test that waits out a real timer, or is a costly variation of one that `npm test` has. Only the stress suite runs it. */
export const slowTest = IS_QUICK ? unlisted : test;
