import { onTestFinished } from "vitest";

/** Gives the server once it has started, and stops it when the test ends. */
export async function untilTestEnds(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}
