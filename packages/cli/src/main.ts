#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT, UsageError } from "./exit.ts";
import { createProgram } from "./program.ts";
import { complain } from "./terminal.ts";

// A reader such as `head` may leave early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof UsageError) complain(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.valid : EXIT.usage;
}
